#ifndef FUNCLEARN_CORE_KERNELS_MATERN_H_
#define FUNCLEARN_CORE_KERNELS_MATERN_H_

#include <cmath>

#include "types.h"

namespace funclearn {

// K_order(z) for an order in (0, 2]. Not every C++ library has one.
using BesselK = std::function<double(double z, double order)>;

struct MaternValue {
  double correlation;
  double log_lengthscale_slope;
};

// The Matern correlations whose nu is 1/2, 3/2, 5/2 or Inf need no Bessel
// function. Each is a polynomial factor in some exponent z, times exp(-z). A
// `Number` is an Array or a kind of lanes.
class SimpleMatern {
 public:
  // Beyond this exponent, products would be denormal numbers, which are slow.
  static constexpr double kFarthest = 150;

  explicit SimpleMatern(double nu) : nu_(nu), rate_(std::sqrt(2 * nu)) {}

  // At a `distance` in length scales.
  template <typename Number>
  EIGEN_ALWAYS_INLINE Number exponent(const Number& distance) const {
    if (nu_ == kInfinity) return distance * distance * 0.5;
    return distance * rate_;
  }
  // The `decay` is exp(-z).
  template <typename Number>
  EIGEN_ALWAYS_INLINE Number correlation(const Number& z, Number decay) const {
    if (nu_ == 1.5) decay = (1 + z) * decay;
    if (nu_ == 2.5) decay = (1 + z + z * z * (1.0 / 3)) * decay;
    return decay;
  }
  // Its derivative in the log length scale.
  Array slope(const Array& z, const Array& decay) const;

 private:
  double nu_;
  double rate_;
};

// Those correlations, at `distances` in length scales. Any slopes are in the
// log length scale.
Array simple_matern(double nu, const Array& distances, Array* slopes);

// The Matern correlation at a distance measured in length scales.
MaternValue matern(double nu, double distance, const BesselK& bessel);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_KERNELS_MATERN_H_
