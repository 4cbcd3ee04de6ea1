#include "populations/distribution.h"

#include <cmath>
#include <vector>

#include "linalg/gaussian.h"
#include "linalg/slice.h"

namespace funclearn {
namespace {

Residuals residuals_of(const Indices& cells, const VectorView& residuals) {
  Residuals result{size_of(cells), 0, 0};
  for (const Index cell : cells) result.mean += residuals[cell];
  result.mean /= static_cast<double>(cells.size());
  for (const Index cell : cells) {
    result.squares += square(residuals[cell] - result.mean);
  }
  return result;
}

// Generalised least squares splits into one part for the participants' means
// and one for their cells' deviations from them.
Vector draw_coefficients(const Population& population, const Latent& own,
                         const Indices& participants, const VectorView& latent,
                         const Distribution& distribution,
                         const Random& random) {
  const Index count = own.design.cols();
  const Vector prior_precisions = own.prior_sds.array().square().inverse();
  Matrix precision = prior_precisions.asDiagonal();
  Vector evidence = prior_precisions.cwiseProduct(own.prior_means);
  const auto add = [&](const Vector& row, double value, double variance) {
    for (Index k = 0; k < count; ++k) {
      precision.col(k) += row * (row[k] / variance);
    }
    evidence += row * (value / variance);
  };
  Vector mean_row(count);
  for (const Index participant : participants) {
    const Indices& cells = population.participants[participant];
    const Residuals values = residuals_of(cells, latent);
    mean_row.setZero();
    for (const Index cell : cells) mean_row += own.design.row(cell);
    mean_row /= static_cast<double>(cells.size());
    add(mean_row, values.mean,
        values.variance(distribution.between, distribution.within));
    if (cells.size() == 1) continue;
    for (const Index cell : cells) {
      add(own.design.row(cell).transpose() - mean_row,
          latent[cell] - values.mean, square(distribution.within));
    }
  }
  const Cholesky factor(precision, 0);
  return factor.solve(evidence + factor.colour(random.normals(count)));
}

// On the log scale, under a half-normal prior.
template <typename LogLikelihood>
double draw_sd(double sd, double scale, const LogLikelihood& log_likelihood,
               const Random& random) {
  const auto log_density = [&](double position) {
    const double there = std::exp(position);
    return position - square(there / scale) / 2 + log_likelihood(there);
  };
  const SlicePoint from{std::log(sd), log_density(std::log(sd))};
  return std::exp(slice_step(log_density, from, 2, random).position);
}

}  // namespace

double log_prior(const Latent& latent, const Distribution& distribution) {
  const double coefficients = (distribution.coefficients - latent.prior_means)
                                  .cwiseQuotient(latent.prior_sds)
                                  .squaredNorm();
  const double sds =
      (square(distribution.between) + square(distribution.within)) /
      square(latent.sd_scale);
  return -(coefficients + sds) / 2;
}

Vector group_direction(const Latent& latent, const Random& random) {
  const auto cell = static_cast<Index>(
      random.uniform() * static_cast<double>(latent.design.rows()));
  return latent.design.row(cell) / latent.design.row(cell).squaredNorm();
}

void draw_participant(const Population& population,
                      const std::vector<Distribution>& distributions,
                      const Indices& cells, const Random& random,
                      Matrix& latent) {
  for (Index k = 0; k < latent.cols(); ++k) {
    const Distribution& own = distributions[k];
    const double offset = own.between * random.normal();
    for (const Index cell : cells) {
      latent(cell, k) =
          population.latents[k].design.row(cell).dot(own.coefficients) + offset;
      if (own.within > 0) latent(cell, k) += own.within * random.normal();
    }
  }
}

void update_distribution(const Population& population, Index which,
                         const Indices& participants, const VectorView& latent,
                         const Random& random, Distribution& distribution) {
  const Latent& own = population.latents[which];
  distribution.coefficients = draw_coefficients(population, own, participants,
                                                latent, distribution, random);
  const Vector about_predictor =
      latent - own.design * distribution.coefficients;
  std::vector<Residuals> residuals;
  residuals.reserve(participants.size());
  for (const Index participant : participants) {
    residuals.push_back(
        residuals_of(population.participants[participant], about_predictor));
  }
  const auto log_likelihood = [&](double between, double within) {
    double total = 0;
    for (const Residuals& each : residuals) {
      total += each.log_density(between, within);
    }
    return total;
  };
  distribution.between = draw_sd(
      distribution.between, own.sd_scale,
      [&](double sd) { return log_likelihood(sd, distribution.within); },
      random);
  if (!population.has_conditions()) return;
  distribution.within = draw_sd(
      distribution.within, own.sd_scale,
      [&](double sd) { return log_likelihood(distribution.between, sd); },
      random);
}

}  // namespace funclearn
