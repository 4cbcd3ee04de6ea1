#ifndef FUNCLEARN_CORE_KERNELS_PRIOR_H_
#define FUNCLEARN_CORE_KERNELS_PRIOR_H_

#include "kernels/kernel.h"

namespace funclearn {

// What a Gaussian process expects before it has seen any point.
struct GpPrior {
  KernelPtr kernel;
  Vector parameters;  // the values of the kernel's
  double noise_sd;
  double mean;
  double relative_jitter;  // see Noise

  Noise noise() const { return {noise_sd, relative_jitter}; }

  // The kernel's parameters and then the noise SD, which is all that the
  // covariance depends on.
  Vector values() const {
    Vector result(parameters.size() + 1);
    result << parameters, noise_sd;
    return result;
  }
  GpPrior with(const Vector& new_values, double new_mean) const {
    const Index count = parameters.size();
    return {kernel, new_values.head(count), new_values[count], new_mean,
            relative_jitter};
  }
};

// For a prior that the package chooses by itself.
inline constexpr double kUsualJitter = 1e-10;

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_KERNELS_PRIOR_H_
