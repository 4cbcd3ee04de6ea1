#ifndef FUNCLEARN_CORE_LEARNERS_GP_LEARNER_H_
#define FUNCLEARN_CORE_LEARNERS_GP_LEARNER_H_

#include "learners/learner.h"

namespace funclearn {

// A setting's k-th value replaces the prior's value number slots[k], counting
// the kernel's parameters, then the noise SD, then the mean. A negative slot
// marks a value that is someone else's.
LearnerPtr gp_learner(GpPrior prior, Indices slots, Interrupt interrupt);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_GP_LEARNER_H_
