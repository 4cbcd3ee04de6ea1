#ifndef FUNCLEARN_CORE_LEARNERS_ASSOCIATIVE_H_
#define FUNCLEARN_CORE_LEARNERS_ASSOCIATIVE_H_

#include "learners/learner.h"

namespace funclearn {

// ALM and EXAM (DeLosh, Busemeyer and McDaniel, 1997). What is NaN here follows
// from the range of the points that are learned.
struct Association {
  bool extrapolates;  // EXAM's rule for answering, and otherwise ALM's
  double width;       // the SD of an input node's activation
  double rate;        // the share of an error that one step corrects
  double lowest;      // of the heights that the output nodes are laid out for
  double highest;
  // From 0 to 1: how far a first guess makes up for what is not yet learned.
  double first_guess = 1;
};

// A setting's values number `width_slot` and `rate_slot` replace those two,
// unless a slot is negative.
LearnerPtr associative_learner(Association association, Index width_slot,
                               Index rate_slot);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_ASSOCIATIVE_H_
