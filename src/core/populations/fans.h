#ifndef FUNCLEARN_CORE_POPULATIONS_FANS_H_
#define FUNCLEARN_CORE_POPULATIONS_FANS_H_

#include <vector>

#include "populations/people.h"

// Updates of latents' spreads, in which everyone stays as many SDs from the
// mean as they were. A `fan` is the present spreads and several others, each in
// a lane. So one batch of likelihoods for each sitting weighs them all.
//
// A fan of one latent suits one of which the data say little, such as a habit
// that nobody has. Its mean can cross its whole plateau in one step, however
// small its SD is. A fan of two suits latents that stand in for each other, as
// a large error does for frequent slips. Everyone can then change accounts at
// once.

namespace funclearn {

class Fans {
 public:
  // For the `fanned` latents. The fans take their size and shape from some
  // `draws`. The population must outlive them.
  Fans(const Population& population, Indices fanned,
       const std::vector<Draw>& draws);

  // Draws those latents' spreads in the `distribution` from a new fan, and
  // moves the `members` with them.
  void update(const Indices& members, const Random& random, People& people,
              Distribution& distribution) const;

 private:
  // The distributions of a fan, with the present one first.
  struct Fan {
    std::vector<Distribution> distributions;
    PerLane log_weights;  // their prior over the density of proposing them
  };

  // The fanned spreads' `numbers` are their coefficients and SDs, end to end.
  // These two convert to them and back.
  Vector numbers_of(const Distribution& distribution) const;
  Distribution with_numbers(Distribution distribution,
                            const Vector& numbers) const;
  Normal fit_to(const std::vector<Draw>& draws) const;
  Fan open(const Distribution& present, const Random& random) const;

  const Population& population_;
  Indices fanned_;
  Normal usual_;  // the numbers, as they were in the draws
};

// The `partner` of the latent `which` is the one among the `others` whose mean
// went most closely with its own in the `draws`. It is -1 if there is no other.
Index find_partner(Index which, const Indices& others,
                   const std::vector<Draw>& draws);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_FANS_H_
