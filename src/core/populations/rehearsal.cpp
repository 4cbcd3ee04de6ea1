#include "populations/rehearsal.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "responses/softmax.h"

namespace funclearn {
namespace {

// What a sitting's site says of its participant's level, from which the sitting
// lies an `offset` away, give or take a deviation with the given `precisions`.
Site about_level(Site site, const Vector& offset, const Vector& precisions) {
  site.shift -= site.precision * offset;
  Matrix both = site.precision;
  both.diagonal() += precisions;
  const Matrix kept = precisions.asDiagonal() * Cholesky(both, 0).inverse();
  return {kept * site.precision, kept * site.shift};
}

// The columns of a latent's design that do not vary within anyone.
Indices columns_between(const Population& population, Index which) {
  const Matrix& design = population.latents[which].design;
  Indices columns;
  for (Index column = 0; column < design.cols(); ++column) {
    const auto varies = [&](const Indices& sittings) {
      const Vector own = elements(design.col(column), sittings);
      return own.maxCoeff() - own.minCoeff() > 1e-9;
    };
    if (!population.has_conditions() ||
        std::none_of(population.participants.begin(),
                     population.participants.end(), varies)) {
      columns.push_back(column);
    }
  }
  return columns;
}

}  // namespace

Rehearsal::Rehearsal(const Population& population,
                     const Distribution& distribution, Index which,
                     const Indices& members, const std::vector<Site>& sites)
    : population_(population),
      which_(which),
      regression_(population, distribution, which),
      columns_(columns_between(population, which)),
      design_(members.size(), population.latents[which].design.cols()),
      means_(members.size(), population.size()),
      covariances_(members.size(),
                   population.size() * (population.size() + 1) / 2),
      weights_(population.size()),
      products_(covariances_.cols()) {
  const Index size = population.size();
  const Latent& latent = population.latents[which];

  // The latent itself gets a prior that is all but flat.
  Matrix prior = regression_.precision_of_others();
  prior(which, which) = 1e-4 / square(latent.spread);
  const Matrix predictors = distribution.predictors(population);
  const Vector within = distribution.within_variances().cwiseInverse();
  auto site = sites.begin();
  for (Index j = 0; j < size_of(members); ++j) {
    const Indices& sittings = population.participants[members[j]];
    Vector level = mean_column(predictors, sittings);
    Site sum{prior, Vector::Zero(size)};
    for (const Index sitting : sittings) {
      if (population.has_conditions()) {
        sum += about_level(*site, predictors.col(sitting) - level, within);
      } else {
        sum += *site;
      }
      ++site;
    }
    level[which] = 0;
    sum.shift -= (sum.precision - prior).lazyProduct(level);
    const Matrix covariance = Cholesky(std::move(sum.precision), 0).inverse();
    means_.row(j) = covariance.lazyProduct(sum.shift);
    Index next = 0;
    for (Index k = 0; k < size; ++k) {
      const Index length = size - k;
      covariances_.row(j).segment(next, length) =
          covariance.col(k).tail(length);
      next += length;
    }
    design_.row(j).setZero();
    for (const Index sitting : sittings) {
      design_.row(j) += latent.design.row(sitting);
    }
    design_.row(j) /= static_cast<double>(sittings.size());
  }
}

double Rehearsal::log_posterior(const Distribution& distribution) {
  const Spread& spread = distribution.spreads[which_];
  const Index size = population_.size();
  const double log_prior = regression_.update(distribution);
  if (log_prior == -kInfinity) return log_prior;
  // The residual is these weights times the levels, less the latent's
  // predictor.
  weights_ = -regression_.slopes();
  weights_[which_] = 1;
  // Their products, laid out as the covariances are. Those off the diagonal
  // count twice.
  Index next = 0;
  for (Index k = 0; k < size; ++k) {
    const Index length = size - k;
    products_.segment(next, length) = 2 * weights_[k] * weights_.tail(length);
    products_[next] /= 2;
    next += length;
  }
  variances_.noalias() = covariances_ * products_;
  variances_.array() += regression_.residual_variance();
  residuals_.noalias() = means_ * weights_;
  residuals_.noalias() -= design_ * spread.coefficients;
  const double misfit =
      sum_of_logs(variances_.array()) +
      (residuals_.array().square() / variances_.array()).sum();
  return log_prior - misfit / 2;
}

double Rehearsal::run(Index steps, double width, bool moves_correlations,
                      const Random& random, Distribution& distribution) {
  const double reach = width * population_.latents[which_].spread;
  const RowMove move{which_, columns_, &Spread::between, moves_correlations,
                     reach,  reach};
  return wander_row(
      move, steps, [&] { return log_posterior(distribution); }, random,
      distribution);
}

}  // namespace funclearn
