#ifndef FUNCLEARN_CORE_LINALG_OPTIMISER_H_
#define FUNCLEARN_CORE_LINALG_OPTIMISER_H_

#include "types.h"

namespace funclearn {

// Returns the value at a position, or -Inf, and fills in any gradient.
using Objective =
    std::function<double(const Vector& position, Vector* gradient)>;

// The Newton step, with any coordinate that it would take past its `least` or
// `most` moved to that wall and held there.
Vector newton_step(const Vector& gradient, const Matrix& curvature,
                   const Vector& least, const Vector& most);

// Climbs within a box until a step can gain less than `tolerance`, and returns
// the summit. A step of 1 should be a large one for each coordinate.
//
// A climb leaves what it learned of the surface in any `kept_curvature`, and
// starts from what an earlier climb left there.
//
// R's own L-BFGS-B will not do: it keeps its state in static variables, and an
// objective may estimate a kernel or call a researcher's optim().
Vector maximise_in_box(const Objective& objective, Vector position,
                       const Vector& lower, const Vector& upper,
                       double tolerance, Matrix* kept_curvature = nullptr);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_OPTIMISER_H_
