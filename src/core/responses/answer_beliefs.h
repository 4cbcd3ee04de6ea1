#ifndef FUNCLEARN_CORE_RESPONSES_ANSWER_BELIEFS_H_
#define FUNCLEARN_CORE_RESPONSES_ANSWER_BELIEFS_H_

#include <vector>

#include "responses/runs.h"

namespace funclearn {

// One component of the belief behind an answer; see learners/components.h.
struct Peak {
  double weight;
  double centre;     // counted from the mean of the whole belief
  double departure;  // of its own mean from its centre
  double variance;
};

// The belief at each asked row of a run, after the feedback of the rows before.
// Each of those rows is a `turn`.
class AnswerBeliefs {
 public:
  AnswerBeliefs(const Vector& setting, const Run& run);

  Marginals whole() const { return {mean, (doubt + switching).cwiseSqrt()}; }
  Index footprint() const { return 20 + 4 * mean.size() + 4 * size_of(peaks); }

  Vector mean;
  // A belief's variance is the sum of these two. `switching` is that between
  // its centres, and `doubt` that around them.
  Vector doubt;
  Vector switching;
  std::vector<Peak> peaks;
  Starts peaks_of_turns{0};

 private:
  bool has_run_away(double own_mean, double sd) const;
  // These add the next turn, or several.
  void add_gaussian(double own_mean, double sd);
  void add(const Marginals& beliefs);
  void add(const MarginalComponents& beliefs);

  double farthest_;  // where a belief that has run away is held
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWER_BELIEFS_H_
