#ifndef FUNCLEARN_CORE_POPULATIONS_ATLAS_H_
#define FUNCLEARN_CORE_POPULATIONS_ATLAS_H_

#include <vector>

#include "populations/page.h"

// A sitting's `atlas` is the set of its pages (see page.h), which together
// describe all of its likelihood that the posterior reaches.
//
// One page would not do, because a likelihood often has a ridge that bends with
// a setting. The shorter a searcher's length scale is, the larger their gamma
// must be, and ever more so. No one quadratic follows that. So an atlas has a
// page for each hill at each node of the paged latent.
//
// A value of the paged latent is called a `position`. Each node that has pages
// serves a `stretch` of positions: its own, and those of any nearby nodes that
// have no page.

namespace funclearn {

// An `opening` is the number of a page, and a position within that page's
// stretch.
struct Opening {
  Index page;
  double position;
};

class Atlas {
 public:
  Atlas() = default;
  // The atlas of one `sitting`, from its `pages` in any order. There must be at
  // least one.
  Atlas(Sittings& sittings, Index sitting, std::vector<Page> pages);

  const std::vector<Page>& pages() const { return pages_; }
  // The position among a sitting's `latent` values, or 0 if no latent is paged.
  double position(const VectorView& latent) const {
    return paged_ < 0 ? 0 : latent[paged_];
  }

  // Draws one of the pages of the stretch that holds some `latent` values, by
  // how well each describes them.
  Index draw_page(const VectorView& latent, const Random& random) const;
  // The log of the chance that draw_page() gives that `page`. Every lane must
  // lie in the page's stretch.
  PerLane log_chances(Index page, const Batch& latent) const;
  // Draws a page that continues the page `from`, in the stretch of a new
  // `position`. To `log_ratio` it adds the log of the chance of the way back
  // over the chance of this way.
  Index turn_page(Index from, double position, const Random& random,
                  double& log_ratio) const;

  // Proposes openings, by the evidence of the pages and a prior on the
  // position.
  class Chooser {
   public:
    // The atlas must outlive the chooser.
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
  // The chances of draw_page(), with a column for each page of a `stretch`.
  Batch chances_within(Index stretch, const Batch& latent) const;
  // `spread` is about how much people differ in the paged latent.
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
