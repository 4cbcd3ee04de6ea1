#include "gp/posterior.h"

#include <algorithm>
#include <utility>

#include "kernels/solvers.h"

namespace funclearn {

GpPosterior::GpPosterior(const GpPrior& prior, const InputsView& x)
    : prior_(prior),
      x_(x),
      solver_(posterior_solver(prior.kernel, x)),
      factor_(solver_(prior.parameters, prior.noise())) {
  if (!factor_) refuse_covariance();
}

Vector GpPosterior::whiten(const VectorView& y) const {
  return factor_->whiten(y.array() - prior_.mean);
}

double GpPosterior::log_marginal_likelihood(const VectorView& y) const {
  return normal_log_density(whiten(y).squaredNorm(), factor_->log_sd_sum(),
                            y.size());
}

double GpPosterior::miss(const VectorView& y) const {
  if (y.size() == 0) return 0;
  const Vector solved = factor_->solve(y.array() - prior_.mean);
  return (square(prior_.noise_sd) + jitter()) *
         std::sqrt(solved.array().square().mean());
}

GpPosterior::Projection GpPosterior::project(const InputsView& new_x) const {
  const Kernel& kernel = *prior_.kernel;
  Matrix covariance = kernel.covariance(KernelInputs(new_x), prior_.parameters);
  const double least =
      std::max(jitter(), prior_.noise().jitter(mean_variance(covariance)));
  Matrix loadings = factor_->whiten(
      kernel.covariance(KernelInputs(x_, new_x), prior_.parameters));
  covariance -= gram(loadings);
  return {std::move(loadings), std::move(covariance), least};
}

Vector GpPosterior::mean(const Matrix& loadings, const Vector& whitened) const {
  return loadings.transpose().lazyProduct(whitened).array() + prior_.mean;
}

Moments GpPosterior::moments(const VectorView& y,
                             const InputsView& new_x) const {
  Projection projection = project(new_x);
  return {mean(projection.loadings, whiten(y)),
          std::move(projection.covariance), square(prior_.noise_sd),
          projection.jitter};
}

Marginals GpPosterior::marginals(const VectorView& y,
                                 const InputsView& new_x) const {
  constexpr Index kBlock = 64;
  if (auto smoothed = factor_->smooth(y.array() - prior_.mean, new_x)) {
    smoothed->mean.array() += prior_.mean;
    return *smoothed;
  }
  const Vector whitened = whiten(y);
  Marginals result{Vector(new_x.rows()), Vector(new_x.rows())};
  for (Index start = 0; start < new_x.rows(); start += kBlock) {
    if (start > 0) interrupt();
    const Index count = std::min(kBlock, new_x.rows() - start);
    const Marginals block =
        term_marginals(*prior_.kernel, prior_.parameters, whitened,
                       new_x.middleRows(start, count));
    result.mean.segment(start, count) = block.mean.array() + prior_.mean;
    result.sd.segment(start, count) = block.sd;
  }
  return result;
}

Marginals GpPosterior::term_marginals(const Kernel& term,
                                      const VectorView& parameters,
                                      const Vector& whitened,
                                      const InputsView& new_x) const {
  const Matrix loadings =
      factor_->whiten(term.covariance(KernelInputs(x_, new_x), parameters));
  const Vector variance = term.variances(new_x, parameters) -
                          loadings.colwise().squaredNorm().transpose();
  return {loadings.transpose().lazyProduct(whitened),
          variance.cwiseMax(0).cwiseSqrt()};
}

}  // namespace funclearn
