#ifndef FUNCLEARN_CORE_DRAWING_LIKELIHOOD_H_
#define FUNCLEARN_CORE_DRAWING_LIKELIHOOD_H_

#include <vector>

#include "gaussian.h"

namespace funclearn {

// Bin b holds the points from starts[b] to just before starts[b + 1].
using BinStarts = std::vector<Index>;

// A drawing's bin means less a belief's, and the belief's covariance of them.
struct BinnedResiduals {
  Vector residuals;
  Matrix covariance;
};

BinnedResiduals bin_residuals(const Moments& belief, const VectorView& y,
                              const BinStarts& starts);

// The hand's error has covariance sd^2 exp(-distance / length).
struct DrawingError {
  double sd;
  double length;
};

// The log density of the bin means. `x` ascends.
double drawing_log_likelihood(const VectorView& residuals,
                              const MatrixView& covariance, const VectorView& x,
                              const BinStarts& starts,
                              const DrawingError& error);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_DRAWING_LIKELIHOOD_H_
