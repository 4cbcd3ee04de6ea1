#include "populations/population.h"

#include <cmath>

namespace funclearn {

Matrix Distribution::between_covariance() const {
  Vector sds(spreads.size());
  for (Index k = 0; k < sds.size(); ++k) sds[k] = spreads[k].between;
  return sds.asDiagonal() * correlations * sds.asDiagonal();
}

Vector Distribution::within_variances() const {
  Vector variances(spreads.size());
  for (Index k = 0; k < variances.size(); ++k) {
    variances[k] = square(spreads[k].within);
  }
  return variances;
}

Matrix Distribution::predictors(const Population& population) const {
  Matrix result(population.size(), population.latents[0].design.rows());
  for (Index k = 0; k < result.rows(); ++k) {
    result.row(k) = population.latents[k].design * spreads[k].coefficients;
  }
  return result;
}

Distribution mean_distribution(const std::vector<Draw>& draws) {
  Distribution mean = draws[0].distribution;
  for (Index s = 1; s < size_of(draws); ++s) {
    const double share = 1 / static_cast<double>(s + 1);
    const auto blend = [share](auto& held, const auto& next) {
      held += share * (next - held);
    };
    const Distribution& next = draws[s].distribution;
    blend(mean.correlations, next.correlations);
    for (Index k = 0; k < size_of(mean.spreads); ++k) {
      blend(mean.spreads[k].coefficients, next.spreads[k].coefficients);
      blend(mean.spreads[k].between, next.spreads[k].between);
      blend(mean.spreads[k].within, next.spreads[k].within);
    }
  }
  return mean;
}

Distribution reference_distribution(const Population& population,
                                    const std::vector<Draw>& draws) {
  Distribution reference = mean_distribution(draws);
  Array doubts = Array::Zero(population.size());
  for (const Draw& draw : draws) {
    for (Index k = 0; k < population.size(); ++k) {
      const Spread& spread = draw.distribution.spreads[k];
      const Spread& mean = reference.spreads[k];
      doubts[k] += (spread.coefficients - mean.coefficients).squaredNorm() +
                   square(spread.between - mean.between);
    }
  }
  doubts /= static_cast<double>(draws.size());
  for (Index k = 0; k < population.size(); ++k) {
    double& sd = reference.spreads[k].between;
    sd = std::sqrt(square(sd) + doubts[k]);
  }
  return reference;
}

Vector guess_log_odds(const Guessing& guessing, const Draw& draw) {
  const double log_odds =
      std::log(draw.guess_share) - std::log1p(-draw.guess_share);
  return log_odds + (guessing.design * draw.guess_effects).array();
}

double log_prior(const Latent& latent, const Spread& spread) {
  const double coefficients = (spread.coefficients - latent.prior_means)
                                  .cwiseQuotient(latent.prior_sds)
                                  .squaredNorm();
  const double sds = (square(spread.between) + square(spread.within)) /
                     square(latent.sd_scale);
  return -(coefficients + sds) / 2;
}

// The design is orthogonal, so a sitting's row moves its group and no other.
Vector group_step(const Latent& latent, const Random& random) {
  const auto row = latent.design.row(random.index(latent.design.rows()));
  return random.normal() / row.squaredNorm() * row.transpose();
}

void step_spread(const Population& population, Index which, double size,
                 const Random& random, Spread& spread) {
  const Latent& latent = population.latents[which];
  const Index kind = random.index(population.has_conditions() ? 7 : 5);
  if (kind < 3) {
    spread.coefficients += size * latent.spread * group_step(latent, random);
    return;
  }
  // Steps in an SD itself leave the neighbourhood of 0 at once, where steps in
  // its log linger.
  double& sd = kind < 5 ? spread.between : spread.within;
  sd = std::abs(sd + size * latent.spread * random.normal());
}

Vector mean_column(const Matrix& values, const Indices& columns) {
  Vector sum = Vector::Zero(values.rows());
  for (const Index column : columns) sum += values.col(column);
  return sum / static_cast<double>(columns.size());
}

Vector stacked(const Matrix& values, const Indices& columns) {
  Vector result(values.rows() * size_of(columns));
  for (Index i = 0; i < size_of(columns); ++i) {
    result.segment(i * values.rows(), values.rows()) = values.col(columns[i]);
  }
  return result;
}

Matrix submatrix(const Matrix& square, const Indices& kept) {
  Matrix result(kept.size(), kept.size());
  for (Index j = 0; j < result.cols(); ++j) {
    for (Index i = 0; i < result.rows(); ++i) {
      result(i, j) = square(kept[i], kept[j]);
    }
  }
  return result;
}

}  // namespace funclearn
