#include "populations/prior.h"

#include <cmath>
#include <utility>

namespace funclearn {

PersonPrior::PersonPrior(const Population& population,
                         const Distribution& distribution)
    : predictors_(distribution.predictors(population)),
      between_(distribution.between_covariance()),
      within_(distribution.within_variances()) {}

const PersonPrior::Shape& PersonPrior::shape(Index cell_count) const {
  Shape& known = shapes_[cell_count];
  if (known.precision.size() == 0) {
    Matrix covariance = between_.replicate(cell_count, cell_count);
    covariance.diagonal() += within_.replicate(cell_count, 1);
    covariance.diagonal() *= 1 + 1e-12;
    const Cholesky factor(std::move(covariance), 0);
    known = {factor.inverse(),
             normal_log_density(0, factor.log_sd_sum(), factor.lower().rows())};
  }
  return known;
}

double PersonPrior::log_density(const Indices& cells,
                                const Vector& values) const {
  const Shape& own = shape(size_of(cells));
  const Vector away = values - mean(cells);
  return own.log_peak - away.dot(own.precision.lazyProduct(away)) / 2;
}

PerLane PersonPrior::log_densities(const Indices& cells,
                                   const Batch& values) const {
  const Shape& own = shape(size_of(cells));
  const Batch away = values - in_all_lanes(mean(cells));
  PerLane result = PerLane::Constant(own.log_peak);
  for (Index j = 0; j < away.cols(); ++j) {
    PerLane pull = own.precision(j, j) / 2 * away.col(j);
    for (Index i = 0; i < j; ++i) pull += own.precision(i, j) * away.col(i);
    result -= pull * away.col(j);
  }
  return result;
}

Normal PersonPrior::marginal(Index which, const Indices& cells) const {
  const Index count = size_of(cells);
  Matrix covariance = Matrix::Constant(count, count, between_(which, which));
  covariance.diagonal().array() += within_[which];
  covariance.diagonal() *= 1 + 1e-12;
  return {elements(predictors_.row(which), cells),
          Cholesky(std::move(covariance), 0).inverse()};
}

PersonPrior::Conditional PersonPrior::conditional(Index which,
                                                  const Indices& cells,
                                                  Index place,
                                                  const Vector& values,
                                                  Index known) const {
  // What the other cells say of the participant's offset.
  double precision = 1 / between_(which, which);
  double shift = 0;
  for (Index i = 0; i < known; ++i) {
    if (i == place) continue;
    const double residual =
        values[i * within_.size() + which] - predictors_(which, cells[i]);
    precision += 1 / within_[which];
    shift += residual / within_[which];
  }
  return {predictors_(which, cells[place]) + shift / precision,
          std::sqrt(1 / precision + within_[which])};
}

}  // namespace funclearn
