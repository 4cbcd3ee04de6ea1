#include "drawing_likelihood.h"

#include <cmath>
#include <utility>

namespace funclearn {

BinnedResiduals bin_residuals(const Moments& belief, const VectorView& y,
                              const BinStarts& starts) {
  const auto bins = static_cast<Index>(starts.size()) - 1;
  const auto size = [&](Index b) { return starts[b + 1] - starts[b]; };
  const Vector residuals = y - belief.mean;
  BinnedResiduals result{Vector(bins), Matrix(bins, bins)};
  for (Index j = 0; j < bins; ++j) {
    result.residuals[j] = residuals.segment(starts[j], size(j)).mean();
    for (Index i = 0; i < bins; ++i) {
      result.covariance(i, j) =
          belief.covariance.block(starts[i], starts[j], size(i), size(j))
              .mean();
    }
    result.covariance(j, j) += belief.jitter;
  }
  return result;
}

// The error is Markov, so the correlation of two points is the product of those
// of the steps between them, and bins can be summed along the way.
double drawing_log_likelihood(const VectorView& residuals,
                              const MatrixView& covariance, const VectorView& x,
                              const BinStarts& starts,
                              const DrawingError& error) {
  const Index bins = residuals.size();
  const double variance = square(error.sd);
  Matrix total = covariance;
  // Each finished bin's mean correlation with the last point passed.
  Vector reach(bins);
  for (Index b = 0; b < bins; ++b) {
    double carried = 1;  // from the point before the bin
    double entering = 0;
    double behind = 0;  // the bin's earlier points, with the current one
    double within = 0;
    for (Index i = starts[b]; i < starts[b + 1]; ++i) {
      const double step =
          i == 0 ? 0 : std::exp((x[i - 1] - x[i]) / error.length);
      carried *= step;
      entering += carried;
      behind *= step;
      within += 1 + 2 * behind;
      behind += 1;
    }
    const auto size = static_cast<double>(starts[b + 1] - starts[b]);
    total.row(b).head(b) += (variance * entering / size) * reach.head(b);
    total(b, b) += variance * within / square(size);
    reach.head(b) *= carried;
    reach[b] = behind / size;
  }
  const std::optional<Cholesky> factor = Cholesky::attempt(std::move(total), 0);
  const double value = factor ? factor->log_density(residuals) : -kInfinity;
  return std::isnan(value) ? -kInfinity : value;
}

}  // namespace funclearn
