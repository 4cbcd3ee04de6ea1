#ifndef FUNCLEARN_CORE_KERNELS_SOLVERS_H_
#define FUNCLEARN_CORE_KERNELS_SOLVERS_H_

#include "kernels/kernel.h"

namespace funclearn {

// For any kernel at any points, in cubic time.
Solver dense_solver(KernelPtr kernel, const VectorView& x);

// The kernel's own solver where it has one that pays, or else the dense one.
Solver posterior_solver(KernelPtr kernel, const VectorView& x);

// The quickest for a few columns. That may also be Durbin's recursion, which is
// not stable enough for a posterior's covariance.
Solver likelihood_solver(KernelPtr kernel, const VectorView& x);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_KERNELS_SOLVERS_H_
