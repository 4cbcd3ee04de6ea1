#ifndef FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_
#define FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_

#include <vector>

#include "populations/atlas.h"

namespace funclearn {

// The size of a proposal, at most 1, which learns while a chain is warming up.
struct Stride {
  double size = 1;
  double tries = 0;

  void learn(bool accepted);
};

// Everyone's latent values in a chain, and the moves that change one
// participant's while the population stands still. A participant's `values` are
// stacked, cell after cell.
class People {
 public:
  // `latent` has a column for each cell. The cells and the stream must outlive
  // it. With no `atlases`, each cell gets its first when it is placed.
  People(Cells& cells, Matrix latent, std::vector<Atlas> atlases,
         const Random& random);

  Cells& cells() const { return cells_; }
  const Matrix& latent() const { return latent_; }
  const std::vector<Atlas>& atlases() const { return atlases_; }
  double log_likelihood(Index cell) const { return log_likelihoods_[cell]; }
  // The sites of some cells as one. They are each cell's main site or, if
  // `local`, that of the page where it now is.
  Site joint_site(const Indices& cells, bool local) const;

  // The page of a cell's atlas that joint_site() takes.
  const Atlas::Page& page_of(Index cell, bool local) const;

  // Readies a participant's cells, at the latent values that they have.
  void place(Index participant);
  // One for each cell. It spares those whose values have not changed.
  Vector log_likelihoods_at(const Indices& cells, const Vector& values);
  void set_all(const Indices& cells, const Vector& values,
               const Vector& log_likelihoods);

  // All the continuous latents at once, and then single latents by leaps.
  void move(Index participant, const PersonPrior& prior, bool tuning);
  // Around where the participant has been while tuning, since the last time.
  void revise_atlases(Index participant, Distribution distribution);

 private:
  const Indices& cells_of(Index participant) const {
    return cells_.population().participants[participant];
  }
  // A Metropolis step to new values. `log_ratio` is all of its acceptance ratio
  // but the likelihood and the prior.
  bool attempt(const Indices& cells, const PersonPrior& prior,
               const Vector& proposed, double log_ratio);
  // New coordinates, whose `block` stands to one guide much as it now stands to
  // another. It adds its part of the acceptance ratio to `log_ratio`.
  Vector proposal(Vector values, const Indices& block, const Normal& from,
                  const Normal& to, double stride, double& log_ratio) const;
  void move_cell(const Indices& cells, const PersonPrior& prior, Index place,
                 bool tuning);
  void move_all_cells(Index participant, const PersonPrior& prior, bool tuning);
  void leap(const Indices& cells, const PersonPrior& prior, Index which,
            double stride);

  Cells& cells_;
  const Random& random_;
  Matrix latent_;
  Vector log_likelihoods_;
  std::vector<Atlas> atlases_;
  Indices continuous_;
  std::vector<Stride> participant_strides_;
  std::vector<Stride> cell_strides_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_
