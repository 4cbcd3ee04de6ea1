#ifndef FUNCLEARN_CORE_LINALG_DOUBLE_LANES_H_
#define FUNCLEARN_CORE_LINALG_DOUBLE_LANES_H_

#include "linalg/lanes.h"

namespace funclearn {

// A number of double precision in each lane, for sums that lose more digits
// than Lanes have.
class DoubleLanes {
 public:
  DoubleLanes() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  EIGEN_ALWAYS_INLINE DoubleLanes(double value)
      : doubles(PerLane::Constant(value)) {}
  EIGEN_ALWAYS_INLINE explicit DoubleLanes(const Lanes& lanes)
      : doubles(lanes.doubles()) {}
  template <typename Expression>
  EIGEN_ALWAYS_INLINE explicit DoubleLanes(
      const Eigen::ArrayBase<Expression>& values)
      : doubles(values) {}

  EIGEN_ALWAYS_INLINE static DoubleLanes read(const double* eight) {
    return DoubleLanes(PerLane::Map(eight));
  }
  EIGEN_ALWAYS_INLINE void write(double* eight) const {
    PerLane::Map(eight) = doubles;
  }

  PerLane doubles;
};

EIGEN_ALWAYS_INLINE DoubleLanes operator+(const DoubleLanes& a,
                                          const DoubleLanes& b) {
  return DoubleLanes(a.doubles + b.doubles);
}
EIGEN_ALWAYS_INLINE DoubleLanes operator-(const DoubleLanes& a,
                                          const DoubleLanes& b) {
  return DoubleLanes(a.doubles - b.doubles);
}
EIGEN_ALWAYS_INLINE DoubleLanes operator*(const DoubleLanes& a,
                                          const DoubleLanes& b) {
  return DoubleLanes(a.doubles * b.doubles);
}
EIGEN_ALWAYS_INLINE DoubleLanes operator/(const DoubleLanes& a,
                                          const DoubleLanes& b) {
  return DoubleLanes(a.doubles / b.doubles);
}
EIGEN_ALWAYS_INLINE DoubleLanes square(const DoubleLanes& a) { return a * a; }
EIGEN_ALWAYS_INLINE DoubleLanes larger(const DoubleLanes& a,
                                       const DoubleLanes& b) {
  return DoubleLanes(a.doubles.max(b.doubles));
}
EIGEN_ALWAYS_INLINE DoubleLanes smaller(const DoubleLanes& a,
                                        const DoubleLanes& b) {
  return DoubleLanes(a.doubles.min(b.doubles));
}
EIGEN_ALWAYS_INLINE DoubleLanes inverse_root(const DoubleLanes& a) {
  return DoubleLanes(a.doubles.sqrt().inverse());
}

inline constexpr std::uint64_t kDoubleMantissaBits = 52;

EIGEN_ALWAYS_INLINE DoubleLanes lowest_bits_as_exponent(DoubleLanes a) {
  std::array<std::uint64_t, kLanes> bits{};
  std::memcpy(bits.data(), a.doubles.data(), sizeof bits);
  for (std::uint64_t& each : bits) each <<= kDoubleMantissaBits;
  std::memcpy(a.doubles.data(), bits.data(), sizeof bits);
  return a;
}

// exp(x) to thirteen digits, for x between -700 and 700. It splits x as
// quick_exp2() does, and sums the series for the rest.
template <typename AnyDoubles>
EIGEN_ALWAYS_INLINE AnyDoubles fine_exp(const AnyDoubles& x) {
  constexpr double kRounder = 0x1.8p52 + 1023;
  const AnyDoubles rounded = x * kLog2OfE + kRounder;
  const AnyDoubles rest = x - (rounded - kRounder) * (1 / kLog2OfE);
  // Summing the terms in pairs lets the processor work on several at once.
  const AnyDoubles squared = rest * rest;
  AnyDoubles sum = 1.0 / 3628800 + rest * (1.0 / 39916800);
  sum = sum * squared + (1.0 / 40320 + rest * (1.0 / 362880));
  sum = sum * squared + (1.0 / 720 + rest * (1.0 / 5040));
  sum = sum * squared + (1.0 / 24 + rest * (1.0 / 120));
  sum = sum * squared + (1.0 / 2 + rest * (1.0 / 6));
  sum = sum * squared + (1 + rest);
  return lowest_bits_as_exponent(rounded) * sum;
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_DOUBLE_LANES_H_
