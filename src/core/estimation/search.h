#ifndef FUNCLEARN_CORE_ESTIMATION_SEARCH_H_
#define FUNCLEARN_CORE_ESTIMATION_SEARCH_H_

#include <vector>

#include "estimation/surface.h"

namespace funclearn {

struct Survey {
  Estimate best;  // of those that tie, the one with the smallest setting
  bool identified = true;  // no setting far from it ties
  std::vector<Estimate>
      summits;  // the local maxima near it in height, highest first
};

// Searches every setting on the grid, and climbs from the best. It finds the
// summits that come within `margin` of the highest.
Survey survey(Surface& surface, const Space& space, double margin);

// Each person's maximum. `done` is called after each of those who take a while.
std::vector<Survey> maximise(const Likelihood& likelihood, const Space& space,
                             const std::vector<Indices>& people,
                             const Progress& done);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_SEARCH_H_
