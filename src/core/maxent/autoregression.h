#ifndef FUNCLEARN_CORE_MAXENT_AUTOREGRESSION_H_
#define FUNCLEARN_CORE_MAXENT_AUTOREGRESSION_H_

#include <vector>

#include "types.h"

namespace funclearn {

// Its window is the number of its weights.
// y[t] = intercept + sum(weights[k] * y[t - 1 - k]) + N(0, sigma^2)
struct Autoregression {
  Vector weights;
  double intercept = 0;
  double sigma = 0;
};

enum class ArMethod { kLeastSquares, kBurg };

struct ArEstimator {
  ArMethod method;
  bool intercept;  // whether to fit a constant term
};

// The least SD that counts for a series. Exact lines and sines leave residuals
// that are only rounding error.
double sd_floor(const VectorView& y, bool intercept);

// One fit of the series `y` for each window. The windows ascend, and each is
// below y.size() / 2.
std::vector<Autoregression> fit_autoregressions(
    const VectorView& y, const std::vector<Index>& windows,
    const ArEstimator& estimator);

// A draw from the posterior of the regression of `y` on a `window` of its past,
// with flat priors.
Autoregression draw_autoregression(const VectorView& y, Index window,
                                   bool intercept, const Random& random);

// Least squares in expectation, where the series is uncertain around its
// `mean`: `scatter` is the covariance of window + 1 neighbours, summed along
// the series.
Autoregression fit_uncertain_series(const Vector& mean, const Matrix& scatter,
                                    bool intercept);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MAXENT_AUTOREGRESSION_H_
