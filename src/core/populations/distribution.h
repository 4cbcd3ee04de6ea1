#ifndef FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_
#define FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_

#include "populations/population.h"

// Updates of the population while the people stand still. They mix well where
// each person's data are strong. `members` has the numbers of the participants
// who do not guess, who alone count. `latent` has a column of latent values for
// each sitting.

namespace funclearn {

// Draws the coefficients, the SDs and the correlations of the `distribution`
// afresh.
void update_distribution(const Population& population, const Indices& members,
                         const Matrix& latent, const Random& random,
                         Distribution& distribution);

// Draws the members' offsets, given their sittings. It returns a column for
// each member.
Matrix draw_offsets(const Population& population, const Indices& members,
                    const Matrix& latent, const Distribution& distribution,
                    const Random& random);

// The log prior of a whole distribution, up to a constant. It is -Inf unless
// the correlations are positive definite.
double log_prior(const Population& population,
                 const Distribution& distribution);

// Draws the share of guessers and the effects on it afresh, given who guesses
// in the `draw`.
void update_guess_share(const Guessing& guessing, const Random& random,
                        Draw& draw);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_
