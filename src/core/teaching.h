#ifndef FUNCLEARN_CORE_TEACHING_H_
#define FUNCLEARN_CORE_TEACHING_H_

#include <vector>

#include "gaussian.h"

namespace funclearn {

// log E[exp(-MSE)] for a belief at the targets.
double log_expected_utility(const Moments& belief, const VectorView& truth);

// A Gaussian process over the candidates, with truth - mean in place of its
// mean.
struct CandidateProcess {
  Vector error;
  Matrix covariance;
};

// The utility is proportional to the density of the truth at the M targets
// under noise of variance M / 2. By Bayes' rule, teaching a point then
// multiplies it by the ratio of the point's density under two processes:
// `informed`, which has made that observation, and `plain`, which has not.
struct Lookahead {
  CandidateProcess plain;
  CandidateProcess informed;
  double noise_variance;
  double log_utility;
};

// `belief` and `truth` cover the points that the two index lists refer to.
Lookahead make_lookahead(const Moments& belief, const VectorView& truth,
                         const std::vector<Index>& targets,
                         const std::vector<Index>& candidates,
                         double noise_variance);

// The log utility of teaching the chosen candidates and then each candidate.
Vector next_log_utilities(const Lookahead& lookahead,
                          const std::vector<Index>& chosen);

// The sets of `size` candidates, or with `repeats` the multisets.
class SetSpace {
 public:
  SetSpace(Index candidates, Index size, bool repeats);

  Index size() const { return size_; }
  bool repeats() const { return repeats_; }
  double count() const;
  // Numbers the sets from 0. Members ascend.
  Index rank(const std::vector<Index>& members) const;
  std::vector<Index> members(Index rank) const;

 private:
  Index candidates_;
  Index size_;
  bool repeats_;
};

// Of sets that tie, the first in dictionary order.
std::vector<Index> best_set(const Lookahead& lookahead, const SetSpace& space,
                            const Interrupt& interrupt);
// In order of rank.
Vector all_log_utilities(const Lookahead& lookahead, const SetSpace& space,
                         const Interrupt& interrupt);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TEACHING_H_
