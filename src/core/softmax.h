#ifndef FUNCLEARN_CORE_SOFTMAX_H_
#define FUNCLEARN_CORE_SOFTMAX_H_

#include <vector>

#include "types.h"

namespace funclearn {

// log softmax(gamma * scores). At gamma = Inf the best scores share everything.
Array log_softmax(const VectorView& scores, double gamma);

// log(exp(a) + exp(b))
double log_add(double a, double b);

// A log probability, mixed with a guess that has the chance `lapse`.
double with_lapse(double log_probability, double lapse, double log_guess);

// Options are numbered through all trials: those of trial t run from starts[t]
// to just before starts[t + 1].
using TrialStarts = std::vector<Index>;

// The log probability of choosing `option` among a trial's scores.
double choice_log_probability(const VectorView& scores, Index option,
                              double gamma, double lapse);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_SOFTMAX_H_
