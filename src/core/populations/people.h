#ifndef FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_
#define FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_

#include <vector>

#include "populations/guide.h"

namespace funclearn {

// A whole number whose mean is the `rate`.
inline Index times_at(double rate, const Random& random) {
  return static_cast<Index>(rate + random.uniform());
}

// Some values of a participant's, each in a lane, and how much each counts.
struct Ensemble {
  Batch values;
  Batch log_likelihoods;  // a column for each cell
  PerLane log_weights;    // the posterior over the density of proposing them
};

// Everyone's latent values in a chain, and the moves that change one
// participant's while the population stands still. A participant's `values` are
// stacked, cell after cell.
class People {
 public:
  // `latent` has a column for each cell. The cells, their atlases and the
  // stream must outlive it.
  People(Cells& cells, Matrix latent, const std::vector<Atlas>& atlases,
         const Random& random);

  Cells& cells() const { return cells_; }
  const Matrix& latent() const { return latent_; }
  const std::vector<Atlas>& atlases() const { return atlases_; }
  double log_likelihood(Index cell) const { return log_likelihoods_[cell]; }

  // One for each cell. It spares those whose values have not changed.
  Vector log_likelihoods_at(const Indices& cells, const Vector& values);
  void set(Index cell, const VectorView& latent, double log_likelihood);
  void set_all(const Indices& cells, const Vector& values,
               const Vector& log_likelihoods);

  // Puts a participant near their posterior, wherever they were.
  void place(const Indices& cells, const PersonPrior& prior);
  // Moves each of their cells as a block, and then all of them at once. Returns
  // the share of the cells that jumped.
  double move(const Indices& cells, const PersonPrior& prior);

 private:
  // Fills in the rest of an ensemble, from its `values` and the log densities
  // of proposing them. Lanes before `first_new` have the present values.
  Ensemble weigh(const Indices& cells, const PersonPrior& prior,
                 const Indices& places, Batch values,
                 const PerLane& log_densities, Index first_new);
  void settle(const Indices& cells, const Ensemble& ensemble, Index lane);
  // Returns whether it jumped to the proposed ensemble.
  bool move_block(const Indices& cells, const PersonPrior& prior, Index place);

  Cells& cells_;
  const std::vector<Atlas>& atlases_;
  const Random& random_;
  Matrix latent_;
  Vector log_likelihoods_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_
