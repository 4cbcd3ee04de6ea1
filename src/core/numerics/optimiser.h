#ifndef FUNCLEARN_CORE_NUMERICS_OPTIMISER_H_
#define FUNCLEARN_CORE_NUMERICS_OPTIMISER_H_

#include <vector>

#include "types.h"

namespace funclearn {

// Returns the value at a position, or -Inf, and fills in any gradient.
using Objective =
    std::function<double(const Vector& position, Vector* gradient)>;

// Climbs within a box until a step can gain less than `tolerance`, and returns
// the summit. A step of 1 should be a large one for each coordinate.
//
// A climb leaves what it learned of the surface in any `kept_curvature`, and
// starts from what an earlier climb left there. It gives up once its gains are
// too small to bring it to the `floor`.
//
// R's own L-BFGS-B will not do: it keeps its state in static variables, and an
// objective may estimate a kernel or call a researcher's optim().
Vector maximise_in_box(const Objective& objective, Vector position,
                       const Vector& lower, const Vector& upper,
                       double tolerance, Matrix* kept_curvature = nullptr,
                       double floor = -kInfinity);

// An objective near some position.
struct Quadratic {
  double value;
  Vector gradient;
  // Minus its second derivatives, and then any stand-ins for where those are
  // not positive definite.
  std::vector<Matrix> curvatures;
};

struct Top {
  Vector position;
  double value;
};

// Climbs within a box by Newton's method. If the `start` is lower than the
// `fallback`, it sets out from that. It ends like maximise_in_box().
Top newton_climb(const std::function<Quadratic(const Vector&)>& objective,
                 const Vector& start, const Top& fallback, const Vector& lower,
                 const Vector& upper, double tolerance, double floor);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_NUMERICS_OPTIMISER_H_
