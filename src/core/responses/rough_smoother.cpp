#include "responses/rough_smoother.h"

#include <algorithm>

#include "linalg/wide_lanes.h"

namespace funclearn {
namespace {

// Neighbours further than so many SDs have no weight.
constexpr double kReach = 6;
// The normal density there, relative to its top, and rounded up. It is taken
// off every weight, so a lane's result does not depend on the widest lane's.
constexpr float kDensityAtReach = 1.6e-8F;

}  // namespace

// Fills in the weights, for which single precision is enough.
struct RoughSmoother::Weighing {
  RoughSmoother& smoother;
  const VectorView& x;
  const Lanes per_sds;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    for (Index row = 0; row < x.size(); ++row) weigh<AnyLanes>(row);
  }

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void weigh(Index row) const {
    const Index size = smoother.bands_[row].size;
    const double* const neighbours = x.data() + smoother.bands_[row].first;
    const double here = x[row];
    Lanes* const bells = smoother.bells_.data();
    const AnyLanes per_sd = AnyLanes::read(per_sds.floats.data());
    AnyLanes sum = 0;
    AnyLanes offsets = 0;
    AnyLanes squares = 0;
    for (Index k = 0; k < size; ++k) {
      const AnyLanes offset = per_sd * (neighbours[k] - here);
      const AnyLanes power = square(offset) * (-kLog2OfE / 2);
      const AnyLanes bell = larger(quick_exp2(power) - kDensityAtReach, 0);
      bell.write(bells[k].floats.data());
      sum = sum + bell;
      offsets = offsets + bell * offset;
      squares = squares + bell * square(offset);
    }

    const AnyLanes per_sum = 1 / sum;
    const AnyLanes centre = offsets * per_sum;
    const AnyLanes spread = squares * per_sum - square(centre);
    const AnyLanes tilt = centre / (spread + 1e-12);
    double* const weights = smoother.weights_.cell(row);
    for (Index k = 0; k < size; ++k) {
      const AnyLanes offset = per_sd * (neighbours[k] - here);
      const AnyLanes share = AnyLanes::read(bells[k].floats.data()) * per_sum;
      const AnyLanes weight = share * (1 - (offset - centre) * tilt);
      DoublesLike<AnyLanes>(weight).write(weights + k * kLanes);
    }
  }
};

void RoughSmoother::fit(const VectorView& x, const PerLane& sds) {
  const Index size = x.size();
  const double reach = kReach * sds.maxCoeff();
  bands_.resize(size);
  Index first = 0;
  Index end = 0;
  Index widest = 0;
  for (Index row = 0; row < size; ++row) {
    while (x[row] - x[first] > reach) ++first;
    while (end < size && x[end] - x[row] <= reach) ++end;
    bands_[row] = {first, end - first};
    widest = std::max(widest, end - first);
  }
  weights_.resize(size, widest);
  bells_.resize(widest);
  // No neighbour has weight at such a small SD, so an SD of 0 needs no more.
  const double most_per_sd = 1e6 / (x[size - 1] - x[0] + 1e-20);
  in_widest_lanes(Weighing{*this, x, Lanes(sds.inverse().min(most_per_sd))});
}

}  // namespace funclearn
