#ifndef FUNCLEARN_CORE_MAXENT_GRID_POSTERIOR_H_
#define FUNCLEARN_CORE_MAXENT_GRID_POSTERIOR_H_

#include <vector>

#include "linalg/banded.h"
#include "maxent/autoregression.h"
#include "maxent/grid.h"

namespace funclearn {

// Observed points, laid on a grid.
struct GriddedSeries {
  // `x` ascends, with no repeats. `intercept` is that of the autoregression.
  GriddedSeries(const VectorView& x, const VectorView& heights, bool intercept);

  Index unknown_count() const { return unknowns_before.back(); }
  bool unknown(Index node) const {
    return unknowns_before[node + 1] > unknowns_before[node];
  }

  Grid grid;
  Vector y;
  double least_sd;                     // see sd_floor()
  std::vector<Stencil> stencils;       // one for each point
  Vector filled;                       // the nodes, by straight lines
  std::vector<Index> unknowns_before;  // for each node, and for the end
};

// The distribution of the nodes, given the points and an autoregression. Off an
// exact grid every node is unknown, and a point is the nodes' interpolant plus
// noise. The series must outlive this object.
class GridPosterior {
 public:
  GridPosterior(const GriddedSeries& series, const Autoregression& model,
                double noise_sd);

  const Vector& mean() const { return mean_; }
  double log_likelihood() const { return log_likelihood_; }
  Vector draw(const Random& random) const;
  // These three describe weighted sums of the nodes from `start` on. The sums
  // span at most four nodes or a window, whichever is longer.
  double expected(Index start, const VectorView& weights) const;
  double variance(Index start, const VectorView& weights) const;
  Vector covariance_root(Index start, const VectorView& weights) const;
  // The covariance of `count` neighbours, summed along the series.
  Matrix scatter(Index count) const;

 private:
  void add_row(Index start, const VectorView& weights, double target,
               double sd);
  Vector with_corrections(const Vector& corrections) const;
  void add_opening(Index window);
  // Of two unknown nodes within the band.
  double covariance(Index earlier, Index later) const {
    const Index first = series_.unknowns_before[earlier];
    return band_(series_.unknowns_before[later] - first, first);
  }

  const GriddedSeries& series_;
  BandedLeastSquares system_;
  Vector row_;
  Vector mean_;
  Matrix band_;
  double known_squares_ = 0;
  double log_sd_sum_ = 0;
  double log_likelihood_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MAXENT_GRID_POSTERIOR_H_
