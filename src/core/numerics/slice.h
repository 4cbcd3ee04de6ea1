#ifndef FUNCLEARN_CORE_NUMERICS_SLICE_H_
#define FUNCLEARN_CORE_NUMERICS_SLICE_H_

#include <cmath>

#include "types.h"

namespace funclearn {

struct SlicePoint {
  double position;
  double log_density;
};

// One step of Neal's (2003) slice sampler, which shrinks a bracket of the given
// width and so needs no tuning.
template <typename LogDensity>
SlicePoint slice_step(const LogDensity& log_density, const SlicePoint& from,
                      double width, const Random& random) {
  const double level = from.log_density + std::log(random.uniform());
  double left = from.position - width * random.uniform();
  double right = left + width;
  while (right - left > 1e-10 * width) {
    const double position = left + (right - left) * random.uniform();
    const double value = log_density(position);
    if (value > level) return {position, value};
    (position < from.position ? left : right) = position;
  }
  return from;
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_NUMERICS_SLICE_H_
