#ifndef FUNCLEARN_CORE_TEACHING_LOOKAHEAD_H_
#define FUNCLEARN_CORE_TEACHING_LOOKAHEAD_H_

#include "linalg/gaussian.h"
#include "teaching/sets.h"

namespace funclearn {

// Rank-one updates need a noise SD of at least this share of the prior's.
inline constexpr double kLeastNoiseShare = 0.001;

// The variance that the utility adds at each target; see Lookahead.
inline double widening(Index targets, double unit) {
  return static_cast<double>(targets) * square(unit) / 2;
}

// log E[exp(-MSE / unit^2)] for a `belief` at the targets, whose heights are
// the `truth`.
double log_expected_utility(const Moments& belief, const VectorView& truth,
                            double unit);

// A Gaussian process over the candidates, with truth - mean in place of its
// mean.
struct CandidateProcess {
  Vector error;
  Matrix covariance;
};

// The utility is proportional to the density of the truth at the M targets
// under noise of variance M unit^2 / 2. By Bayes' rule, teaching a point then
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
                         const Indices& targets, const Indices& candidates,
                         double unit);

// The log utility of teaching the chosen candidates and then each candidate.
Vector next_log_utilities(const Lookahead& lookahead, const Indices& chosen);

// Of sets that tie, the first in dictionary order.
Indices best_set(const Lookahead& lookahead, const SetSpace& space);
// In order of rank.
Vector all_log_utilities(const Lookahead& lookahead, const SetSpace& space);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TEACHING_LOOKAHEAD_H_
