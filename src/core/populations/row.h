#ifndef FUNCLEARN_CORE_POPULATIONS_ROW_H_
#define FUNCLEARN_CORE_POPULATIONS_ROW_H_

#include <functional>

#include "populations/population.h"

// A latent's `row` is its coefficients, its SDs and its correlations with the
// other latents. Those numbers only set its regression on the others, whose own
// distribution they leave alone. So a row can be updated cheaply, by itself.

namespace funclearn {

// The regression of a participant's offset in one latent on their offsets in
// the others.
class RowRegression {
 public:
  // It reads all of the `distribution` but the row of the latent `which`, so
  // update() must be called before the slopes are used. The population must
  // outlive it.
  RowRegression(const Population& population, const Distribution& distribution,
                Index which);

  // Reads the row again. The rest of the distribution must not have changed.
  // Returns the row's log prior, or -Inf if it is no possible row.
  double update(const Distribution& distribution);

  // There is a slope for each latent, with 0 for the row's own.
  const Vector& slopes() const { return slopes_; }
  double residual_variance() const { return residual_variance_; }
  // The precision of the other latents' offsets, with zeros in this latent's
  // row and column.
  Matrix precision_of_others() const;

 private:
  const Population& population_;
  Index which_;
  Matrix inverse_correlations_;  // of the others, with those zeros
  Vector inverse_sds_;
  Vector slopes_;
  double residual_variance_ = 0;
};

// The numbers of a row that are to move.
struct RowMove {
  Index which;
  // The numbers of the coefficients that move.
  Indices coefficients;
  // Whether the SD that moves is that between people or that within them.
  double Spread::*sd;
  bool moves_correlations;
  // About how far a coefficient can go, and how far the SD can.
  double coefficient_width;
  double sd_width;
};

// Takes a step of slice sampling in each of the numbers of a `move`, and leaves
// the result in the `distribution`. `log_posterior` must read the distribution
// as it then stands.
void sweep_row(const RowMove& move,
               const std::function<double()>& log_posterior,
               const Random& random, Distribution& distribution);

// The same, but it takes so many `steps`, each in a number that is picked at
// random, which makes the whole reversible. Returns what they gained in the log
// posterior.
double wander_row(const RowMove& move, Index steps,
                  const std::function<double()>& log_posterior,
                  const Random& random, Distribution& distribution);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_ROW_H_
