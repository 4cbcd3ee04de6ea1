#include <cmath>
#include <utility>

#include "kernels/solvers.h"

// Repeats of a point are pooled, with no approximation. The heights at a point
// that comes n times are rotated into their sum over root n, and their
// deviations from their mean. The deviations are pure noise. The pooled heights
// have the covariance D K D + diagonal * I, where D holds each root n.
//
// With a = C^-1 residuals, the log density's derivative in any parameter is the
// sum of (a a' - C^-1) / 2 times the derivative of C.

namespace funclearn {
namespace {

// A kernel at points that may be repeated.
class PooledInputs {
 public:
  PooledInputs(KernelPtr kernel, const InputsView& x)
      : kernel_(std::move(kernel)),
        runs_(repeat_runs(x)),
        inputs_(rows_of(x, Indices(runs_.begin(), runs_.end() - 1))),
        root_counts_(distinct()) {
    for (Index r = 0; r < distinct(); ++r) {
      root_counts_[r] = std::sqrt(static_cast<double>(count(r)));
    }
  }

  Index distinct() const { return size_of(runs_) - 1; }
  Index total() const { return runs_.back(); }
  Index repeats() const { return total() - distinct(); }

  // D K D
  Matrix covariance(const VectorView& parameters) const {
    return weighted(kernel_->covariance(inputs_, parameters));
  }
  // Of sum(weights * D K D).
  Vector gradient(const VectorView& parameters, Matrix weights) const {
    return kernel_->gradient(inputs_, parameters, weighted(std::move(weights)));
  }

  // The pooled heights of each of the `columns`. If there are repeats, it
  // leaves the deviations in their place.
  Matrix pool(Matrix& columns) const {
    if (repeats() == 0) return std::move(columns);
    Matrix pooled(distinct(), columns.cols());
    for (Index k = 0; k < columns.cols(); ++k) {
      for (Index r = 0; r < distinct(); ++r) {
        auto own = columns.col(k).segment(runs_[r], count(r));
        const double mean = own.mean();
        own.array() -= mean;
        pooled(r, k) = root_counts_[r] * mean;
      }
    }
    return pooled;
  }
  // Shares pooled heights out again among the `heights`, to which it adds them.
  void add_back(const Vector& pooled, Vector& heights) const {
    for (Index r = 0; r < distinct(); ++r) {
      heights.segment(runs_[r], count(r)).array() +=
          pooled[r] / root_counts_[r];
    }
  }

 private:
  Index count(Index run) const { return runs_[run + 1] - runs_[run]; }

  Matrix weighted(Matrix matrix) const {
    if (repeats() > 0) {
      matrix.array() *=
          root_counts_.lazyProduct(root_counts_.transpose()).array();
    }
    return matrix;
  }

  KernelPtr kernel_;
  Starts runs_;
  KernelInputs inputs_;
  Vector root_counts_;
};

class DenseFactor : public Factor {
 public:
  // `variance` is the mean prior variance, and `factor` that of the pooled
  // heights' covariance.
  DenseFactor(const PooledInputs& inputs, const VectorView& parameters,
              const Noise& noise, double variance, Cholesky factor)
      : inputs_(inputs),
        parameters_(parameters),
        noise_(noise),
        variance_(variance),
        diagonal_(noise.diagonal(variance)),
        factor_(std::move(factor)) {}

  double jitter() const override { return noise_.jitter(variance_); }

  double log_sd_sum() const override {
    if (inputs_.repeats() == 0) return factor_.log_sd_sum();
    return factor_.log_sd_sum() + repeats() * std::log(diagonal_) / 2;
  }

  Matrix whiten(Matrix columns) const override {
    Matrix pooled = factor_.whiten_columns(inputs_.pool(columns));
    if (inputs_.repeats() == 0) return pooled;
    Matrix both(pooled.rows() + columns.rows(), columns.cols());
    both << pooled, columns * (1 / std::sqrt(diagonal_));
    return both;
  }

  Vector solve(const Vector& residuals) const override {
    Matrix deviations = residuals;
    Vector solved = factor_.solve(inputs_.pool(deviations));
    if (inputs_.repeats() == 0) return solved;
    Vector result = deviations / diagonal_;
    inputs_.add_back(solved, result);
    return result;
  }

  Vector gradient(const Vector& residuals) const override {
    Matrix deviations = residuals;
    const Vector solved = factor_.solve(inputs_.pool(deviations));
    Matrix weights = factor_.inverse();
    weights = (solved.lazyProduct(solved.transpose()) - weights) / 2;
    double by_diagonal = weights.trace();
    if (inputs_.repeats() > 0) {
      const double squares = deviations.squaredNorm() / diagonal_;
      by_diagonal += (squares - repeats()) / (2 * diagonal_);
    }
    weights.diagonal().array() += by_diagonal *
                                  noise_.diagonal_by_variance(variance_) /
                                  static_cast<double>(inputs_.total());
    Vector result(parameters_.size() + 1);
    result << inputs_.gradient(parameters_, std::move(weights)),
        by_diagonal * noise_.diagonal_by_sd(variance_);
    return result;
  }

 private:
  double repeats() const { return static_cast<double>(inputs_.repeats()); }

  const PooledInputs& inputs_;
  Vector parameters_;
  Noise noise_;
  double variance_;
  double diagonal_;
  Cholesky factor_;
};

}  // namespace

Solver dense_solver(KernelPtr kernel, const InputsView& x) {
  return [inputs = PooledInputs(std::move(kernel), x)](
             const VectorView& parameters, const Noise& noise) -> FactorPtr {
    Matrix covariance = inputs.covariance(parameters);
    const auto count = static_cast<double>(std::max<Index>(inputs.total(), 1));
    const double variance = covariance.trace() / count;
    const double diagonal = noise.diagonal(variance);
    if (inputs.repeats() > 0 && !(diagonal > 0)) return nullptr;
    std::optional<Cholesky> factor =
        Cholesky::attempt(std::move(covariance), diagonal);
    if (!factor) return nullptr;
    return std::make_unique<DenseFactor>(inputs, parameters, noise, variance,
                                         std::move(*factor));
  };
}

}  // namespace funclearn
