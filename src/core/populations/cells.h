#ifndef FUNCLEARN_CORE_POPULATIONS_CELLS_H_
#define FUNCLEARN_CORE_POPULATIONS_CELLS_H_

#include <vector>

#include "estimation/space.h"
#include "memo.h"
#include "populations/population.h"

namespace funclearn {

// Each cell's log-likelihood as a function of its latent values.
//
// A chain asks for nearly the same settings again and again. So where states
// are costly, up to three continuous settings are interpolated linearly, on a
// lattice whose nodes are computed when they are first needed. Its step is less
// than the SD of the cell's peak.
class Cells {
 public:
  // `peaks` has each cell's latent values near its maximum, and `held` its
  // value on each axis, of which those without a latent are used. Both have a
  // column for each cell.
  Cells(LikelihoodPtr likelihood, Space space, std::vector<Indices> responses,
        Population population, Matrix peaks, Matrix held);

  const Population& population() const { return population_; }
  const Matrix& peaks() const { return peaks_; }
  Index size() const { return size_of(responses_); }
  bool has_quick_totals() const { return likelihood_->has_quick_totals(); }
  bool is_setting(Index which) const {
    return population_.latents[which].axis < space_.setting_size;
  }

  double log_likelihood(Index cell, const Vector& latent);
  // The number of the candidate that a discrete latent's value stands for.
  Index candidate(Index which, double latent) const;
  // Whether two values of a latent stand for the same candidate.
  bool are_alike(Index which, double first, double second) const;
  // About the SD of the likelihood's peak along one latent, or the latent's
  // spread if that is less.
  double peak_width(Index cell, Index which);
  // Frees what was kept for a cell that is done with.
  void forget(Index cell);

 private:
  const Axis& axis_of(Index which) const;
  double value(Index which, double latent) const;
  double exact(Index cell, const Vector& latent);
  double interpolate(Index cell, const Vector& latent);

  LikelihoodPtr likelihood_;
  Space space_;
  std::vector<Indices> responses_;
  Population population_;
  Matrix peaks_;
  Matrix held_;
  Indices interpolated_;
  Matrix steps_;  // of the lattice; NaN until a cell is first used
  Index budget_;
  std::vector<Memo<State>> states_;  // of each cell
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CELLS_H_
