#ifndef FUNCLEARN_CORE_KERNELS_KERNEL_H_
#define FUNCLEARN_CORE_KERNELS_KERNEL_H_

#include <memory>

#include "kernels/inputs.h"
#include "kernels/matern.h"
#include "solvers/solver.h"

namespace funclearn {

// The form of a covariance function. Its parameter values come with each call,
// so one kernel serves a whole optimisation.
class Kernel {
 public:
  virtual ~Kernel() = default;

  virtual Index parameter_count() const = 0;
  virtual bool stationary() const = 0;
  virtual Matrix covariance(const KernelInputs& inputs,
                            const VectorView& parameters) const = 0;
  // The diagonal of the covariance at x.
  Vector variances(const VectorView& x, const VectorView& parameters) const;
  // The gradient of sum(weights * covariance) in the parameters.
  virtual Vector gradient(const KernelInputs& inputs,
                          const VectorView& parameters,
                          const Matrix& weights) const = 0;
  // A solver that uses the kernel's structure at ascending x, if it has one.
  virtual Solver solver(const VectorView& /*x*/) const { return {}; }
};

using KernelPtr = std::shared_ptr<const Kernel>;

// Each comment lists the kernel's parameters, in order.
KernelPtr rbf_kernel();                              // lengthscale, variance
KernelPtr matern_kernel(double nu, BesselK bessel);  // lengthscale, variance
KernelPtr periodic_kernel();            // period, lengthscale, variance
KernelPtr spectral_kernel();            // period, lengthscale, variance
KernelPtr rational_quadratic_kernel();  // alpha, lengthscale, variance
KernelPtr constant_kernel();            // variance
KernelPtr white_kernel();               // variance
KernelPtr linear_kernel();              // offset, variance

// These take the first part's parameters, then the second's. A change point
// ends with its own location and width.
KernelPtr sum_kernel(KernelPtr first, KernelPtr second);
KernelPtr product_kernel(KernelPtr first, KernelPtr second);
KernelPtr changepoint_kernel(KernelPtr first, KernelPtr second);

// A kernel computed elsewhere, with positive parameters.
using CovarianceFunction =
    std::function<Matrix(const KernelInputs&, const VectorView&)>;
KernelPtr custom_kernel(CovarianceFunction function, Index parameter_count);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_KERNELS_KERNEL_H_
