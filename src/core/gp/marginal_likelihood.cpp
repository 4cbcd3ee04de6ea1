#include "gp/marginal_likelihood.h"

#include "kernels/solvers.h"

namespace funclearn {

MarginalLikelihood::MarginalLikelihood(const GpPrior& prior, bool estimate_mean,
                                       const Points& seen)
    : solver_(likelihood_solver(prior.kernel, seen.x)),
      relative_jitter_(prior.relative_jitter),
      estimate_mean_(estimate_mean),
      centre_(estimate_mean ? seen.y.mean() : prior.mean),
      centred_(seen.y.array() - centre_) {}

MarginalLikelihood::Evaluation MarginalLikelihood::evaluate(
    const VectorView& values, bool with_gradient) const {
  interrupt();
  const Index count = values.size() - 1;
  Matrix whitened = Matrix::Ones(size(), 2);
  whitened.col(0) = centred_;
  const auto factor =
      solver_(values.head(count), {values[count], relative_jitter_}, whitened);
  if (!factor) return {};

  const auto heights = whitened.col(0);
  const auto ones = whitened.col(1);
  const double shift =
      estimate_mean_ ? heights.dot(ones) / ones.squaredNorm() : 0;
  const double squares = (heights - shift * ones).squaredNorm();
  // The mean is at its best or fixed, so it adds nothing to the gradient.
  return {
      normal_log_density(squares, factor->log_sd_sum(), size()),
      centre_ + shift, estimate_mean_ ? 1 / ones.norm() : 0, squares,
      with_gradient ? factor->gradient(centred_.array() - shift) : Vector()};
}

}  // namespace funclearn
