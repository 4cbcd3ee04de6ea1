#ifndef FUNCLEARN_CORE_ESTIMATION_PROFILE_H_
#define FUNCLEARN_CORE_ESTIMATION_PROFILE_H_

#include <optional>
#include <vector>

#include "estimation/survey.h"

// Profile-likelihood intervals. An interval ends where the profile falls
// through a `floor`, which is the highest log-likelihood less a cut-off. A new
// setting costs far more than new parameters of the response, so the way there
// has two steps, which take turns until the second gains next to nothing.
//
// Follow: move along the axis to the floor, and climb only the response's
//         parameters. The settings drift as they did on the way so far.
// Relax:  there, climb the settings too, and look for a higher hill.

namespace funclearn {

// One person's log-likelihood along an axis, maximised over the others.
class Profile {
 public:
  // `responses` has the numbers of the person's responses. Drops in
  // log-likelihood of up to about `depth` are accurate. `fitted` is the
  // person's best fit, if that is known. The likelihood and the space must
  // outlive the profile.
  Profile(const Likelihood& likelihood, Indices responses, const Space& space,
          double depth, const std::optional<Vector>& fitted = std::nullopt);

  // How far the profile lies below the maximum where an `axis` has that
  // `value`.
  double drop(Index axis, double value);
  // The values of an `axis` whose drop is within the `cutoff`. They are the two
  // outermost or, for a discrete axis, all.
  std::vector<double> interval(Index axis, double cutoff);

 private:
  // A walk along an axis, upwards in value if `way` is 1 and downwards if it is
  // -1, for as long as the profile lies above the `floor`.
  struct Walk {
    Index axis;
    double way;
    double floor;
    Vector drift;  // of each setting's position, for a step of 1
  };

  // Where a walk met the floor.
  struct Crossing {
    Estimate near;  // a point close to the floor
    double value;   // of the axis, at the floor itself
    double slope;   // of excess() there, or 0 if that is not known
    bool is_found;  // otherwise the range ended first
  };

  double top() const { return relief_.summits[0].log_likelihood; }
  // The best that a climb finds with an axis held, if it gets near the `floor`.
  Estimate held_at(const Estimate& from, Index axis, double value,
                   double floor);
  // How far a point lies below the `floor`, on a scale that is nearly linear
  // along the axis: the square root of the drop.
  double excess(const Estimate& point, double floor) const;
  // The best parameters of the response, once a walk has moved `from` a point
  // to a new `position` on its axis.
  Estimate step_to(const Estimate& from, const Walk& walk, double position);
  // Walks to the floor from a point `inside` the interval. Its first step has
  // the length `stride`.
  Crossing follow(Estimate inside, const Walk& walk, double stride);
  // The best point with the axis held as it is `near` the floor. It updates the
  // walk's drift from how the settings have moved since the point `behind`.
  Estimate relax(const Estimate& near, const Estimate& behind, Walk& walk);
  // The value of an `axis` at which the profile falls through the `floor`,
  // going one `way` from a point `inside` the interval.
  double edge(Estimate inside, Index axis, double way, double floor);
  // The interval's end in one direction, which is the furthest edge of any
  // hill.
  double outermost(Index axis, double way, double floor);

  Surface surface_;
  const Space& space_;
  Relief relief_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_PROFILE_H_
