#ifndef FUNCLEARN_CORE_CHOICE_FIT_H_
#define FUNCLEARN_CORE_CHOICE_FIT_H_

#include <vector>

#include "softmax.h"

namespace funclearn {

// The options that one person chose.
using Choices = std::vector<Index>;

struct ChoiceFit {
  Index setting = 0;  // the first column of scores that reaches the maximum
  double gamma = 0;
  double lapse = 0;
  double log_likelihood = -kInfinity;
  bool identified = true;  // no other column reaches it
};

// Each person's global maximum over gamma in [0, Inf] and the columns of
// `scores`, which are a learner's settings. With `lapse`, also over a lapse
// rate. A person's result does not depend on who else is fitted.
std::vector<ChoiceFit> fit_choices(const MatrixView& scores,
                                   const TrialStarts& starts,
                                   const std::vector<Choices>& people,
                                   bool lapse, const Interrupt& interrupt);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_CHOICE_FIT_H_
