#ifndef FUNCLEARN_CORE_MATERN_H_
#define FUNCLEARN_CORE_MATERN_H_

#include <functional>

namespace funclearn {

// K_order(z) for an order in (0, 2]. Not every C++ library has one.
using BesselK = std::function<double(double z, double order)>;

struct MaternValue {
  double correlation;
  double log_lengthscale_slope;
};

// The Matern correlation at a distance measured in length scales.
MaternValue matern(double nu, double distance, const BesselK& bessel);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MATERN_H_
