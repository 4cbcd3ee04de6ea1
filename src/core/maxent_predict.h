#ifndef FUNCLEARN_CORE_MAXENT_PREDICT_H_
#define FUNCLEARN_CORE_MAXENT_PREDICT_H_

#include "gaussian.h"
#include "maxent_fit.h"

namespace funclearn {

// What a MaxEnt fit believes at any x: ahead, behind, in gaps or between nodes.
// Both are exact given the fitted parameters.
Marginals maxent_marginals(const GriddedSeries& series, const MaxEntFit& fit,
                           const VectorView& x, const Interrupt& interrupt);
Moments maxent_moments(const GriddedSeries& series, const MaxEntFit& fit,
                       const VectorView& x);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MAXENT_PREDICT_H_
