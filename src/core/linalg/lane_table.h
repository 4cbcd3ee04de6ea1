#ifndef FUNCLEARN_CORE_LINALG_LANE_TABLE_H_
#define FUNCLEARN_CORE_LINALG_LANE_TABLE_H_

#include <algorithm>
#include <array>
#include <memory>

#include "linalg/double_lanes.h"

// Matrices of DoubleLanes, and the sums of products that their algebra needs.

namespace funclearn {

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

// A row of factors is either cells of a LaneTable, or plain numbers that serve
// every lane.
struct CellRow {
  template <typename AnyDoubles>
  EIGEN_ALWAYS_INLINE AnyDoubles at(Index k) const {
    return AnyDoubles::read(cells + k * kLanes);
  }

  const double* cells;
};

struct NumberRow {
  template <typename AnyDoubles>
  EIGEN_ALWAYS_INLINE AnyDoubles at(Index k) const {
    return numbers[k];
  }

  const double* numbers;
};

// Each step of a sum waits for the one before. So sums that share a factor are
// made together, in a `team` that is large enough to keep the processor busy.
inline constexpr Index kTeamSize = 4;
template <typename Member>
using Team = std::array<Member, kTeamSize>;

// The numbers from `first` on. The last before the `end` fills any gaps.
inline Team<Index> team_from(Index first, Index end) {
  const Index last = end - 1;
  return {first, std::min(first + 1, last), std::min(first + 2, last),
          std::min(first + 3, last)};
}

// Its sums stay in registers only if each loop over a team is unrolled.
#define FUNCLEARN_UNROLLED _Pragma("GCC unroll 4")

// For each of the `rows`, the sum of its products with `count` `shared`
// factors, once so many of its own have been `skipped`.
template <typename AnyDoubles, typename Row, std::size_t kRows>
EIGEN_ALWAYS_INLINE std::array<AnyDoubles, kRows> sum_products(
    CellRow shared, Index count, const std::array<Row, kRows>& rows,
    Index skipped = 0) {
  std::array<AnyDoubles, kRows> sums;
  FUNCLEARN_UNROLLED
  for (AnyDoubles& sum : sums) sum = 0;
  for (Index k = 0; k < count; ++k) {
    const auto factor = shared.at<AnyDoubles>(k);
    FUNCLEARN_UNROLLED
    for (std::size_t i = 0; i < kRows; ++i) {
      sums[i] = sums[i] + factor * rows[i].template at<AnyDoubles>(skipped + k);
    }
  }
  return sums;
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_LANE_TABLE_H_
