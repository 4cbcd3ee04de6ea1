#ifndef FUNCLEARN_CORE_POPULATIONS_REHEARSAL_H_
#define FUNCLEARN_CORE_POPULATIONS_REHEARSAL_H_

#include <vector>

#include "populations/page.h"
#include "populations/row.h"

// If each likelihood were its site (see page.h), people could be integrated
// out, and the population would move as freely as the data allow. A `rehearsal`
// is a short chain under that pretence, for one latent's row (see row.h). Where
// it ends is a bold proposal that the exact likelihoods are likely to accept
// (Liu, 2001, section 9.4).
//
// It is cheap, because a participant's residual in the row's regression is then
// normal, so each step takes a few sums.

namespace funclearn {

class Rehearsal {
 public:
  // It is for the row of the latent `which`, while the rest of the
  // `distribution` stays as it is. `sites` has one for each sitting of each of
  // the `members` in turn. They must not depend on that latent's spread.
  Rehearsal(const Population& population, const Distribution& distribution,
            Index which, const Indices& members,
            const std::vector<Site>& sites);

  // Takes so many reversible `steps` in the row, and leaves the result in the
  // `distribution`. Each is of at most a `width`, in units of Latent::spread.
  // Returns what they gained in the log of the pretended posterior.
  double run(Index steps, double width, bool moves_correlations,
             const Random& random, Distribution& distribution);

 private:
  double log_posterior(const Distribution& distribution);

  const Population& population_;
  Index which_;
  RowRegression regression_;
  Indices columns_;  // of the design, that are constant within each member
  Matrix design_;    // each member's mean row
  // A member's `levels` are their mean predictors plus their offsets. These
  // have a row for each member, of what their sites and the other latents'
  // prior say of their levels. The other latents' levels count from their
  // predictors.
  Matrix means_;
  Matrix covariances_;  // each one's lower triangle, end to end
  // Room for log_posterior() to work in.
  Vector weights_;
  Vector products_;
  Vector residuals_;
  Vector variances_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_REHEARSAL_H_
