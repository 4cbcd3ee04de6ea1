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
  double span;  // of the place to draw
  // The size of its trial's picture, relative to the usual one's.
  double height;
  double width;
};

// From heights at x to those that a hand follows: local lines, weighted by a
// normal density of the given SD. A straight line stays as it is.
Matrix hand_smoother(const VectorView& x, double sd);

// The density of each drawing's bin means. They have the belief's mean and the
// covariance
//   share^2 belief + error_sd^2 Matern(error_smoothness, error_length) +
//   tremor,
// once the belief is smoothed over the share hand_smoothing of the drawing's
// span. The parameters come in the order share, hand_smoothing, error_sd,
// error_length, error_smoothness, tremor_sd and error_scaling. The errors'
// sizes go with the picture's to the power of the last.
LikelihoodPtr drawing_likelihood(std::vector<Prompt> prompts,
                                 std::vector<Drawing> drawings);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_DRAWINGS_H_
