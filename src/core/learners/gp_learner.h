#ifndef FUNCLEARN_CORE_LEARNERS_GP_LEARNER_H_
#define FUNCLEARN_CORE_LEARNERS_GP_LEARNER_H_

#include "learners/learner.h"

namespace funclearn {

// It keeps its last `memory` points. A setting's k-th value replaces value
// number slots[k], counting the kernel's parameters, and then the noise SD, the
// mean and the memory. A negative slot marks a value that is someone else's.
// A kernel's parameter is first multiplied by stretches[k], if there is one.
LearnerPtr gp_learner(GpPrior prior, double memory, Indices slots,
                      Vector stretches = {});

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_GP_LEARNER_H_
