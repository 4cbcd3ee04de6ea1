#ifndef FUNCLEARN_CORE_POPULATIONS_ATLAS_H_
#define FUNCLEARN_CORE_POPULATIONS_ATLAS_H_

#include <map>
#include <vector>

#include "populations/sites.h"

// A likelihood often has a ridge that bends with a setting: the shorter a
// searcher's length scale, the larger their gamma must be, and ever more so. No
// one quadratic follows that. So a cell's atlas has a site for each stretch of
// the first continuous setting that its posterior reaches.

namespace funclearn {

class Atlas {
 public:
  struct Page {
    Site site;
    Chart chart;
    double anchor = 0;  // the setting's latent value, where it was fitted
    double weight = 1;  // about the share of the posterior that lies nearest it
  };

  Atlas() = default;
  // The heaviest page must come first.
  Atlas(const Cells& cells, std::vector<Page> pages);

  bool is_empty() const { return pages_.empty(); }
  const std::vector<Page>& pages() const { return pages_; }
  const Site& main_site() const { return pages_[0].site; }
  // The number of the page whose anchor is nearest.
  Index page_at(const VectorView& latent) const;
  // A page's site, held to the page's own stretch.
  Site framed_site(Index page) const;

  // A page to move to, and the chance that one leads to another.
  Index draw_page(Index from, const Random& random) const;
  double chance(Index from, Index to) const;

  void note_visit(const VectorView& latent);
  // Fits pages where the visits since the last time have been. If the atlas
  // `serves` well, it only adds new ones. `now` is the cell's latent values.
  void revise(Cells& cells, Index cell, const Vector& now, const Site& prior,
              bool serves, const Random& random);

 private:
  struct Visits {
    Vector sum;
    double count = 0;
  };

  double stretch_at(double position) const;
  Site frame(double anchor) const;
  // Around a centre, in whichever chart suits the likelihood there.
  void fit(Page& page, Cells& cells, Index cell, const Vector& centre,
           const Site& prior, const Random& random) const;

  Index setting_ = -1;  // the latent, or -1 if there is none
  double stretch_length_ = 1;
  std::vector<Page> pages_;
  std::map<double, Visits> visits_;  // by stretch
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_ATLAS_H_
