#ifndef FUNCLEARN_CORE_POPULATIONS_REHEARSAL_H_
#define FUNCLEARN_CORE_POPULATIONS_REHEARSAL_H_

#include <vector>

#include "populations/page.h"
#include "populations/row.h"

// If each likelihood were its site, people could be integrated out, and the
// population would move as freely as the data allow. A `rehearsal` is a short
// chain under that pretence, for one latent's row. Where it ends is a bold
// proposal that the exact likelihoods are likely to accept (Liu, 2001,
// section 9.4).
//
// It is cheap, because a participant's residual in the row's regression is then
// normal, so each step takes a few sums.

namespace funclearn {

class Rehearsal {
 public:
  // `sites` has one for each cell of the `learners`, cell after cell. They must
  // not depend on the spread of the latent, `which`.
  Rehearsal(const Population& population, const Distribution& distribution,
            Index which, const Indices& learners,
            const std::vector<Site>& sites);

  // Takes so many reversible steps, of at most a `width` in units of the
  // latent's spread. Returns what they gained in the log of the pretended
  // posterior.
  double run(Index steps, double width, bool moves_correlations,
             const Random& random, Distribution& distribution);

 private:
  double log_posterior(const Distribution& distribution);

  const Population& population_;
  Index which_;
  RowRegression regression_;
  Indices columns_;  // of the design, that are constant within each learner
  Matrix design_;    // each learner's mean row
  // A row for each learner, of what their sites and the others' prior say of
  // their levels. The others' levels count from their predictors.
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
