#ifndef FUNCLEARN_CORE_RESIDUALS_H_
#define FUNCLEARN_CORE_RESIDUALS_H_

#include "autoregression.h"

namespace funclearn {

struct ResidualMoments {
  double mean;
  double variance;  // dividing by the count

  // Of `count` such residuals, drawn independently from N(0, sigma^2).
  double log_density(double sigma, Index count) const;
};

ResidualMoments moments_of(const VectorView& residuals);

// Of the one-step residuals along a completion, by filtering it.
ResidualMoments filter_residuals(const VectorView& prompt,
                                 const VectorView& completion,
                                 const Autoregression& model);

// The same for many models. Their squared residuals are quadratic forms in one
// matrix of lagged products, which costs a sixth of filtering at the paper's
// sizes. Where a form would lose digits to cancellation, it filters instead.
class CompletionResiduals {
 public:
  CompletionResiduals(const VectorView& prompt, const VectorView& completion,
                      Index longest_window);
  ResidualMoments moments(const Autoregression& model);

 private:
  Index longest_window_;
  Vector series_;    // the end of the prompt, then the completion
  Vector means_;     // at each lag
  Matrix products_;  // lower triangle, with off-diagonal entries doubled
  Vector filter_;
  double mean_square_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESIDUALS_H_
