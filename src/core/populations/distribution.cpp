#include "populations/distribution.h"

#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "numerics/slice.h"
#include "populations/normal.h"
#include "populations/row.h"
#include "responses/softmax.h"

namespace funclearn {
namespace {

// Of the mean of so many sittings' residuals.
Matrix covariance_of_mean(const Distribution& distribution,
                          Index sitting_count) {
  Matrix covariance = distribution.between_covariance();
  covariance.diagonal() +=
      distribution.within_variances() / static_cast<double>(sitting_count);
  return covariance;
}

// All the latents' coefficients, end to end.
struct Regression {
  explicit Regression(const Population& population) {
    for (Index k = 0; k < population.size(); ++k) {
      owners.insert(owners.end(), population.latents[k].design.cols(), k);
    }
    design.resize(size_of(owners), population.latents[0].design.rows());
    Vector prior_means(owners.size());
    Vector prior_precisions(owners.size());
    Index first = 0;
    for (const Latent& latent : population.latents) {
      const Index count = latent.design.cols();
      design.middleRows(first, count) = latent.design.transpose();
      prior_means.segment(first, count) = latent.prior_means;
      prior_precisions.segment(first, count) =
          latent.prior_sds.array().square().inverse();
      first += count;
    }
    precision = prior_precisions.asDiagonal();
    evidence = prior_precisions.cwiseProduct(prior_means);
  }

  // `weights` is the precision of the residuals of `values`, and `row` holds
  // each coefficient's predictor.
  void add(const Vector& row, const Vector& values, const Matrix& weights) {
    const Vector weighted = weights.lazyProduct(values);
    for (Index j = 0; j < row.size(); ++j) {
      evidence[j] += row[j] * weighted[owners[j]];
      for (Index i = 0; i < row.size(); ++i) {
        precision(i, j) += row[i] * row[j] * weights(owners[i], owners[j]);
      }
    }
  }

  Indices owners;  // the latent of each coefficient
  Matrix design;   // coefficients by sittings
  Matrix precision;
  Vector evidence;
};

// Generalised least squares splits into one part for the participants' means
// and one for their sittings' deviations from them.
void draw_coefficients(const Population& population, const Indices& members,
                       const Matrix& latent, const Random& random,
                       Distribution& distribution) {
  Regression regression(population);
  std::map<Index, Matrix> mean_weights;
  const Matrix within_weights =
      distribution.within_variances().cwiseInverse().asDiagonal();
  for (const Index member : members) {
    const Indices& sittings = population.participants[member];
    Matrix& weights = mean_weights[size_of(sittings)];
    if (weights.size() == 0) {
      weights = Cholesky(covariance_of_mean(distribution, size_of(sittings)), 0)
                    .inverse();
    }
    const Vector mean_row = mean_column(regression.design, sittings);
    const Vector mean = mean_column(latent, sittings);
    regression.add(mean_row, mean, weights);
    if (sittings.size() == 1) continue;
    for (const Index sitting : sittings) {
      regression.add(regression.design.col(sitting) - mean_row,
                     latent.col(sitting) - mean, within_weights);
    }
  }
  const Vector drawn = Normal(Vector::Zero(regression.evidence.size()),
                              regression.evidence, regression.precision)
                           .draw(random);
  Index first = 0;
  for (Spread& spread : distribution.spreads) {
    spread.coefficients = drawn.segment(first, spread.coefficients.size());
    first += spread.coefficients.size();
  }
}

// All that the residuals say about the SDs, where there are conditions.
class Scatter {
 public:
  Scatter(const Population& population, const Indices& members,
          const Matrix& residuals)
      : within_squares_(Vector::Zero(residuals.rows())) {
    for (const Index member : members) {
      const Indices& sittings = population.participants[member];
      const Vector mean = mean_column(residuals, sittings);
      Group& group = groups_[size_of(sittings)];
      if (group.count++ == 0) group.squares.setZero(mean.size(), mean.size());
      group.squares += mean.lazyProduct(mean.transpose());
      for (const Index sitting : sittings) {
        within_squares_ += (residuals.col(sitting) - mean).cwiseAbs2();
      }
      within_df_ += static_cast<double>(sittings.size() - 1);
    }
  }

  double log_likelihood(const Distribution& distribution) const {
    double total = 0;
    for (const auto& [sitting_count, group] : groups_) {
      const std::optional<Cholesky> factor =
          Cholesky::attempt(covariance_of_mean(distribution, sitting_count), 0);
      if (!factor) return -kInfinity;
      total -= group.count * factor->log_sd_sum() +
               factor->inverse().cwiseProduct(group.squares).sum() / 2;
    }
    const Array variances = distribution.within_variances();
    return total -
           (within_df_ * variances.log() + within_squares_.array() / variances)
                   .sum() /
               2;
  }

 private:
  // The means of the participants who have one number of sittings.
  struct Group {
    double count = 0;
    Matrix squares;
  };

  std::map<Index, Group> groups_;
  Vector within_squares_;
  double within_df_ = 0;
};

// `log_density` takes a position, and leaves whatever it describes there.
template <typename LogDensity>
void slice_from(double position, double width, const LogDensity& log_density,
                const Random& random) {
  const SlicePoint from{position, log_density(position)};
  const SlicePoint to = slice_step(log_density, from, width, random);
  if (to.position == position) log_density(position);
}

void draw_sds(const Population& population, const Scatter& scatter,
              const Random& random, Distribution& distribution) {
  for (Index k = 0; k < population.size(); ++k) {
    Spread& spread = distribution.spreads[k];
    const auto draw = [&](double& sd) {
      const auto in_logs = [&](double position) {
        sd = std::exp(position);
        return position + log_prior(population.latents[k], spread) +
               scatter.log_likelihood(distribution);
      };
      slice_from(std::log(sd), 1, in_logs, random);
    };
    draw(spread.between);
    draw(spread.within);
  }
}

// Each row in turn is a regression on the members' other `offsets`.
void draw_rows(const Population& population, const Matrix& offsets,
               const Random& random, Distribution& distribution) {
  const Matrix products = offsets * offsets.transpose();
  const auto count = static_cast<double>(offsets.cols());
  const Index size = population.size();
  Vector crossed(size);
  for (Index which = 0; which < size; ++which) {
    RowRegression regression(population, distribution, which);
    const auto log_posterior = [&] {
      const double log_prior = regression.update(distribution);
      if (log_prior == -kInfinity) return log_prior;
      const Vector& slopes = regression.slopes();
      crossed.noalias() = products.lazyProduct(slopes);
      const double squares =
          products(which, which) - 2 * crossed[which] + slopes.dot(crossed);
      const double variance = regression.residual_variance();
      return log_prior - (count * std::log(variance) + squares / variance) / 2;
    };
    const double width =
        count > 0 ? 2 * std::sqrt(products(which, which) / (count + 1))
                  : population.latents[which].spread;
    const RowMove move{which, {}, &Spread::between, true, 0, width};
    sweep_row(move, log_posterior, random, distribution);
  }
}

}  // namespace

void update_distribution(const Population& population, const Indices& members,
                         const Matrix& latent, const Random& random,
                         Distribution& distribution) {
  draw_coefficients(population, members, latent, random, distribution);
  if (population.has_conditions()) {
    const Scatter scatter(population, members,
                          latent - distribution.predictors(population));
    draw_sds(population, scatter, random, distribution);
  }
  const Matrix offsets =
      draw_offsets(population, members, latent, distribution, random);
  draw_rows(population, offsets, random, distribution);
}

Matrix draw_offsets(const Population& population, const Indices& members,
                    const Matrix& latent, const Distribution& distribution,
                    const Random& random) {
  const Matrix residuals = latent - distribution.predictors(population);
  Matrix offsets(population.size(), members.size());
  if (!population.has_conditions()) {
    for (Index j = 0; j < offsets.cols(); ++j) {
      offsets.col(j) = residuals.col(population.participants[members[j]][0]);
    }
    return offsets;
  }
  const Matrix between =
      Cholesky(distribution.between_covariance(), 0).inverse();
  const Vector within = distribution.within_variances().cwiseInverse();
  std::map<Index, Cholesky> precisions;  // by the number of sittings
  for (Index j = 0; j < offsets.cols(); ++j) {
    const Indices& sittings = population.participants[members[j]];
    const Vector weights = static_cast<double>(sittings.size()) * within;
    if (precisions.count(size_of(sittings)) == 0) {
      precisions.try_emplace(size_of(sittings),
                             between + Matrix(weights.asDiagonal()), 0);
    }
    const Cholesky& precision = precisions.at(size_of(sittings));
    const Vector evidence =
        weights.cwiseProduct(mean_column(residuals, sittings));
    offsets.col(j) = precision.unwind(precision.whiten(evidence) +
                                      random.normals(offsets.rows()));
  }
  return offsets;
}

double log_prior(const Population& population,
                 const Distribution& distribution) {
  const std::optional<Cholesky> factor =
      Cholesky::attempt(distribution.correlations, 0);
  if (!factor) return -kInfinity;
  double total = 2 * (population.correlation_shape - 1) * factor->log_sd_sum();
  for (Index k = 0; k < population.size(); ++k) {
    total += log_prior(population.latents[k], distribution.spreads[k]);
  }
  return total;
}

void update_guess_share(const Guessing& guessing, const Random& random,
                        Draw& draw) {
  const auto log_likelihood = [&] {
    const Array log_odds = guess_log_odds(guessing, draw);
    return (draw.guesses.array() * log_odds).sum() -
           log_odds.unaryExpr([](double each) { return log_add(0, each); })
               .sum();
  };
  const auto in_log_odds = [&](double position) {
    draw.guess_share = 1 / (1 + std::exp(-position));
    return -guessing.guess_shape * log_add(0, -position) -
           guessing.learn_shape * log_add(0, position) + log_likelihood();
  };
  slice_from(std::log(draw.guess_share) - std::log1p(-draw.guess_share), 5,
             in_log_odds, random);
  for (Index k = 0; k < draw.guess_effects.size(); ++k) {
    const auto log_density = [&](double effect) {
      draw.guess_effects[k] = effect;
      return log_likelihood() - square(effect / guessing.effect_sd) / 2;
    };
    slice_from(draw.guess_effects[k], 4 * guessing.effect_sd, log_density,
               random);
  }
}

}  // namespace funclearn
