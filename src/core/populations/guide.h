#ifndef FUNCLEARN_CORE_POPULATIONS_GUIDE_H_
#define FUNCLEARN_CORE_POPULATIONS_GUIDE_H_

#include <vector>

#include "populations/atlas.h"

// Proposals for a participant, whose latent `values` are stacked, cell after
// cell.

namespace funclearn {

// One page of each cell's atlas, or null for a cell whose values stay.
using Pages = std::vector<const Page*>;

// A prior times the sites of some pages, as a normal distribution in their
// charts. It is of the `moved` latents of the cells that have a page, given the
// rest of the `values`. Those must include any that the charts bend.
class Guide {
 public:
  Guide(const PersonPrior& prior, const Indices& cells, Pages pages,
        const Vector& values, const Indices& moved);

  Index size() const { return size_of(block_); }
  // To and from independent standard normal numbers. Some of those stand for no
  // values, and give NaN.
  Vector standardised(Vector values) const;
  Vector values_at(Vector standard) const;
  // The log of the volume of those numbers for each volume of values.
  double log_volume(const Vector& values) const;

 private:
  Pages pages_;
  Vector values_;
  Indices block_;  // the places of what is moved
  Normal normal_;
};

// A stand-in for a participant's whole posterior, from which their values can
// be drawn afresh: first each cell's page and paged latent, and then all the
// rest.
class Likeness {
 public:
  // The arguments must outlive it.
  Likeness(const Cells& cells, const std::vector<Atlas>& atlases,
           const PersonPrior& prior, const Indices& own);

  // Several pages may describe the same values. So a density here is that of
  // the values and the pages, over the chance of those pages given the values.
  // It serves as the values' own would, in a Metropolis step or as a weight.
  struct Sample {
    Vector values;  // NaN if the draw stands for none
    double log_density;
  };
  Sample draw(const Random& random) const;
  double log_density(const Vector& values, const Random& random) const;

 private:
  Atlas::Chooser chooser(Index place, const Vector& values) const;

  const Cells& cells_;
  const std::vector<Atlas>& atlases_;
  const PersonPrior& prior_;
  const Indices& own_;
};

// The prior of the paged latent in the cell at some `place`, given its `values`
// in the others among the first `known`.
Logistic position_prior(const Cells& cells, const PersonPrior& prior,
                        const Indices& own, Index place, const Vector& values,
                        Index known);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_GUIDE_H_
