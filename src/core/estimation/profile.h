#ifndef FUNCLEARN_CORE_ESTIMATION_PROFILE_H_
#define FUNCLEARN_CORE_ESTIMATION_PROFILE_H_

#include <vector>

#include "estimation/maximiser.h"

namespace funclearn {

// One person's log-likelihood along an axis, maximised over the others.
class Profile {
 public:
  // Drops up to about `depth` are accurate. The arguments must outlive it.
  Profile(const Likelihood& likelihood, Indices responses, const Space& space,
          double depth);

  // How far it lies below the maximum.
  double drop(Index axis, double value);
  // The values whose drop is within the cut-off: the two outermost or, for a
  // discrete axis, all.
  std::vector<double> interval(Index axis, double cutoff);

 private:
  // The best that a climb finds with an axis held, if it gets near the `floor`.
  Estimate held_at(const Estimate& from, Index axis, double value,
                   double floor);
  // Follows the profile from a point above the `floor`, upwards in value if
  // `way` is 1 and downwards if it is -1, to where it falls through the floor.
  double edge(Estimate inside, Index axis, double way, double floor);

  Surface surface_;
  const Space& space_;
  Survey survey_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_PROFILE_H_
