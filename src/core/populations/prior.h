#ifndef FUNCLEARN_CORE_POPULATIONS_PRIOR_H_
#define FUNCLEARN_CORE_POPULATIONS_PRIOR_H_

#include <map>

#include "populations/normal.h"
#include "populations/population.h"

namespace funclearn {

// What a distribution says of a participant before their data are seen. Their
// latent `values` are stacked, cell after cell.
class PersonPrior {
 public:
  PersonPrior(const Population& population, const Distribution& distribution);

  Vector mean(const Indices& cells) const {
    return stacked(predictors_, cells);
  }
  const Matrix& precision(Index cell_count) const {
    return shape(cell_count).precision;
  }
  Normal normal(const Indices& cells) const {
    return {mean(cells), precision(size_of(cells))};
  }
  double log_density(const Indices& cells, const Vector& values) const;
  PerLane log_densities(const Indices& cells, const Batch& values) const;

  // Of one latent in each of the cells, whatever the other latents.
  Normal marginal(Index which, const Indices& cells) const;

  struct Conditional {
    double mean;
    double sd;
  };
  // Of one latent in the cell at some `place`, given only its `values` in the
  // others among the first `known` cells.
  Conditional conditional(Index which, const Indices& cells, Index place,
                          const Vector& values, Index known) const;

 private:
  Matrix predictors_;
  Matrix between_;
  Vector within_;
  // By the number of cells.
  struct Shape {
    Matrix precision;
    double log_peak;
  };
  const Shape& shape(Index cell_count) const;
  mutable std::map<Index, Shape> shapes_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_PRIOR_H_
