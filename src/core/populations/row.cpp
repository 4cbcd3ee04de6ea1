#include "populations/row.h"

#include <cmath>

#include "linalg/gaussian.h"
#include "numerics/slice.h"

namespace funclearn {

RowRegression::RowRegression(const Population& population,
                             const Distribution& distribution, Index which)
    : population_(population),
      which_(which),
      inverse_sds_(population.size()),
      slopes_(population.size()) {
  Matrix apart = distribution.correlations;
  apart.row(which).setZero();
  apart.col(which) = Vector::Unit(population.size(), which);
  inverse_correlations_ = Cholesky(apart, 0).inverse();
  inverse_correlations_(which, which) = 0;
  for (Index k = 0; k < population.size(); ++k) {
    inverse_sds_[k] = 1 / distribution.spreads[k].between;
  }
}

double RowRegression::update(const Distribution& distribution) {
  const Spread& spread = distribution.spreads[which_];
  const auto correlations = distribution.correlations.col(which_);
  slopes_.noalias() = inverse_correlations_.lazyProduct(correlations);
  const double unexplained = 1 - slopes_.dot(correlations);
  if (spread.between <= 0 || spread.within < 0 || unexplained <= 0) {
    return -kInfinity;
  }
  slopes_.array() *= spread.between * inverse_sds_.array();
  residual_variance_ = unexplained * square(spread.between);
  return log_prior(population_.latents[which_], spread) +
         (population_.correlation_shape - 1) * std::log(unexplained);
}

Matrix RowRegression::precision_of_others() const {
  return inverse_sds_.asDiagonal() * inverse_correlations_ *
         inverse_sds_.asDiagonal();
}

namespace {

// Takes slice steps in the numbers of a row: the coefficients, the correlations
// and then the SD. The SD is listed twice, since much else depends on it.
class RowSlicer {
 public:
  RowSlicer(const RowMove& move, const std::function<double()>& log_posterior,
            const Random& random, Distribution& distribution)
      : move_(move),
        log_posterior_(log_posterior),
        random_(random),
        spread_(distribution.spreads[move.which]),
        correlations_(distribution.correlations),
        others_(move.moves_correlations ? correlations_.rows() - 1 : 0),
        height_(log_posterior()) {}

  Index count() const { return size_of(move_.coefficients) + others_ + 2; }
  double height() const { return height_; }

  void step(Index number) {
    constexpr double kCorrelationWidth = 0.8;
    const Index correlation = number - size_of(move_.coefficients);
    if (correlation < 0) {
      double& coefficient = spread_.coefficients[move_.coefficients[number]];
      slice(coefficient, coefficient, move_.coefficient_width);
    } else if (correlation < others_) {
      const Index other =
          (move_.which + 1 + correlation) % correlations_.rows();
      slice(correlations_(other, move_.which),
            correlations_(move_.which, other), kCorrelationWidth);
    } else {
      slice(spread_.*move_.sd, spread_.*move_.sd, move_.sd_width);
    }
  }

 private:
  // `mirror` is any second place that holds the same number.
  void slice(double& number, double& mirror, double width) {
    const auto log_density = [&](double position) {
      number = mirror = position;
      return log_posterior_();
    };
    const SlicePoint to =
        slice_step(log_density, {number, height_}, width, random_);
    number = mirror = to.position;
    height_ = to.log_density;
  }

  const RowMove& move_;
  const std::function<double()>& log_posterior_;
  const Random& random_;
  Spread& spread_;
  Matrix& correlations_;
  Index others_;
  double height_;
};

}  // namespace

void sweep_row(const RowMove& move,
               const std::function<double()>& log_posterior,
               const Random& random, Distribution& distribution) {
  RowSlicer slicer(move, log_posterior, random, distribution);
  if (!std::isfinite(slicer.height())) return;
  for (Index number = 0; number < slicer.count(); ++number) slicer.step(number);
}

double wander_row(const RowMove& move, Index steps,
                  const std::function<double()>& log_posterior,
                  const Random& random, Distribution& distribution) {
  RowSlicer slicer(move, log_posterior, random, distribution);
  const double first = slicer.height();
  if (!std::isfinite(first)) return 0;
  for (Index i = 0; i < steps; ++i) slicer.step(random.index(slicer.count()));
  return slicer.height() - first;
}

}  // namespace funclearn
