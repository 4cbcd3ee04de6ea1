#ifndef FUNCLEARN_CORE_POPULATIONS_ATLAS_H_
#define FUNCLEARN_CORE_POPULATIONS_ATLAS_H_

#include <vector>

#include "populations/page.h"

// A likelihood often has a ridge that bends with a setting: the shorter a
// searcher's length scale, the larger their gamma must be, and ever more so. No
// one quadratic follows that. So a cell's atlas has a page for each hill at
// each node of the paged latent that its posterior reaches. Each such node has
// a `stretch` of that latent: its own, and those of nearby nodes with no page.

namespace funclearn {

// A page and a value of the paged latent within its stretch.
struct Opening {
  Index page;
  double position;
};

class Atlas {
 public:
  Atlas() = default;
  Atlas(Cells& cells, Index cell, std::vector<Page> pages);

  const std::vector<Page>& pages() const { return pages_; }
  // The paged latent among a cell's, or 0 if there is none.
  double position(const VectorView& latent) const {
    return paged_ < 0 ? 0 : latent[paged_];
  }

  // One of the pages of the stretch that holds some latent values, by how well
  // each describes them.
  Index draw_page(const VectorView& latent, const Random& random) const;
  // Of drawing that page, in lanes that all lie in its stretch.
  PerLane log_chances(Index page, const Batch& latent) const;
  // The page that best continues one, in the stretch of a new position. It adds
  // the log of the chance of the way back, over that of this, to `log_ratio`.
  Index turn_page(Index from, double position, const Random& random,
                  double& log_ratio) const;

  // Proposes openings, by the evidence of the pages and a prior on the
  // position.
  class Chooser {
   public:
    Chooser(const Atlas& atlas, Logistic prior);

    Opening draw(const Random& random) const;
    double log_density(Opening opening) const;

   private:
    const Atlas& atlas_;
    Logistic prior_;
    Array below_;  // the prior's chance of falling below each border
    Array chances_;
  };

  // What the evidence of the pages says of the position, as a site of one
  // number.
  const Site& position_site() const { return position_site_; }

 private:
  Index stretch_at(double position) const;
  // A column for each of its pages.
  Batch chances_within(Index stretch, const Batch& latent) const;
  void fit_position_site(double spread);

  Index paged_ = -1;
  Indices guided_;
  std::vector<Page> pages_;  // in order of their stretches
  Array weights_;            // for proposing them
  Indices stretch_of_;       // each page
  Starts starts_;            // of each stretch's pages
  Array borders_;            // of the stretches, from -Inf to Inf
  Site position_site_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_ATLAS_H_
