#include "populations/prior.h"

#include <cmath>
#include <utility>

namespace funclearn {

PersonPrior::PersonPrior(const Population& population,
                         const Distribution& distribution)
    : predictors_(distribution.predictors(population)),
      between_(distribution.between_covariance()),
      within_(distribution.within_variances()) {}

const PersonPrior::Shape& PersonPrior::shape(Index sitting_count) const {
  Shape& known = shapes_[sitting_count];
  if (known.precision.size() == 0) {
    Matrix covariance = between_.replicate(sitting_count, sitting_count);
    covariance.diagonal() += within_.replicate(sitting_count, 1);
    covariance.diagonal() *= 1 + 1e-12;
    const Cholesky factor(std::move(covariance), 0);
    known = {factor.inverse(),
             normal_log_density(0, factor.log_sd_sum(), factor.lower().rows())};
  }
  return known;
}

double PersonPrior::log_density(const Indices& sittings,
                                const Vector& values) const {
  const Shape& own = shape(size_of(sittings));
  const Vector away = values - mean(sittings);
  return own.log_peak - away.dot(own.precision.lazyProduct(away)) / 2;
}

PerLane PersonPrior::log_densities(const Indices& sittings,
                                   const Batch& values) const {
  const Shape& own = shape(size_of(sittings));
  const Batch away = values - in_all_lanes(mean(sittings));
  PerLane result = PerLane::Constant(own.log_peak);
  for (Index j = 0; j < away.cols(); ++j) {
    PerLane pull = own.precision(j, j) / 2 * away.col(j);
    for (Index i = 0; i < j; ++i) pull += own.precision(i, j) * away.col(i);
    result -= pull * away.col(j);
  }
  return result;
}

Normal PersonPrior::marginal(Index which, const Indices& sittings) const {
  const Index count = size_of(sittings);
  Matrix covariance = Matrix::Constant(count, count, between_(which, which));
  covariance.diagonal().array() += within_[which];
  covariance.diagonal() *= 1 + 1e-12;
  return {elements(predictors_.row(which), sittings),
          Cholesky(std::move(covariance), 0).inverse()};
}

PersonPrior::Conditional PersonPrior::conditional(Index which,
                                                  const Indices& sittings,
                                                  Index place,
                                                  const Vector& values,
                                                  Index known) const {
  // What the other sittings say of the participant's offset.
  double precision = 1 / between_(which, which);
  double shift = 0;
  for (Index i = 0; i < known; ++i) {
    if (i == place) continue;
    const double residual =
        values[i * within_.size() + which] - predictors_(which, sittings[i]);
    precision += 1 / within_[which];
    shift += residual / within_[which];
  }
  return {predictors_(which, sittings[place]) + shift / precision,
          std::sqrt(1 / precision + within_[which])};
}

}  // namespace funclearn
