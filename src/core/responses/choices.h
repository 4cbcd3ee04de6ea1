#ifndef FUNCLEARN_CORE_RESPONSES_CHOICES_H_
#define FUNCLEARN_CORE_RESPONSES_CHOICES_H_

#include <vector>

#include "learners/learner.h"
#include "responses/likelihood.h"

namespace funclearn {

// Options are numbered through all trials.
struct ChoiceDesign {
  Starts options_by_trial;
  std::vector<Vector> scored_settings;
  Matrix scores;  // a column for each of those
  // The scores of some trials' options under any other setting.
  std::function<Vector(const Vector& setting, const Indices& trials)> score;
};

// The parameters are gamma and the lapse rate.
LikelihoodPtr choice_likelihood(ChoiceDesign design, Indices chosen);

struct GammaScale {
  double lowest;  // that differs from guessing
  double
      typical;  // takes the favourite 70% of the way from chance to certainty
  double highest;  // that differs from certainty
};

// Gamma's scale follows that of the scores, which differs a thousandfold
// between learners.
GammaScale gamma_scale(const MatrixView& scores,
                       const Starts& options_by_trial);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_CHOICES_H_
