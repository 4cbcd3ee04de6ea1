#ifndef FUNCLEARN_CORE_POPULATIONS_FANS_H_
#define FUNCLEARN_CORE_POPULATIONS_FANS_H_

#include <vector>

#include "populations/people.h"

// Updates of one latent's spread, in which everyone stays as many SDs from the
// mean as they were. They suit a latent of which the data say little, such as a
// habit that nobody has. Its mean can then cross its whole plateau in one step,
// however small its SD is.
//
// A `fan` is the present spread and several others, each in a lane. So one
// batch of likelihoods for each sitting weighs them all.

namespace funclearn {

class Fans {
 public:
  // For the latent `which`. They take their size and shape from some `draws`.
  // The population must outlive them.
  Fans(const Population& population, Index which,
       const std::vector<Draw>& draws);

  // Draws the latent's `spread` in the `distribution` from a new fan, and moves
  // the `members` with it.
  void update(const Indices& members, const Random& random, People& people,
              Distribution& distribution) const;

 private:
  const Population& population_;
  Index which_;
  Normal usual_;  // the spread's numbers, as they were in the draws
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_FANS_H_
