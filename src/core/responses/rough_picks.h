#ifndef FUNCLEARN_CORE_RESPONSES_ROUGH_PICKS_H_
#define FUNCLEARN_CORE_RESPONSES_ROUGH_PICKS_H_

#include <vector>

#include "responses/picks.h"

namespace funclearn {

// The log-likelihood of picks in single precision, which a chain asks for
// millions of times.
//
// Most habits take only the values 0 and 1, so a pick's candidates fall into a
// few `kinds`. Where the lanes differ only in those habits and in the lapse
// rate, each kind's candidates are summed once, and the sums are kept.
class RoughPicks {
 public:
  // What is believed in the `offers` must count from what was `picked`.
  RoughPicks(const Offers& offers, const Indices& picked);

  // NaN where single precision will not do.
  PerLane totals(const Batch& parameters);

 private:
  // The weights of the rows of `values_`.
  static Batch smooth_weights(const Batch& parameters);
  void sum_kinds(const Eigen::ArrayXf& weights);
  // `odds_of(kind, habits)` gives a kind's odds, from what its habits add to
  // their log.
  template <typename Odds>
  PerLane totals_from(const Batch& parameters, const Odds& odds_of) const;

  std::shared_ptr<const Situations> situations_;
  // A column for each open candidate, kind after kind. It has the pull, the
  // mean, the SD and then each feature, all less those of what was picked.
  Eigen::ArrayXXf values_;
  std::vector<int> candidates_of_kinds_{0};  // as Starts are
  std::vector<int> kinds_of_picks_{0};
  // Of each kind and each pick: a bit for each habit that it has.
  std::vector<std::uint8_t> habits_of_kinds_;
  std::vector<std::uint8_t> habits_of_picked_;
  // The log of each kind's summed odds, under the weights that were last used.
  Eigen::ArrayXf log_sums_;
  Eigen::ArrayXf summed_weights_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ROUGH_PICKS_H_
