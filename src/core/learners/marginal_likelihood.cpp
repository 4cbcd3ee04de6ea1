#include "learners/marginal_likelihood.h"

#include <utility>

#include "linalg/toeplitz.h"

// With a = K^-1 (y - mean), the derivative in any parameter is the sum of
// (a a' - K^-1) / 2 times the derivative of K. The mean is at its best or
// fixed, so it adds nothing.

namespace funclearn {

MarginalLikelihood::MarginalLikelihood(GpPrior prior, bool estimate_mean,
                                       const VectorView& x, const VectorView& y)
    : prior_(std::move(prior)),
      estimate_mean_(estimate_mean),
      is_toeplitz_(prior_.kernel->stationary() && evenly_spaced(x)),
      inputs_(is_toeplitz_ ? KernelInputs(x, x.head(1)) : KernelInputs(x)),
      centre_(estimate_mean ? y.mean() : prior_.mean),
      centred_(y.array() - centre_) {}

MarginalLikelihood::Evaluation MarginalLikelihood::evaluate(
    const VectorView& values, bool with_gradient) const {
  GpPrior prior = prior_;
  prior.parameters = values.head(values.size() - 1);
  prior.noise_sd = values[values.size() - 1];
  return is_toeplitz_ ? toeplitz(prior, with_gradient)
                      : dense(prior, with_gradient);
}

Matrix MarginalLikelihood::right_sides() const {
  Matrix columns = Matrix::Ones(size(), 2);
  columns.col(0) = centred_;
  return columns;
}

MarginalLikelihood::Evaluation MarginalLikelihood::summarise(
    const Matrix& whitened, double log_sd_sum) const {
  const double shift = estimate_mean_ ? whitened.col(0).dot(whitened.col(1)) /
                                            whitened.col(1).squaredNorm()
                                      : 0;
  const double squares =
      (whitened.col(0) - shift * whitened.col(1)).squaredNorm();
  return {normal_log_density(squares, log_sd_sum, size()), centre_ + shift,
          estimate_mean_ ? 1 / whitened.col(1).norm() : 0, squares, Vector()};
}

Vector MarginalLikelihood::residuals(const Evaluation& at) const {
  return centred_.array() - (at.mean - centre_);
}

MarginalLikelihood::Evaluation MarginalLikelihood::dense(
    const GpPrior& prior, bool with_gradient) const {
  Matrix covariance = prior.kernel->covariance(inputs_, prior.parameters);
  const double jitter = jitter_for(prior, covariance.diagonal().mean());
  const std::optional<Cholesky> factor =
      Cholesky::attempt(std::move(covariance), square(prior.noise_sd) + jitter);
  if (!factor) return {};
  Evaluation result =
      summarise(factor->whiten_columns(right_sides()), factor->log_sd_sum());
  if (!with_gradient) return result;

  const Vector solved = factor->solve(residuals(result));
  Matrix weights = factor->inverse();
  weights = (solved.lazyProduct(solved.transpose()) - weights) / 2;
  const double trace = weights.trace();
  // Where jitter sets the diagonal, it moves with the kernel and not the noise.
  if (jitter > 0) {
    weights.diagonal().array() +=
        trace * prior.relative_jitter / static_cast<double>(size());
  }
  result.gradient.resize(prior.parameters.size() + 1);
  result.gradient << prior.kernel->gradient(inputs_, prior.parameters, weights),
      jitter > 0 ? 0 : 2 * prior.noise_sd * trace;
  return result;
}

MarginalLikelihood::Evaluation MarginalLikelihood::toeplitz(
    const GpPrior& prior, bool with_gradient) const {
  Vector column = prior.kernel->covariance(inputs_, prior.parameters);
  const double jitter = jitter_for(prior, column[0]);
  column[0] += square(prior.noise_sd) + jitter;
  Matrix whitened = right_sides();
  const std::optional<Toeplitz> factor = Toeplitz::factor(column, whitened);
  if (!factor) return {};
  Evaluation result = summarise(whitened, factor->log_sd_sum());
  if (!with_gradient) return result;

  const Vector solved = factor->solve(residuals(result));
  // Every lag but 0 stands on two diagonals.
  Matrix weights =
      lagged_products(solved, solved) - factor->inverse_diagonal_sums();
  const double trace = weights(0, 0) / 2;
  weights(0, 0) = trace * (jitter > 0 ? 1 + prior.relative_jitter : 1);
  result.gradient.resize(prior.parameters.size() + 1);
  result.gradient << prior.kernel->gradient(inputs_, prior.parameters, weights),
      jitter > 0 ? 0 : 2 * prior.noise_sd * trace;
  return result;
}

}  // namespace funclearn
