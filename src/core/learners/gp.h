#ifndef FUNCLEARN_CORE_LEARNERS_GP_H_
#define FUNCLEARN_CORE_LEARNERS_GP_H_

#include "kernels/kernel.h"
#include "linalg/gaussian.h"

namespace funclearn {

struct GpPrior {
  KernelPtr kernel;
  Vector parameters;
  double noise_sd;
  double mean;
  // The least that a diagonal carries, as a share of the mean prior variance.
  double relative_jitter;
};

// What must be added to the noise variance to reach the prior's least diagonal.
double jitter_for(const GpPrior& prior, double prior_variance);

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

  double jitter() const { return jitter_; }
  Vector whiten(const VectorView& y) const;
  double log_marginal_likelihood(const VectorView& y) const;
  // The root mean square distance of the mean from the points.
  double miss(const VectorView& y) const;
  Projection project(const VectorView& new_x) const;
  Vector mean(const Matrix& loadings, const Vector& whitened) const;
  Moments moments(const VectorView& y, const VectorView& new_x) const;
  Marginals marginals(const VectorView& y, const VectorView& new_x,
                      const Interrupt& interrupt) const;

  // Of one term of the kernel's sum, without the prior mean.
  Marginals term_marginals(const Kernel& term, const VectorView& parameters,
                           const Vector& whitened,
                           const VectorView& new_x) const;

 private:
  GpPosterior(GpPrior prior, const VectorView& x, Matrix covariance);

  GpPrior prior_;
  Vector x_;
  double jitter_;
  Cholesky factor_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_GP_H_
