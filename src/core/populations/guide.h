#ifndef FUNCLEARN_CORE_POPULATIONS_GUIDE_H_
#define FUNCLEARN_CORE_POPULATIONS_GUIDE_H_

#include <vector>

#include "populations/atlas.h"

// Proposals for one participant, made from the pages of their sittings (see
// page.h). Their latent `values` are stacked, one sitting after another.

namespace funclearn {

// One page of each sitting's atlas, or null for a sitting whose values stay.
using Pages = std::vector<const Page*>;

// A `guide` is a normal approximation to a participant's posterior. It is their
// prior times the sites of some pages, in those pages' charts.
class Guide {
 public:
  // `pages` has an entry for each of the participant's `sittings`. The guide
  // describes the `moved` latents of the sittings that have a page, given the
  // rest of the `values`. The moved latents must include any that the charts
  // bend.
  Guide(const PersonPrior& prior, const Indices& sittings, Pages pages,
        const Vector& values, const Indices& moved);

  Index size() const { return size_of(block_); }
  // These three convert values to and from independent standard normal numbers,
  // which come latent after latent. A latent's values depend only on its own
  // numbers and on later ones. Some numbers stand for no values, and give NaN.
  Vector standardised(Vector values) const;
  Batch values_at(Batch standard) const;
  Vector value_at(const Vector& standard) const {
    return values_at(in_all_lanes(standard)).row(0);
  }
  // The log of the Jacobian, which is the volume of those numbers for each
  // volume of values.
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

// A `reading` is a choice of one page for each of some sittings, with `values`
// whose paged latents lie in the stretches of those pages.
struct Reading {
  Indices pages;
  Vector values;
  double log_density;  // of proposing those pages and paged latents
};

// A `likeness` is a stand-in for a participant's whole posterior, over all
// their pages. Their values can be drawn afresh from it: first a reading, and
// then the rest from that reading's guide.
class Likeness {
 public:
  static constexpr Index kAllSittings = -1;

  // `own` has the numbers of the participant's sittings. The likeness describes
  // all of them, or else the one at some `place` given the others. The
  // arguments must outlive it.
  Likeness(const Sittings& sittings, const std::vector<Atlas>& atlases,
           const PersonPrior& prior, const Indices& own,
           Index place = kAllSittings);

  // The places of the sittings that it describes.
  const Indices& places() const { return places_; }

  // A reading of the `values` as they are. Its pages are drawn by how well they
  // describe the values.
  Reading read(const Vector& values, const Random& random) const;
  // A fresh reading. It draws new pages and paged latents, and keeps the rest
  // of the `values`.
  Reading draw_reading(Vector values, const Random& random) const;
  // The guide of a reading's pages, for the `moved` latents.
  Guide guide(const Reading& reading, const Indices& moved) const;

  // The log density of proposing each lane's `values`, which a reading's
  // `guide` made from the `standard` numbers.
  //
  // Several pages may describe the same values. So a density here is that of
  // the values and the pages, over the chance of those pages given the values.
  // It serves as the values' own would, in a Metropolis step or as a weight.
  PerLane log_densities(const Reading& reading, const Guide& guide,
                        const Batch& standard, const Batch& values) const;
  // The same for given `values`, under a reading of them that it draws.
  double log_density(const Vector& values, const Random& random) const;

  // Draws of all the latents, whose lanes share their settings.
  struct Sample {
    Batch values;  // NaN in a lane that stands for none
    PerLane log_densities;
  };
  Sample draw(const Random& random) const;

 private:
  // What proposes the page and the paged latent of the sitting at a `place`.
  Atlas::Chooser chooser(Index place, const Vector& values) const;

  const Sittings& sittings_;
  const std::vector<Atlas>& atlases_;
  const PersonPrior& prior_;
  const Indices& own_;
  Indices places_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_GUIDE_H_
