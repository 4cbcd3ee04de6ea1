#ifndef FUNCLEARN_CORE_ESTIMATION_HILLS_H_
#define FUNCLEARN_CORE_ESTIMATION_HILLS_H_

#include <vector>

#include "estimation/surface.h"

// A likelihood may have several local maxima. A `hill` is the region from which
// climbs lead to one of them, and its `summit` is that maximum. These functions
// tell whether two points lie on the same hill.

namespace funclearn {

// A gain in log-likelihood of less than this is not taken for a new hill.
inline constexpr double kLeastGain = 0.05;

inline bool is_higher(const Estimate& a, const Estimate& b) {
  return a.log_likelihood > b.log_likelihood;
}

// Whether two points lie within `steps` of each other along each of the first
// `count` axes. A step is an axis's unit. On a discrete axis they must be
// equal.
bool are_close(const Space& space, const Estimate& a, const Estimate& b,
               Index count, double steps);

// The `estimates`, highest first, without any that lies next to a higher one.
// It goes by their positions alone, and so costs no likelihoods.
std::vector<Estimate> one_for_each_hill(const Space& space,
                                        std::vector<Estimate> estimates);

// Whether no valley lies on the straight way from the point `low` to the point
// `high`. Each candidate of a discrete parameter makes a model with hills of
// its own, so points with different candidates never lead to each other.
bool leads_up_to(Surface& surface, const Space& space, const Estimate& low,
                 const Estimate& high);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_HILLS_H_
