#ifndef FUNCLEARN_CORE_GP_MARGINAL_LIKELIHOOD_H_
#define FUNCLEARN_CORE_GP_MARGINAL_LIKELIHOOD_H_

#include "kernels/prior.h"

namespace funclearn {

// The log marginal likelihood of fixed points, as a function of `values`: the
// kernel's parameters and then the noise SD.
class MarginalLikelihood {
 public:
  struct Evaluation {
    double log_likelihood = -kInfinity;  // where the factorisation fails
    double mean = 0;
    double mean_sd = 0;  // the standard error of an estimated mean
    double squares = 0;  // of the whitened residuals
    Vector gradient;
  };

  // The `prior` gives the kernel and the jitter. With `estimate_mean`, each
  // evaluation uses the best constant mean, and otherwise the prior's.
  MarginalLikelihood(const GpPrior& prior, bool estimate_mean,
                     const Points& seen);

  Index size() const { return centred_.size(); }
  Evaluation evaluate(const VectorView& values, bool with_gradient) const;

 private:
  LikelihoodSolver solver_;
  double relative_jitter_;
  bool estimate_mean_;
  double centre_;
  Vector centred_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_MARGINAL_LIKELIHOOD_H_
