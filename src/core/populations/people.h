#ifndef FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_
#define FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_

#include <vector>

#include "populations/guide.h"

namespace funclearn {

// A whole number whose mean is the `rate`.
inline Index times_at(double rate, const Random& random) {
  return static_cast<Index>(rate + random.uniform());
}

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
  void set_all(const Indices& cells, const Vector& values,
               const Vector& log_likelihoods);

  // A page for each of the cells, by how well it describes their values now.
  Indices draw_pages(const Indices& cells) const;
  double log_chance(const Indices& cells, const Indices& pages,
                    const Vector& values) const;
  Pages pages_of(const Indices& cells, const Indices& pages) const;

  // Puts a participant near their posterior, wherever they were.
  void place(const Indices& cells, const PersonPrior& prior);
  // Each cell as a block, so many times; then all the cells at once; and then,
  // with conditions, single latents by leaps, as often as their `efforts` say.
  // Returns the share of the cells' moves that were taken.
  double move(const Indices& cells, const PersonPrior& prior, Index times,
              const Vector& efforts);

 private:
  // A Metropolis step to new values. `log_ratio` is all of its acceptance ratio
  // but the likelihood and the prior.
  bool attempt(const Indices& cells, const PersonPrior& prior,
               const Vector& proposed, double log_ratio);
  // New values, which stand to one guide much as the `values` stand to another.
  // It adds its part of the acceptance ratio to `log_ratio`.
  Vector stepped(const Vector& values, const Guide& from, const Guide& to,
                 double stride, double& log_ratio) const;
  bool move_cell(const Indices& cells, const PersonPrior& prior, Index place);
  void move_all_cells(const Indices& cells, const PersonPrior& prior);
  void redraw(const Indices& cells, const PersonPrior& prior);
  void leap(const Indices& cells, const PersonPrior& prior, Index which,
            double stride);

  Cells& cells_;
  const std::vector<Atlas>& atlases_;
  const Random& random_;
  Matrix latent_;
  Vector log_likelihoods_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_
