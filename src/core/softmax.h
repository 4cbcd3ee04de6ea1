#ifndef FUNCLEARN_CORE_SOFTMAX_H_
#define FUNCLEARN_CORE_SOFTMAX_H_

#include <vector>

#include "types.h"

namespace funclearn {

// softmax(gamma * scores). At gamma = Inf the best scores share everything.
class Softmax {
 public:
  Softmax(const VectorView& scores, double gamma);
  double log_probability(double score) const {
    return log_weight(score) - log_total_;
  }

 private:
  double log_weight(double score) const {
    return score == best_score_ ? 0 : gamma_ * (score - best_score_);
  }

  double gamma_;
  double best_score_;
  double log_total_;
};

// log(exp(a) + exp(b))
double log_add(double a, double b);

// A log probability, mixed with a guess that has the chance `lapse`.
double with_lapse(double log_probability, double lapse, double log_guess);

// Options are numbered through all trials: those of trial t run from starts[t]
// to just before starts[t + 1].
using TrialStarts = std::vector<Index>;

std::vector<Index> trial_of_each_option(const TrialStarts& starts);

// The log probability of choosing `option` among a trial's scores.
double choice_log_probability(const VectorView& scores, Index option,
                              double gamma, double lapse);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_SOFTMAX_H_
