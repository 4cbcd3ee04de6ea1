#ifndef FUNCLEARN_CORE_POPULATIONS_PRIOR_H_
#define FUNCLEARN_CORE_POPULATIONS_PRIOR_H_

#include <map>

#include "populations/normal.h"
#include "populations/population.h"

namespace funclearn {

// What a distribution says of a participant before their data are seen: their
// latent values are jointly normal. In each method, `sittings` has the numbers
// of the participant's sittings, and `values` has their latent values, stacked
// one sitting after another.
class PersonPrior {
 public:
  PersonPrior(const Population& population, const Distribution& distribution);

  Vector mean(const Indices& sittings) const {
    return stacked(predictors_, sittings);
  }
  // The precision of the values of anyone who has so many sittings.
  const Matrix& precision(Index sitting_count) const {
    return shape(sitting_count).precision;
  }
  Normal normal(const Indices& sittings) const {
    return {mean(sittings), precision(size_of(sittings))};
  }
  double log_density(const Indices& sittings, const Vector& values) const;
  PerLane log_densities(const Indices& sittings, const Batch& values) const;

  // The distribution of one latent in each of the sittings, whatever the other
  // latents are.
  Normal marginal(Index which, const Indices& sittings) const;

  struct Conditional {
    double mean;
    double sd;
  };
  // The distribution of one latent in the sitting at some `place`. It is given
  // that latent's `values` in the others among the first `known` sittings, and
  // nothing else.
  Conditional conditional(Index which, const Indices& sittings, Index place,
                          const Vector& values, Index known) const;

 private:
  Matrix predictors_;
  Matrix between_;
  Vector within_;
  // What depends only on the number of sittings, and is kept for each number.
  struct Shape {
    Matrix precision;
    double log_peak;
  };
  const Shape& shape(Index sitting_count) const;
  mutable std::map<Index, Shape> shapes_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_PRIOR_H_
