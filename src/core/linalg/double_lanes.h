#ifndef FUNCLEARN_CORE_LINALG_DOUBLE_LANES_H_
#define FUNCLEARN_CORE_LINALG_DOUBLE_LANES_H_

#include <memory>

#include "linalg/lanes.h"

namespace funclearn {

// A number of double precision in each lane, for sums that lose more digits
// than Lanes have.
class DoubleLanes {
 public:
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

// Room for a table whose cells each hold a double in every lane. Each cell lies
// within one line of the processor's cache, where Eigen's would straddle two.
class LaneTable {
 public:
  // What it held is lost.
  void resize(Index rows, Index columns) {
    constexpr std::size_t kCellBytes = kLanes * sizeof(double);
    columns_ = columns;
    const Index needed = (rows * columns + 1) * kLanes;
    if (needed <= room_.size()) return;
    room_.resize(needed);
    void* first = room_.data();
    std::size_t bytes = needed * sizeof(double);
    std::align(kCellBytes, kCellBytes, first, bytes);
    skipped_ = static_cast<double*>(first) - room_.data();
  }

  // The cells of a row follow each other.
  double* cell(Index row, Index column = 0) {
    return room_.data() + skipped_ + (row * columns_ + column) * kLanes;
  }
  const double* cell(Index row, Index column = 0) const {
    return room_.data() + skipped_ + (row * columns_ + column) * kLanes;
  }

 private:
  Array room_;
  Index skipped_ = 0;
  Index columns_ = 0;
};

// Two sums that share a factor. Loading a number takes as long as multiplying
// by it, so they cost little more than one.
template <typename AnyDoubles>
struct TwoSums {
  AnyDoubles first;
  AnyDoubles second;
};

// The number that is paired with another for such sums. An odd one out at the
// `end` is its own partner.
inline Index partner_of(Index number, Index end) {
  return std::min(number + 1, end - 1);
}

// A row of factors is either cells of a LaneTable, or plain numbers that serve
// every lane.
struct CellRow {
  template <typename AnyDoubles>
  EIGEN_ALWAYS_INLINE AnyDoubles at(Index k) const {
    return AnyDoubles::read(cells + k * kLanes);
  }
  CellRow from(Index k) const { return {cells + k * kLanes}; }

  const double* cells;
};

struct NumberRow {
  template <typename AnyDoubles>
  EIGEN_ALWAYS_INLINE AnyDoubles at(Index k) const {
    return numbers[k];
  }
  NumberRow from(Index k) const { return {numbers + k}; }

  const double* numbers;
};

// Sums the products of `count` `shared` factors with those of a `first` row,
// and with those of a `second`.
template <typename AnyDoubles, typename Row>
EIGEN_ALWAYS_INLINE TwoSums<AnyDoubles> sum_products(CellRow shared,
                                                     Index count, Row first,
                                                     Row second) {
  AnyDoubles with_first = 0;
  AnyDoubles with_second = 0;
  for (Index k = 0; k < count; ++k) {
    const AnyDoubles factor = shared.at<AnyDoubles>(k);
    with_first = with_first + factor * first.template at<AnyDoubles>(k);
    with_second = with_second + factor * second.template at<AnyDoubles>(k);
  }
  return {with_first, with_second};
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_DOUBLE_LANES_H_
