#ifndef FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_
#define FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_

#include "populations/population.h"

namespace funclearn {

// Of the coefficients and the SDs, up to a constant.
double log_prior(const Latent& latent, const Distribution& distribution);

// The step in the coefficients that adds 1 to a random cell's predictor. The
// design is orthogonal, so it moves that cell's group and no other.
Vector group_direction(const Latent& latent, const Random& random);

// Draws a distribution afresh, given the latent values of some participants,
// with their own deviations integrated out.
void update_distribution(const Population& population, Index which,
                         const Indices& participants, const VectorView& latent,
                         const Random& random, Distribution& distribution);

// Gives one participant's cells new rows of `latent`, from the population.
void draw_participant(const Population& population,
                      const std::vector<Distribution>& distributions,
                      const Indices& cells, const Random& random,
                      Matrix& latent);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_DISTRIBUTION_H_
