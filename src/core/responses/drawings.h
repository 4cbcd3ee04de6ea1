#ifndef FUNCLEARN_CORE_RESPONSES_DRAWINGS_H_
#define FUNCLEARN_CORE_RESPONSES_DRAWINGS_H_

#include <vector>

#include "learners/learner.h"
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
  // The size of its trial's picture, relative to the usual one's.
  double height;
  double width;
};

// The density of each drawing's bin means. Around the belief's mean, they have
// the covariance
//   share^2 belief + error_sd^2 Matern(error_smoothness, error_length) +
//   tremor.
// The parameters come in the order share, error_sd, error_length,
// error_smoothness, tremor_sd and error_scaling. The hand's sizes go with the
// picture's to the power of the last.
LikelihoodPtr drawing_likelihood(std::vector<Prompt> prompts,
                                 std::vector<Drawing> drawings,
                                 Interrupt interrupt);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_DRAWINGS_H_
