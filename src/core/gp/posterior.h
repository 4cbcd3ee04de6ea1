#ifndef FUNCLEARN_CORE_GP_POSTERIOR_H_
#define FUNCLEARN_CORE_GP_POSTERIOR_H_

#include "kernels/prior.h"

namespace funclearn {

// A GP conditioned on where it saw points. Their heights `y` come later, so
// prompts that share their x share one factorisation. `new_x` are the points
// that are asked about.
class GpPosterior {
 public:
  // The part of a prediction that does not depend on the heights.
  struct Projection {
    Matrix loadings;  // of each new point on the whitened heights
    Matrix covariance;
    double jitter;
  };

  GpPosterior(const GpPrior& prior, const InputsView& x);

  // Its factor refers to its solver.
  GpPosterior(const GpPosterior&) = delete;
  GpPosterior& operator=(const GpPosterior&) = delete;

  const GpPrior& prior() const { return prior_; }
  double jitter() const { return factor_->jitter(); }
  double log_marginal_likelihood(const VectorView& y) const;
  // The root mean square distance of the mean from the points.
  double miss(const VectorView& y) const;

  Moments moments(const VectorView& y, const InputsView& new_x) const;
  Marginals marginals(const VectorView& y, const InputsView& new_x) const;

  // The steps of moments(), for those who repeat only some of them.
  Vector whiten(const VectorView& y) const;
  Projection project(const InputsView& new_x) const;
  Vector mean(const Matrix& loadings, const Vector& whitened) const;

  // Of one `term` of the kernel's sum, with its `parameters`. It leaves out the
  // prior mean.
  Marginals term_marginals(const Kernel& term, const VectorView& parameters,
                           const Vector& whitened,
                           const InputsView& new_x) const;

 private:
  GpPrior prior_;
  Inputs x_;
  Solver solver_;
  FactorPtr factor_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_POSTERIOR_H_
