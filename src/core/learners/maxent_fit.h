#ifndef FUNCLEARN_CORE_LEARNERS_MAXENT_FIT_H_
#define FUNCLEARN_CORE_LEARNERS_MAXENT_FIT_H_

#include <vector>

#include "learners/grid_posterior.h"

namespace funclearn {

struct MaxEntFit {
  Autoregression forward;
  Autoregression backward;  // the same estimator, reading right to left
  double noise_sd = 0;      // of points that lie off the grid
  double log_likelihood = 0;
  bool converged = true;
  double most_bridge_rate = kInfinity;  // see maxent_predict.cpp
};

// The paper's fit on a complete, even grid. Elsewhere, maximum likelihood by
// expectation-maximisation, whose maximisation step is the paper's fit.
MaxEntFit fit_maxent(const GriddedSeries& series, Index window,
                     const ArEstimator& estimator);

// The most that the noise SD of points off the grid may be.
double noise_ceiling(const GriddedSeries& series);

// The Akaike weight of each of the ascending windows, by the small-sample AIC.
Vector window_chances(const GriddedSeries& series, const Indices& windows,
                      const ArEstimator& estimator);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_MAXENT_FIT_H_
