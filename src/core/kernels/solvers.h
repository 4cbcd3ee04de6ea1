#ifndef FUNCLEARN_CORE_KERNELS_SOLVERS_H_
#define FUNCLEARN_CORE_KERNELS_SOLVERS_H_

#include "kernels/kernel.h"

// Chooses how to factor a kernel's covariance at the points `x`. Every solver
// is exact at any points, and quickest where they are sorted.

namespace funclearn {

// For any kernel, in time cubic in the number of different points.
Solver dense_solver(KernelPtr kernel, const InputsView& x);

// The kernel's own solver where it has one that pays, or else the dense one.
Solver posterior_solver(KernelPtr kernel, const InputsView& x);

// The quickest for a few columns. That may also be Durbin's recursion, which is
// not stable enough for a posterior's covariance.
LikelihoodSolver likelihood_solver(KernelPtr kernel, const InputsView& x);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_KERNELS_SOLVERS_H_
