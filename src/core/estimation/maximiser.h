#ifndef FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_
#define FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_

#include <optional>
#include <vector>

#include "estimation/surface.h"

// The search for a person's highest likelihood has four steps.
//
// Scan:    try each setting's values along a line through a hill, and climb the
//          response's parameters at each, from where the last one ended.
// Polish:  climb from the peaks of the scans, in all the parameters at once.
// Restart: hold one of the response's parameters at another of its starts, let
//          the rest follow, and climb again. That leads from a vague model with
//          few lapses to a sharp one with many.
// Hop:     scatter several of the best point's parameters, and climb again.
//          That leads to where one habit or kind of noise stands in for others.
//
// A climb has found a new hill if a valley parts it from those that are known.
// Each new hill near the top is scanned in its turn, and earns more hops. So
// the work follows how rugged the likelihood is, and grows with the number of
// parameters and not with their combinations.
//
// The search sets out from the top of the plainer model that this one contains,
// and ends with a finer scan around the best point. It draws no random numbers.

namespace funclearn {

struct Survey {
  Estimate best;  // of those that tie, the one with the smallest setting
  bool identified = true;  // no setting far from it ties
};

Survey survey(Surface& surface, const Space& space);

// The high ground of a likelihood.
struct Relief {
  std::vector<Estimate> summits;  // one for each hill, highest first
  std::vector<Estimate> visited;  // wherever else a climb ended
};

// It finds the summits that come within `margin` of the highest. `fitted` is
// the best of a survey, if there has been one.
Relief relief(Surface& surface, const Space& space, double margin,
              const std::optional<Vector>& fitted);

// The cheap part of a survey: the best of `top` and so many hops from it. The
// restarts are tried too, unless they would outnumber the hops.
Estimate after_hops(Surface& surface, const Space& space, const Estimate& top,
                    Index hops);

// Everyone's maximum at once, if the likelihood has an exact way to it.
std::optional<std::vector<Survey>> solve_everyone(
    const Likelihood& likelihood, const Space& space,
    const std::vector<Indices>& people);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_
