#include "kernels/solvers.h"

#include <utility>

#include "linalg/toeplitz.h"

// With a = C^-1 residuals, the log density's derivative in any parameter is the
// sum of (a a' - C^-1) / 2 times the derivative of C. Where jitter sets the
// diagonal, that moves with the kernel and not with the noise.

namespace funclearn {
namespace {

// A kernel at some parameters and points, with noise.
struct Covariance {
  const Kernel& kernel;
  const KernelInputs& inputs;
  Vector parameters;
  Noise noise;
  double jitter;

  Vector gradient(const Matrix& weights, double by_diagonal) const {
    Vector result(parameters.size() + 1);
    result << kernel.gradient(inputs, parameters, weights),
        jitter > 0 ? 0 : 2 * noise.sd * by_diagonal;
    return result;
  }
  double jitter_share() const { return jitter > 0 ? noise.relative_jitter : 0; }
};

class DenseFactor : public Factor {
 public:
  DenseFactor(Covariance covariance, Cholesky factor)
      : covariance_(std::move(covariance)), factor_(std::move(factor)) {}

  double jitter() const override { return covariance_.jitter; }
  double log_sd_sum() const override { return factor_.log_sd_sum(); }
  Matrix whiten(Matrix columns) const override {
    if (columns.cols() == 1) return factor_.whiten(columns);
    return factor_.whiten_columns(std::move(columns));
  }
  Vector solve(const Vector& residuals) const override {
    return factor_.solve(residuals);
  }
  Vector gradient(const Vector& residuals) const override {
    const Vector solved = solve(residuals);
    Matrix weights = factor_.inverse();
    weights = (solved.lazyProduct(solved.transpose()) - weights) / 2;
    const double trace = weights.trace();
    weights.diagonal().array() +=
        trace * covariance_.jitter_share() / static_cast<double>(solved.size());
    return covariance_.gradient(weights, trace);
  }

 private:
  Covariance covariance_;
  Cholesky factor_;
};

// The covariance's inputs are those of its first column.
class ToeplitzFactor : public Factor {
 public:
  ToeplitzFactor(Covariance covariance, Vector first_column, Toeplitz factor)
      : covariance_(std::move(covariance)),
        first_column_(std::move(first_column)),
        factor_(std::move(factor)) {}

  double jitter() const override { return covariance_.jitter; }
  double log_sd_sum() const override { return factor_.log_sd_sum(); }
  Matrix whiten(Matrix columns) const override {
    Toeplitz::factor(first_column_, columns);
    return columns;
  }
  Vector solve(const Vector& residuals) const override {
    return factor_.solve(residuals);
  }
  Vector gradient(const Vector& residuals) const override {
    const Vector solved = solve(residuals);
    // Every lag but 0 stands on two diagonals.
    Matrix weights =
        lagged_products(solved, solved) - factor_.inverse_diagonal_sums();
    const double trace = weights(0, 0) / 2;
    weights(0, 0) = trace * (1 + covariance_.jitter_share());
    return covariance_.gradient(weights, trace);
  }

 private:
  Covariance covariance_;
  Vector first_column_;
  Toeplitz factor_;
};

Solver toeplitz_solver(KernelPtr kernel, const VectorView& x) {
  return [kernel = std::move(kernel), inputs = KernelInputs(x, x.head(1))](
             const VectorView& parameters, const Noise& noise,
             Matrix& columns) -> FactorPtr {
    Vector column = kernel->covariance(inputs, parameters);
    const double jitter = noise.jitter(column[0]);
    column[0] += noise.diagonal(column[0]);
    std::optional<Toeplitz> factor = Toeplitz::factor(column, columns);
    if (!factor) return nullptr;
    return std::make_unique<ToeplitzFactor>(
        Covariance{*kernel, inputs, parameters, noise, jitter},
        std::move(column), std::move(*factor));
  };
}

// Empty unless there are so many points, in order.
Solver own_solver(const Kernel& kernel, const VectorView& x, Index fewest) {
  const bool suits =
      x.size() >= fewest && std::is_sorted(x.data(), x.data() + x.size());
  return suits ? kernel.solver(x) : Solver();
}

}  // namespace

Solver dense_solver(KernelPtr kernel, const VectorView& x) {
  return [kernel = std::move(kernel), inputs = KernelInputs(x)](
             const VectorView& parameters, const Noise& noise,
             Matrix& columns) -> FactorPtr {
    Matrix covariance = kernel->covariance(inputs, parameters);
    const double variance = mean_variance(covariance);
    std::optional<Cholesky> factor =
        Cholesky::attempt(std::move(covariance), noise.diagonal(variance));
    if (!factor) return nullptr;
    columns = factor->whiten_columns(std::move(columns));
    return std::make_unique<DenseFactor>(
        Covariance{*kernel, inputs, parameters, noise, noise.jitter(variance)},
        std::move(*factor));
  };
}

// The sizes from which a kernel's own solver is quicker were measured for the
// RBF.
Solver posterior_solver(KernelPtr kernel, const VectorView& x) {
  Solver own = own_solver(*kernel, x, 300);
  return own ? own : dense_solver(std::move(kernel), x);
}

Solver likelihood_solver(KernelPtr kernel, const VectorView& x) {
  const bool toeplitz = kernel->stationary() && evenly_spaced(x);
  Solver own = own_solver(*kernel, x, toeplitz ? 300 : 35);
  if (own) return own;
  return toeplitz ? toeplitz_solver(std::move(kernel), x)
                  : dense_solver(std::move(kernel), x);
}

}  // namespace funclearn
