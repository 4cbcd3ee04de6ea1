#ifndef FUNCLEARN_CORE_RESPONSES_PREDICTIONS_H_
#define FUNCLEARN_CORE_RESPONSES_PREDICTIONS_H_

#include <vector>

#include "responses/likelihood.h"
#include "responses/runs.h"

namespace funclearn {

// The belief at each asked row, after the feedback of the rows before it.
Marginals believed_answers(const Vector& setting, const Run& run);

// How far each asked row lies from the nearest feedback before it, as a share
// of the run's range of x. It is 0 before any.
Vector gaps_to_feedback(const Run& run);

struct Prediction {
  Turn turn;
  double answer;
  double wild_range;  // over which a wild answer is uniform
};

// An answer is wild with the chance `lapse`. Otherwise it is normal around the
// belief's mean, with the variance
//   (share * the belief's SD)^2 + error_sd^2 + (error_growth * gap)^2.
// The parameters come in the order share, error_sd, error_growth and lapse.
LikelihoodPtr prediction_likelihood(std::vector<Run> runs,
                                    std::vector<Prediction> predictions);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_PREDICTIONS_H_
