#ifndef FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_
#define FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_

#include "populations/population.h"

// Updates of the population while the people stand still. They mix well where
// each person's data are strong. Only the `learners` count: the participants
// who do not guess. `latent` has a column for each cell.

namespace funclearn {

// Draws the coefficients, the SDs and the correlations afresh.
void update_distribution(const Population& population, const Indices& learners,
                         const Matrix& latent, const Random& random,
                         Distribution& distribution);

// The learners' offsets, given their cells: a column for each.
Matrix draw_offsets(const Population& population, const Indices& learners,
                    const Matrix& latent, const Distribution& distribution,
                    const Random& random);

// Up to a constant. It is -Inf unless the correlations are positive definite.
double log_prior(const Population& population,
                 const Distribution& distribution);

// Draws the share of guessers and the effects on it, given who guesses.
void update_guess_share(const Guessing& guessing, const Random& random,
                        Draw& draw);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_
