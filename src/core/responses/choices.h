#ifndef FUNCLEARN_CORE_RESPONSES_CHOICES_H_
#define FUNCLEARN_CORE_RESPONSES_CHOICES_H_

#include <array>
#include <vector>

#include "learners/learner.h"
#include "responses/likelihood.h"

namespace funclearn {

enum ChoiceParameter : Index { kGamma, kChoiceLapse, kChoiceParameterCount };
inline constexpr std::array<const char*, kChoiceParameterCount>
    kChoiceParameterNames{"gamma", "lapse"};

// Options are numbered through all trials.
struct ChoiceDesign {
  Starts options_by_trial;
  std::vector<Vector> scored_settings;
  Matrix scores;  // a column for each of those
  // The scores of some trials' options under any other setting.
  std::function<Vector(const Vector& setting, const Indices& trials)> score;
};

// `chosen` has the number of each response's option.
LikelihoodPtr choice_likelihood(ChoiceDesign design, Indices chosen);

struct GammaScale {
  double lowest;  // that differs from guessing
  // It takes the favourite 70% of the way from chance to certainty.
  double typical;
  double highest;  // that differs from certainty
};

// Gamma's scale follows that of the scores, which differs a thousandfold
// between learners. `scores` has a column for each setting.
GammaScale gamma_scale(const MatrixView& scores,
                       const Starts& options_by_trial);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_CHOICES_H_
