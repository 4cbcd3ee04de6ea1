#ifndef FUNCLEARN_CORE_RESPONSES_ROUGH_SMOOTHER_H_
#define FUNCLEARN_CORE_RESPONSES_ROUGH_SMOOTHER_H_

#include "linalg/lane_table.h"

namespace funclearn {

// The local lines of the Smoother in hand.h, with an SD in each lane. A row
// keeps only its `band`, which is the neighbours that have any weight.
class RoughSmoother {
 public:
  // `x` must ascend.
  void fit(const VectorView& x, const PerLane& sds);

  // The number of the first x beyond the band of a `row`.
  Index end_of(Index row) const { return bands_[row].first + bands_[row].size; }

  // Smooths some `curves`, which have a value at every x, and returns their
  // values in one `row`. A curve is a CellRow or a NumberRow.
  template <typename AnyDoubles, typename Row, std::size_t kCurves>
  EIGEN_ALWAYS_INLINE std::array<AnyDoubles, kCurves> smooth(
      Index row, const std::array<Row, kCurves>& curves) const {
    const Band band = bands_[row];
    return sum_products<AnyDoubles>({weights_.cell(row)}, band.size, curves,
                                    band.first);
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
