#ifndef FUNCLEARN_CORE_GAMMA_SEARCH_H_
#define FUNCLEARN_CORE_GAMMA_SEARCH_H_

#include <vector>

#include "softmax.h"

namespace funclearn {

struct GammaFit {
  double gamma;
  double lapse;
  double log_likelihood;
};

// A deficit is how far an option's score falls below its trial's best. For one
// list of trials, the log-likelihood is -gamma * total - A(gamma), where
// `total` sums the chosen options' deficits and A is the same for everyone.
class GammaSearch {
 public:
  GammaSearch(const VectorView& deficits, const TrialStarts& starts,
              const std::vector<Index>& trials);

  // No less than maximise(total).log_likelihood, and far cheaper. The maximum
  // is convex in `total`, so it lies below the chord between solved totals.
  double upper_bound(double total) const;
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

  std::vector<double> deficits_;  // of all but one best option of each trial
  std::vector<std::size_t> ends_;
  Normaliser at_chance_{};
  std::vector<Solved> solved_;  // ascending, from gamma = Inf to gamma = 0
};

// The maximum over gamma and a lapse rate for one person. It is not concave, so
// gamma is scanned over the whole range of the deficits.
GammaFit fit_with_lapse(const VectorView& deficits, const TrialStarts& starts,
                        const std::vector<Index>& trials,
                        const std::vector<Index>& chosen);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GAMMA_SEARCH_H_
