#ifndef FUNCLEARN_CORE_GP_COMPOSITIONAL_H_
#define FUNCLEARN_CORE_GP_COMPOSITIONAL_H_

#include "gp/chooser.h"

namespace funclearn {

// A learner who finds a kernel's structure in each prompt: a sum of products of
// at most `most_parts` basic kernels, whose types are among the `parts`.
//
// It starts from the best single part, unless a constant and noise do as well.
// At each step it tries adding a part to the sum and multiplying each term by
// one. It keeps the step of lowest BIC, and stops when none lowers it.
LearnerPtr compositional_learner(Names parts, Index most_parts);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_COMPOSITIONAL_H_
