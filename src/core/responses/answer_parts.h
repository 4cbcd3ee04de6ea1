#ifndef FUNCLEARN_CORE_RESPONSES_ANSWER_PARTS_H_
#define FUNCLEARN_CORE_RESPONSES_ANSWER_PARTS_H_

#include <vector>

#include "linalg/lane_table.h"
#include "responses/answers.h"

// An answer that is not wild is either usual or slipped; see answer_noise.h.
// Each of those two `parts` of its likelihood is a sum over the peaks of its
// belief. They are worked out for a `group` of answers, each in a lane.

namespace funclearn {

// An answer that is to be explained.
struct FittedAnswer {
  const Peak* first_peak;
  const Peak* end_peak;
  double side;      // see Scale::side()
  double log_wild;  // see log_wild()
};

// The part's likelihood is exp(exponent) * factor, which cannot underflow. Its
// derivatives lack that exponential too. They are in the mean and the variance
// of all the peaks at once, and in what `share` does directly to each.
struct AnswerPart {
  PerLane exponent;
  PerLane factor;
  PerLane by_mean;
  PerLane by_variance;
  PerLane by_share;
};

struct AnswerParts {
  AnswerPart usual;
  AnswerPart slipped;
};

// One Peak of each answer in a group.
struct LanePeak {
  PerLane weight;
  PerLane centre;
  PerLane departure;
  PerLane variance;
};

class AnswerGroup {
 public:
  // Of the `answers` from the `first` on. The last of them fills any spare
  // lanes. Their peaks must outlive the group.
  AnswerGroup(const std::vector<FittedAnswer>& answers, Index first);

  // `misses` are what the habits expect, less the answers. `room` is for its
  // own use, and saves allocations.
  AnswerParts parts(const Expected<PerLane>& misses, double share,
                    LaneTable& room) const;
  const PerLane& log_wilds() const { return log_wilds_; }
  Index footprint() const { return kLanes * (5 + 4 * size_of(peaks_)); }

 private:
  std::array<FittedAnswer, kLanes> answers_{};
  PerLane log_wilds_;
  // An answer with fewer peaks than the others repeats its last, with no
  // weight.
  std::vector<LanePeak> peaks_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWER_PARTS_H_
