#ifndef FUNCLEARN_CORE_POPULATIONS_WAYS_H_
#define FUNCLEARN_CORE_POPULATIONS_WAYS_H_

#include "populations/population.h"

// There are several `ways` to move one latent's spread together with the
// people. Which goes furthest depends on what the data say of that latent. So a
// chain records how far each has gone, and R/pool-adaptation.R gives the next
// chains more of the ways that went far.

namespace funclearn {

enum Way : Index {
  kRehearsed,  // carried, by a rehearsal (see carry.h and rehearsal.h)
  kFanned,     // see fans.h
  kPaired,     // fanned together with its partner
  kCombed,     // see combs.h
  kStepped,    // carried, by a step among past draws (see carry.h)
  kWayCount
};

// The sums of the squared steps in each part of the spreads. Each matrix has a
// row for each latent and a column for each way.
struct Travels {
  explicit Travels(Index latents)
      : coefficients(Matrix::Zero(latents, kWayCount)),
        between(coefficients),
        within(coefficients) {}

  void add(Index which, Way way, const Spread& from, const Spread& to) {
    coefficients(which, way) +=
        (to.coefficients - from.coefficients).squaredNorm();
    between(which, way) += square(to.between - from.between);
    within(which, way) += square(to.within - from.within);
  }

  Matrix coefficients;
  Matrix between;
  Matrix within;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_WAYS_H_
