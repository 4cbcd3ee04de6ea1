#include "maxent/grid_posterior.h"

#include <algorithm>
#include <cmath>

#include "linalg/gaussian.h"

namespace funclearn {
namespace {

Index row_width(const Autoregression& model) {
  return std::max<Index>(model.weights.size() + 1, 4);
}

}  // namespace

GriddedSeries::GriddedSeries(const VectorView& x, const VectorView& heights,
                             bool intercept)
    : grid(grid_for(x)),
      y(heights),
      least_sd(sd_floor(heights, intercept)),
      filled(grid.size),
      unknowns_before(grid.size + 1) {
  Array position = (x.array() - grid.origin) / grid.step;
  if (grid.exact) position = position.round();
  position[x.size() - 1] = static_cast<double>(grid.size - 1);
  stencils.reserve(x.size());
  for (Index i = 0; i < x.size(); ++i) {
    stencils.push_back(stencil_at(position[i], grid.size));
  }
  for (Index node = 0, left = 0; node < grid.size; ++node) {
    const auto here = static_cast<double>(node);
    while (position[left + 1] < here) ++left;
    const double share =
        (here - position[left]) / (position[left + 1] - position[left]);
    filled[node] = (1 - share) * y[left] + share * y[left + 1];
    const bool known = grid.exact && (share == 0 || share == 1);
    unknowns_before[node + 1] = unknowns_before[node] + (known ? 0 : 1);
  }
}

GridPosterior::GridPosterior(const GriddedSeries& series,
                             const Autoregression& model, double noise_sd)
    : series_(series),
      system_(series.unknown_count(), row_width(model)),
      row_(row_width(model)),
      mean_(series.filled) {
  const Index window = model.weights.size();
  Vector filter(window + 1);
  filter << -model.weights.reverse(), 1;

  add_opening(window);
  Index point = series.grid.exact ? series.y.size() : 0;
  for (Index node = 0; node < series.grid.size; ++node) {
    if (node + window < series.grid.size) {
      add_row(node, filter, model.intercept, model.sigma);
    }
    // A point on a node starts later than its neighbours between nodes, so each
    // row is padded to start at `node`.
    for (; point < series.y.size(); ++point) {
      const Stencil& stencil = series.stencils[point];
      const Index end = stencil.start + stencil.weights.size();
      if (end > node + 4) break;
      Eigen::Vector4d weights = Eigen::Vector4d::Zero();
      weights.segment(stencil.start - node, stencil.weights.size()) =
          stencil.weights;
      add_row(node, weights.head(end - node), series.y[point], noise_sd);
    }
  }

  mean_ = with_corrections(system_.solve());
  band_ = system_.covariance_band();
  log_likelihood_ = normal_log_density(
      known_squares_ + system_.residual_squares(),
      log_sd_sum_ + system_.log_determinant(), series.y.size());
}

Vector GridPosterior::with_corrections(const Vector& corrections) const {
  Vector nodes = mean_;
  for (Index node = 0; node < nodes.size(); ++node) {
    if (series_.unknown(node)) {
      nodes[node] += corrections[series_.unknowns_before[node]];
    }
  }
  return nodes;
}

Vector GridPosterior::draw(const Random& random) const {
  return with_corrections(
      system_.back_substitute(random.normals(series_.unknown_count())));
}

// States that weights . nodes = target + N(0, sd^2). The unknowns are
// corrections to the straight-line fill.
void GridPosterior::add_row(Index start, const VectorView& weights,
                            double target, double sd) {
  const double residual = (target - expected(start, weights)) / sd;
  log_sd_sum_ += std::log(sd);
  Index count = 0;
  for (Index k = 0; k < weights.size(); ++k) {
    if (series_.unknown(start + k)) row_[count++] = weights[k] / sd;
  }
  if (count == 0) {
    known_squares_ += square(residual);
  } else {
    system_.add_row(series_.unknowns_before[start], row_.head(count), residual);
  }
}

// The recursion says nothing of the first window of nodes. They get the series'
// own mean and lagged covariances, which exist for explosive weights too.
void GridPosterior::add_opening(Index window) {
  const Index n = series_.grid.size;
  const double level = series_.filled.mean();
  const Vector centred = series_.filled.array() - level;
  Matrix lagged(window, window);
  for (Index lag = 0; lag < window; ++lag) {
    const double value = centred.head(n - lag).dot(centred.tail(n - lag)) /
                         static_cast<double>(n);
    lagged.diagonal(lag).setConstant(value);
    lagged.diagonal(-lag).setConstant(value);
  }
  const double jitter = 1e-12 * lagged(0, 0) + square(series_.least_sd);
  const Cholesky factor(lagged, jitter);
  const Matrix rows = factor.whiten_columns(Matrix::Identity(window, window));
  for (Index i = 0; i < window; ++i) {
    const double sd = factor.lower()(i, i);
    const Vector weights = sd * rows.row(i).head(i + 1).transpose();
    add_row(0, weights, level * weights.sum(), sd);
  }
}

double GridPosterior::covariance(Index earlier, Index later) const {
  if (!series_.unknown(earlier) || !series_.unknown(later)) return 0;
  const Index first = series_.unknowns_before[earlier];
  return band_(series_.unknowns_before[later] - first, first);
}

double GridPosterior::expected(Index start, const VectorView& weights) const {
  return weights.dot(mean_.segment(start, weights.size()));
}

double GridPosterior::variance(Index start, const VectorView& weights) const {
  double sum = 0;
  for (Index i = 0; i < weights.size(); ++i) {
    if (!series_.unknown(start + i)) continue;
    for (Index j = i; j < weights.size(); ++j) {
      sum += (i == j ? 1 : 2) * weights[i] * weights[j] *
             covariance(start + i, start + j);
    }
  }
  return std::max(sum, 0.0);
}

Vector GridPosterior::covariance_root(Index start,
                                      const VectorView& weights) const {
  Vector loadings = Vector::Zero(series_.unknown_count());
  for (Index k = 0; k < weights.size(); ++k) {
    if (series_.unknown(start + k)) {
      loadings[series_.unknowns_before[start + k]] = weights[k];
    }
  }
  return system_.covariance_root(loadings);
}

Matrix GridPosterior::scatter(Index count) const {
  const Index n = series_.grid.size;
  Matrix result = Matrix::Zero(count, count);
  for (Index node = 0; node < n; ++node) {
    if (node % 64 == 63) interrupt();
    if (!series_.unknown(node)) continue;
    for (Index lag = 0; lag < std::min(count, n - node); ++lag) {
      const double value = covariance(node, node + lag);
      if (value == 0) continue;
      const Index last = std::min(node, count - 1 - lag);
      for (Index i = std::max<Index>(0, node - (n - count)); i <= last; ++i) {
        result(i + lag, i) += value;
      }
    }
  }
  return result.selfadjointView<Eigen::Lower>();
}

}  // namespace funclearn
