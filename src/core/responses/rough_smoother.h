#ifndef FUNCLEARN_CORE_RESPONSES_ROUGH_SMOOTHER_H_
#define FUNCLEARN_CORE_RESPONSES_ROUGH_SMOOTHER_H_

#include "linalg/double_lanes.h"

namespace funclearn {

// The local lines of the Smoother in hand.h, with an SD in each lane. A row
// keeps only its `band`, which is the neighbours that have any weight.
class RoughSmoother {
 public:
  // `x` must ascend.
  void fit(const VectorView& x, const PerLane& sds);

  // The number of the first x beyond the band of a `row`.
  Index end_of(Index row) const { return bands_[row].first + bands_[row].size; }

  // These two smooth a `first` and a `second` curve, which have a value at
  // every x, and return their values in one `row`. Heights are the same in
  // every lane, and cells are not.
  template <typename AnyDoubles>
  EIGEN_ALWAYS_INLINE TwoSums<AnyDoubles> of_heights(
      Index row, const double* first, const double* second) const {
    const Band band = bands_[row];
    return times_numbers<AnyDoubles>(weights_.cell(row), band.size,
                                     first + band.first, second + band.first);
  }
  template <typename AnyDoubles>
  EIGEN_ALWAYS_INLINE TwoSums<AnyDoubles> of_cells(Index row,
                                                   const double* first,
                                                   const double* second) const {
    const Band band = bands_[row];
    const Index skipped = band.first * kLanes;
    return times_cells<AnyDoubles>(weights_.cell(row), band.size,
                                   first + skipped, second + skipped);
  }

 private:
  struct Band {
    Index first;
    Index size;
  };
  struct Weighing;

  std::vector<Band> bands_;
  LaneTable weights_;         // of each row's band
  std::vector<Lanes> bells_;  // room for one row's normal densities
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ROUGH_SMOOTHER_H_
