#ifndef FUNCLEARN_CORE_MAXENT_FIT_H_
#define FUNCLEARN_CORE_MAXENT_FIT_H_

#include <vector>

#include "grid_posterior.h"

namespace funclearn {

struct MaxEntFit {
  Autoregression forward;
  Autoregression backward;  // the same estimator, reading right to left
  double noise_sd = 0;      // of points that lie off the grid
  double log_likelihood = 0;
  bool converged = true;
};

// The paper's fit on a complete, even grid. Elsewhere, maximum likelihood by
// expectation-maximisation, whose maximisation step is the paper's fit.
MaxEntFit fit_maxent(const GriddedSeries& series, Index window,
                     const ArEstimator& estimator, const Interrupt& interrupt);

// Of the ascending windows, the one with the lowest small-sample AIC.
Index choose_window(const GriddedSeries& series,
                    const std::vector<Index>& windows,
                    const ArEstimator& estimator, const Interrupt& interrupt);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MAXENT_FIT_H_
