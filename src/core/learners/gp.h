#ifndef FUNCLEARN_CORE_LEARNERS_GP_H_
#define FUNCLEARN_CORE_LEARNERS_GP_H_

#include "kernels/kernel.h"

namespace funclearn {

struct GpPrior {
  KernelPtr kernel;
  Vector parameters;
  double noise_sd;
  double mean;
  double relative_jitter;

  Noise noise() const { return {noise_sd, relative_jitter}; }
};

// A GP conditioned on where it saw points. The heights come later, so prompts
// that share their x share one factorisation.
class GpPosterior {
 public:
  // The part of a prediction that does not depend on the heights.
  struct Projection {
    Matrix loadings;  // of each new point on the whitened heights
    Matrix covariance;
    double jitter;
  };

  GpPosterior(const GpPrior& prior, const VectorView& x);

  // Its factor refers to its solver.
  GpPosterior(const GpPosterior&) = delete;
  GpPosterior& operator=(const GpPosterior&) = delete;

  double jitter() const { return factor_->jitter(); }
  Vector whiten(const VectorView& y) const;
  double log_marginal_likelihood(const VectorView& y) const;
  // The root mean square distance of the mean from the points.
  double miss(const VectorView& y) const;
  Projection project(const VectorView& new_x) const;
  Vector mean(const Matrix& loadings, const Vector& whitened) const;
  Moments moments(const VectorView& y, const VectorView& new_x) const;
  Marginals marginals(const VectorView& y, const VectorView& new_x) const;

  // Of one term of the kernel's sum, without the prior mean.
  Marginals term_marginals(const Kernel& term, const VectorView& parameters,
                           const Vector& whitened,
                           const VectorView& new_x) const;

 private:
  GpPrior prior_;
  Vector x_;
  Solver solver_;
  FactorPtr factor_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_GP_H_
