#ifndef FUNCLEARN_CORE_KERNELS_MATERN_H_
#define FUNCLEARN_CORE_KERNELS_MATERN_H_

#include "types.h"

namespace funclearn {

// K_order(z) for an order in (0, 2]. Not every C++ library has one.
using BesselK = std::function<double(double z, double order)>;

struct MaternValue {
  double correlation;
  double log_lengthscale_slope;
};

// For nu of 1/2, 3/2, 5/2 or Inf, which need no Bessel function. Distances are
// in length scales, and any slopes are in the log length scale.
Array simple_matern(double nu, const Array& distances, Array* slopes);

// The Matern correlation at a distance measured in length scales.
MaternValue matern(double nu, double distance, const BesselK& bessel);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_KERNELS_MATERN_H_
