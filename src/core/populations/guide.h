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
  // To and from independent standard normal numbers, which come latent after
  // latent. A latent's values depend only on its own numbers and on later ones.
  // Some numbers stand for no values, and give NaN.
  Vector standardised(Vector values) const;
  Batch values_at(Batch standard) const;
  Vector value_at(const Vector& standard) const {
    return values_at(in_all_lanes(standard)).row(0);
  }
  // The log of the volume of those numbers for each volume of values.
  PerLane log_volumes(const Batch& values) const;
  double log_volume(const Vector& values) const {
    return log_volumes(in_all_lanes(values))[0];
  }

 private:
  Pages pages_;
  Vector values_;
  Indices block_;  // the places of what is moved
  Normal normal_;
};

// A page for each of some cells, with `values` whose paged latents lie in the
// stretches of those pages.
struct Reading {
  Indices pages;
  Vector values;
  double log_density;  // of proposing those pages and paged latents
};

// A stand-in for a participant's posterior, from which their values can be
// drawn afresh: first a reading, and then the rest from its guide.
class Likeness {
 public:
  static constexpr Index kAllCells = -1;

  // It is of all their `own` cells, or of the one at some `place` given the
  // others. The arguments must outlive it.
  Likeness(const Cells& cells, const std::vector<Atlas>& atlases,
           const PersonPrior& prior, const Indices& own,
           Index place = kAllCells);

  // Of the cells that it describes.
  const Indices& places() const { return places_; }

  // Its pages are drawn by how well they describe the values.
  Reading read(const Vector& values, const Random& random) const;
  Reading draw_reading(Vector values, const Random& random) const;
  Guide guide(const Reading& reading, const Indices& moved) const;

  // Several pages may describe the same values. So a density here is that of
  // the values and the pages, over the chance of those pages given the values.
  // It serves as the values' own would, in a Metropolis step or as a weight.
  PerLane log_densities(const Reading& reading, const Guide& guide,
                        const Batch& standard, const Batch& values) const;
  double log_density(const Vector& values, const Random& random) const;

  // Draws of all the latents, whose lanes share their settings.
  struct Sample {
    Batch values;  // NaN in a lane that stands for none
    PerLane log_densities;
  };
  Sample draw(const Random& random) const;

 private:
  Atlas::Chooser chooser(Index place, const Vector& values) const;

  const Cells& cells_;
  const std::vector<Atlas>& atlases_;
  const PersonPrior& prior_;
  const Indices& own_;
  Indices places_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_GUIDE_H_
