#include "residuals.h"

#include <algorithm>
#include <cmath>

#include "gaussian.h"

namespace funclearn {
namespace {

// So many rows of a quadratic form stay in registers.
constexpr Index kBlock = 8;
using Block = Eigen::Matrix<double, kBlock, 1>;

// A variance above this share of its terms is right to about nine digits.
constexpr double kLeastSafeShare = 1e-7;

Index padded(Index count) { return (count + kBlock - 1) / kBlock * kBlock; }

}  // namespace

double ResidualMoments::log_density(double sigma, Index count) const {
  const auto n = static_cast<double>(count);
  return normal_log_density(n * (variance + square(mean)) / square(sigma),
                            n * std::log(sigma), count);
}

ResidualMoments moments_of(const VectorView& residuals) {
  const double mean = residuals.mean();
  return {mean, (residuals.array() - mean).square().mean()};
}

ResidualMoments filter_residuals(const VectorView& prompt,
                                 const VectorView& completion,
                                 const Autoregression& model) {
  const Index window = model.weights.size();
  const Index count = completion.size();
  Vector series(window + count);
  series << prompt.tail(window), completion;
  Vector residuals = completion.array() - model.intercept;
  for (Index k = 0; k < window; ++k) {
    residuals -= model.weights[k] * series.segment(window - 1 - k, count);
  }
  return moments_of(residuals);
}

CompletionResiduals::CompletionResiduals(const VectorView& prompt,
                                         const VectorView& completion,
                                         Index longest_window)
    : longest_window_(longest_window),
      series_(longest_window + completion.size()),
      means_(longest_window + 1),
      products_(Matrix::Zero(padded(longest_window + 1), longest_window + 2)),
      filter_(products_.rows()) {
  const Index count = completion.size();
  const double share = 1 / static_cast<double>(count);
  series_ << prompt.tail(longest_window), completion;
  mean_square_ = series_.squaredNorm() * share;
  // One lag further back, a sum gains a term at its start and loses its last.
  const Vector gained = series_.head(longest_window).reverse();
  const Vector lost = series_.tail(longest_window).reverse();
  means_[0] = completion.mean();
  for (Index lag = 0; lag <= longest_window; ++lag) {
    products_(lag, 0) =
        2 * share *
        completion.dot(series_.segment(longest_window - lag, count));
  }
  for (Index lag = 0; lag < longest_window; ++lag) {
    const Index rest = longest_window - lag;
    means_[lag + 1] = means_[lag] + share * (gained[lag] - lost[lag]);
    products_.col(lag + 1).segment(lag + 1, rest) =
        products_.col(lag).segment(lag, rest) +
        (2 * share * gained[lag]) * gained.tail(rest) -
        (2 * share * lost[lag]) * lost.tail(rest);
  }
  products_.diagonal() /= 2;
}

ResidualMoments CompletionResiduals::moments(const Autoregression& model) {
  const Index size = model.weights.size() + 1;
  filter_.segment<kBlock>(padded(size) - kBlock).setZero();
  filter_[0] = 1;
  filter_.segment(1, size - 1) = -model.weights;

  Block form = Block::Zero();
  for (Index row = 0; row < size; row += kBlock) {
    // Two sums, so that one addition need not wait for the last.
    Block even = Block::Zero();
    Block odd = Block::Zero();
    const Index columns = std::min(row + kBlock, size);
    for (Index j = 0; j < columns; j += 2) {
      even += filter_[j] * Eigen::Map<const Block>(&products_(row, j));
      odd += filter_[j + 1] * Eigen::Map<const Block>(&products_(row, j + 1));
    }
    form += (even + odd).cwiseProduct(filter_.segment<kBlock>(row));
  }
  const double mean = filter_.head(size).dot(means_.head(size));
  const double variance = form.sum() - square(mean);
  const double terms = filter_.head(size).squaredNorm() * mean_square_;
  if (variance > kLeastSafeShare * terms) {
    return {mean - model.intercept, variance};
  }
  return filter_residuals(series_.head(longest_window_),
                          series_.tail(series_.size() - longest_window_),
                          model);
}

}  // namespace funclearn
