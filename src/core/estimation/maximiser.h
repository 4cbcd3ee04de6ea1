#ifndef FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_
#define FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_

#include <optional>
#include <vector>

#include "estimation/surface.h"

// The search for a person's highest likelihood has three steps.
//
// Scan:    try each setting's values along a line through one point, and climb
//          the response's parameters at each, from where the last one ended.
// Polish:  climb from the peaks of the scans, in all the parameters at once.
// Restart: move one of the response's parameters to another hill, let the rest
//          follow, and climb again.
//
// They repeat through the best point for as long as it improves, and a finer
// scan around it ends the search. The first
// points are the top of the plainer model that this one contains, that with
// each habit added, the declared start and, if there are several settings,
// points scattered among them. So the work grows with the number of settings,
// and not with their combinations.

namespace funclearn {

struct Survey {
  Estimate best;  // of those that tie, the one with the smallest setting
  bool identified = true;  // no setting far from it ties
  // The local maxima near it in height, highest first.
  std::vector<Estimate> summits = {};
};

// It finds the summits that come within `margin` of the highest.
Survey survey(Surface& surface, const Space& space, double margin);

// The best of `top` and the hills that the response's other starting values
// lead to. It is the cheap part of a survey.
Estimate restarted(Surface& surface, const Space& space, const Estimate& top);

// Everyone's maximum at once, if the likelihood has an exact way to it.
std::optional<std::vector<Survey>> solve_everyone(
    const Likelihood& likelihood, const Space& space,
    const std::vector<Indices>& people);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_
