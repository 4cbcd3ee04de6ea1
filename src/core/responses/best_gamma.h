#ifndef FUNCLEARN_CORE_RESPONSES_BEST_GAMMA_H_
#define FUNCLEARN_CORE_RESPONSES_BEST_GAMMA_H_

#include <vector>

#include "responses/softmax.h"

namespace funclearn {

struct GammaFit {
  double gamma;
  double lapse;
  double log_likelihood;
};

// One person's choices under one setting. An option's deficit is how far its
// score falls below the best in its trial.
struct ChoicesMade {
  Vector deficits;  // of the options of each choice in turn
  Starts starts;    // of each choice's options among those
  Vector chosen;    // the deficit of each choice
  Indices places;   // where each of those stands among the deficits

  Index options(Index choice) const {
    return starts[choice + 1] - starts[choice];
  }
  Softmax softmax(Index choice, double gamma) const {
    return {deficits.data() + starts[choice], options(choice), gamma};
  }
};

// For one list of trials, the log-likelihood is -gamma * total - A(gamma),
// where `total` sums the chosen options' deficits and A is the same for
// everyone.
class GammaFitter {
 public:
  explicit GammaFitter(ChoicesMade choices);

  // No less than maximise(total).log_likelihood, and far cheaper. The maximum
  // is convex in `total`, so it lies below the chord between solved totals.
  double upper_bound(double total) const;
  // The best gamma for a person whose chosen deficits sum to this `total`.
  GammaFit maximise(double total);

 private:
  struct Normaliser {
    double value;
    double mean;  // of the total, under gamma
    double variance;
  };
  struct Solved {
    double total;
    double log_likelihood;
  };

  Normaliser normaliser(double gamma) const;
  std::vector<Solved>::const_iterator first_above(double total) const;

  ChoicesMade choices_;
  Normaliser at_chance_;
  std::vector<Solved> solved_;  // ascending, from gamma = Inf to gamma = 0
};

// The maximum over gamma and a lapse rate for one person. It is not concave, so
// gamma is scanned over the whole range of the deficits.
GammaFit fit_with_lapse(const ChoicesMade& choices);
// The maximum over the lapse rate alone.
GammaFit fit_lapse(const ChoicesMade& choices, double gamma);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_BEST_GAMMA_H_
