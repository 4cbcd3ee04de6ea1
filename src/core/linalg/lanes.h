#ifndef FUNCLEARN_CORE_LINALG_LANES_H_
#define FUNCLEARN_CORE_LINALG_LANES_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "types.h"

// A processor does the same arithmetic on several numbers in the time that it
// takes for one. So a chain tries several values of the parameters at once,
// each in a `lane` of its own.

namespace funclearn {

inline constexpr Index kLanes = 8;

using PerLane = Eigen::Array<double, kLanes, 1>;
using LaneFlags = Eigen::Array<bool, kLanes, 1>;
// A row for each lane, and a column for each parameter.
using Batch = Eigen::Array<double, kLanes, Eigen::Dynamic>;

inline LaneFlags first_lanes(Index count) {
  LaneFlags flags;
  for (Index lane = 0; lane < kLanes; ++lane) flags[lane] = lane < count;
  return flags;
}

// The same values in every lane.
inline Batch in_all_lanes(const VectorView& values) {
  Batch batch(kLanes, values.size());
  for (Index k = 0; k < values.size(); ++k) batch.col(k) = values[k];
  return batch;
}

// A number of single precision in each lane. It behaves like a double, so one
// template can state a formula for both.
class Lanes {
 public:
  using Floats = Eigen::Array<float, kLanes, 1>;

  // NOLINTNEXTLINE(google-explicit-constructor)
  Lanes(double value = 0)
      : floats(Floats::Constant(static_cast<float>(value))) {}
  template <typename Expression>
  explicit Lanes(const Eigen::ArrayBase<Expression>& values)
      : floats(values.template cast<float>()) {}

  static Lanes read(const float* eight) { return Lanes(Floats::Map(eight)); }
  void write(float* eight) const { Floats::Map(eight) = floats; }
  PerLane doubles() const { return floats.cast<double>(); }

  Floats floats;
};

EIGEN_ALWAYS_INLINE Lanes operator+(const Lanes& a, const Lanes& b) {
  return Lanes(a.floats + b.floats);
}
EIGEN_ALWAYS_INLINE Lanes operator-(const Lanes& a, const Lanes& b) {
  return Lanes(a.floats - b.floats);
}
EIGEN_ALWAYS_INLINE Lanes operator*(const Lanes& a, const Lanes& b) {
  return Lanes(a.floats * b.floats);
}
EIGEN_ALWAYS_INLINE Lanes operator/(const Lanes& a, const Lanes& b) {
  return Lanes(a.floats / b.floats);
}
EIGEN_ALWAYS_INLINE Lanes square(const Lanes& a) { return a * a; }
EIGEN_ALWAYS_INLINE Lanes inverse_root(const Lanes& a) {
  return Lanes(a.floats.sqrt().inverse());
}

inline double larger(double a, double b) { return std::max(a, b); }
inline double smaller(double a, double b) { return std::min(a, b); }
EIGEN_ALWAYS_INLINE Lanes larger(const Lanes& a, const Lanes& b) {
  return Lanes(a.floats.max(b.floats));
}
EIGEN_ALWAYS_INLINE Lanes smaller(const Lanes& a, const Lanes& b) {
  return Lanes(a.floats.min(b.floats));
}

inline bool is_ever_positive(double a) { return a > 0; }
inline bool is_ever_positive(const Lanes& a) { return a.floats.maxCoeff() > 0; }

// A float has a sign, then an exponent, and then the bits of its mantissa.
using FloatBits = std::array<std::uint32_t, kLanes>;
inline constexpr std::uint32_t kMantissaBits = 23;
inline constexpr std::uint32_t kExponentBias = 127;

EIGEN_ALWAYS_INLINE FloatBits bits_of(const Lanes::Floats& floats) {
  FloatBits bits{};
  std::memcpy(bits.data(), floats.data(), sizeof bits);
  return bits;
}

EIGEN_ALWAYS_INLINE Lanes::Floats floats_of(const FloatBits& bits) {
  Lanes::Floats floats;
  std::memcpy(floats.data(), bits.data(), sizeof bits);
  return floats;
}

inline constexpr double kLog2OfE = 1.44269504088896340736;
// Powers of 2 beyond this are cut off, so that sums of them stay floats.
inline constexpr float kFarthestPower = 110;

EIGEN_ALWAYS_INLINE Lanes lowest_bits_as_exponent(const Lanes& a) {
  FloatBits bits = bits_of(a.floats);
  for (std::uint32_t& each : bits) each <<= kMantissaBits;
  return Lanes(floats_of(bits));
}

// 2^x to five digits, in half the time of Eigen's exp(). The whole part of x
// becomes a float's exponent, and the rest goes through a polynomial.
template <typename AnyLanes>
EIGEN_ALWAYS_INLINE AnyLanes quick_exp2(const AnyLanes& x) {
  // Adding this rounds to a whole number, whose lowest bits are the exponent.
  constexpr float kRounder = 0x1.8p23F + kExponentBias;
  const AnyLanes power = smaller(larger(x, -kFarthestPower), kFarthestPower);
  const AnyLanes rounded = power + kRounder;
  const AnyLanes rest = power - (rounded - kRounder);
  const AnyLanes tail = 0.2402474F + rest * (0.0559179F + rest * 0.0095701F);
  return lowest_bits_as_exponent(rounded) *
         (0.9999993F + rest * (0.6931218F + rest * tail));
}

// The sum of the logs of some chances or densities, in each lane. It keeps
// their product as a fraction and a power of 2, so that it needs only one log.
class LogProduct {
 public:
  EIGEN_ALWAYS_INLINE void multiply(const Lanes& factor) {
    constexpr std::uint32_t kBitsOfOne = kExponentBias << kMantissaBits;
    constexpr std::uint32_t kMantissa = (1U << kMantissaBits) - 1;
    least_ = smaller(least_, factor);
    sum_ = sum_ + factor;
    FloatBits bits = bits_of(fraction_ * factor.floats);
    for (Index lane = 0; lane < kLanes; ++lane) {
      powers_[lane] += (bits[lane] >> kMantissaBits) - kExponentBias;
      bits[lane] = (bits[lane] & kMantissa) | kBitsOfOne;
    }
    fraction_ = floats_of(bits);
  }

  // NaN where a factor was not finite, or was not above the `least_trusted` and
  // so may owe much to what quick_exp2() cuts off.
  PerLane logs(const Lanes& least_trusted = 1e-28) const {
    const Lanes::Floats fraction_logs = fraction_.log();
    PerLane logs = fraction_logs.cast<double>();
    for (Index lane = 0; lane < kLanes; ++lane) {
      logs[lane] += static_cast<std::int32_t>(powers_[lane]) / kLog2OfE;
      const bool is_trusted =
          least_.floats[lane] > least_trusted.floats[lane] &&
          sum_.floats[lane] < 1e37F;
      if (!is_trusted) logs[lane] = std::nan("");
    }
    return logs;
  }

 private:
  Lanes::Floats fraction_ = Lanes::Floats::Ones();
  FloatBits powers_{};  // which wrap around below 0
  Lanes least_ = kInfinity;
  Lanes sum_ = 0;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_LANES_H_
