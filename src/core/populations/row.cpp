#include "populations/row.h"

#include <cmath>

#include "linalg/gaussian.h"
#include "linalg/slice.h"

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

double move_row(const RowMove& move, Index steps,
                const std::function<double()>& log_posterior,
                const Random& random, Distribution& distribution) {
  constexpr double kCorrelationWidth = 0.6;
  const double first = log_posterior();
  if (!std::isfinite(first)) return 0;
  double height = first;
  // `mirror` is any second place that holds the same number.
  const auto slice = [&](double& number, double& mirror, double width) {
    const auto log_density = [&](double position) {
      number = mirror = position;
      return log_posterior();
    };
    const SlicePoint to =
        slice_step(log_density, {number, height}, width, random);
    number = mirror = to.position;
    height = to.log_density;
  };

  Spread& spread = distribution.spreads[move.which];
  Matrix& correlations = distribution.correlations;
  const Index coefficients = size_of(move.coefficients);
  const Index others = move.moves_correlations ? correlations.rows() - 1 : 0;
  for (Index step = 0; step < steps; ++step) {
    // The SD gets two chances, since much else depends on it.
    const Index choice = random.index(coefficients + others + 2);
    if (choice < coefficients) {
      double& coefficient = spread.coefficients[move.coefficients[choice]];
      slice(coefficient, coefficient, move.width);
    } else if (choice < coefficients + others) {
      const Index other =
          (move.which + 1 + choice - coefficients) % correlations.rows();
      slice(correlations(other, move.which), correlations(move.which, other),
            kCorrelationWidth);
    } else {
      slice(spread.*move.sd, spread.*move.sd, move.width);
    }
  }
  return height - first;
}

}  // namespace funclearn
