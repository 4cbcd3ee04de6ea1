#ifndef FUNCLEARN_CORE_RESPONSES_DRAWINGS_H_
#define FUNCLEARN_CORE_RESPONSES_DRAWINGS_H_

#include <vector>

#include "learners/learner.h"
#include "responses/hand.h"
#include "responses/likelihood.h"

namespace funclearn {

struct Prompt {
  LearnerPtr learner;
  Points points;
};

struct Drawing {
  Index prompt;
  Points points;  // ascending
  Starts bins;
  Picture picture;
};

// The density of each drawing's bin means, under the hand of hand.h.
LikelihoodPtr drawing_likelihood(std::vector<Prompt> prompts,
                                 std::vector<Drawing> drawings);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_DRAWINGS_H_
