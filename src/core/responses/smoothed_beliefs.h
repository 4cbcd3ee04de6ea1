#ifndef FUNCLEARN_CORE_RESPONSES_SMOOTHED_BELIEFS_H_
#define FUNCLEARN_CORE_RESPONSES_SMOOTHED_BELIEFS_H_

#include <cmath>
#include <vector>

#include "responses/drawing_bins.h"
#include "responses/rough_smoother.h"

namespace funclearn {

// Smoothing is half of a drawing's work, and most of a chain's moves leave the
// hand's smoothing as it was. So the latest that all lanes shared is kept.
struct SmoothingMemory {
  double smoothing = std::nan("");
  std::vector<std::vector<double>> tables;  // of each belief in turn
};

// One person's beliefs, as the hand in each lane smooths them.
//
// A belief's table is one column of cells. For each bin in turn, it has the
// centre's height above the picture's level, the departure from that centre,
// and the covariances with each bin up to this one.
class SmoothedBeliefs {
 public:
  static constexpr Index kMeans = 2;  // cells before a bin's covariances
  // The first cell of a bin.
  static Index start_of(Index bin) {
    return bin * kMeans + bin * (bin + 1) / 2;
  }

  // The `memory` must outlive it.
  SmoothedBeliefs(const PerLane& smoothings, SmoothingMemory& memory);

  // The table of one `component` of a belief, until the next is asked for. With
  // one memory, they must always be asked for in the same order.
  const LaneTable& next(const Bins& bins, const BinMoments& component);

 private:
  void work_out(const Bins& bins, const BinMoments& component);

  PerLane smoothings_;
  bool are_shared_;
  SmoothingMemory& memory_;
  Index count_ = 0;               // of the tables so far
  const Bins* fitted_ = nullptr;  // those that the smoother suits
  RoughSmoother smoother_;
  Vector centred_;
  LaneTable half_;
  LaneTable table_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_SMOOTHED_BELIEFS_H_
