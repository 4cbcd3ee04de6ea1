#ifndef FUNCLEARN_CORE_LEARNERS_PLAUSIBLE_H_
#define FUNCLEARN_CORE_LEARNERS_PLAUSIBLE_H_

#include <vector>

#include "learners/gp_estimate.h"
#include "learners/maxent_fit.h"

// A learner's point estimates are not all that its points allow. Intervals for
// a researcher average over the estimates that are plausible.

namespace funclearn {

// Draws from the posterior of the searched values and of any estimated mean.
// Each value's prior is logistic on its axis's scale, with the given centre and
// SD, within the axis's bounds.
std::vector<GpEstimate> plausible_gps(const MarginalLikelihood& likelihood,
                                      const std::vector<SearchAxis>& axes,
                                      const Vector& centres, const Vector& sds,
                                      const Vector& start, Index count,
                                      const Random& random);

// Draws of the weights and SDs, for one window and with flat priors.
std::vector<MaxEntFit> plausible_maxents(const GriddedSeries& series,
                                         Index window, bool intercept,
                                         Index count, const Random& random);

// The SD for which centre +- 1.96 SD holds 95% of an even mixture of normals.
// The mixture's own SD will not do, as a few explosive forecasts would set it.
double covering_sd(double centre, const VectorView& means,
                   const VectorView& sds);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_PLAUSIBLE_H_
