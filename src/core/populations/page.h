#ifndef FUNCLEARN_CORE_POPULATIONS_PAGE_H_
#define FUNCLEARN_CORE_POPULATIONS_PAGE_H_

#include "populations/chart.h"
#include "populations/prior.h"
#include "populations/sittings.h"

// A `page` is a normal approximation to one hill of a sitting's likelihood. It
// holds at one node of the paged latent, and describes the guided latents (see
// sittings.h for those words). A sitting's pages make up its atlas (atlas.h).
//
// A page's `site` is a quadratic that stands in for the log-likelihood on that
// hill. A site times the population's prior is a normal distribution, from
// which the sampler proposes. The exact likelihood then accepts or refuses, so
// a poor page costs only time.

namespace funclearn {

// The quadratic shift' x - x' precision x / 2. It is flat along all but the
// guided latents.
struct Site {
  Matrix precision;
  Vector shift;

  Site& operator+=(const Site& other) {
    precision += other.precision;
    shift += other.shift;
    return *this;
  }
};

struct Page {
  // The latent values at the top of the hill.
  Vector summit;
  // The coordinates in which the site is a quadratic (see chart.h).
  Chart chart;
  Site site;
  // The posterior of the guided coordinates, under the prior with which the
  // page was made.
  Normal hill;
  // The log of the likelihood, averaged over those coordinates.
  double log_evidence;

  // How far some `latent` values lie from the hill, in its SDs. `guided` has
  // the numbers of the guided latents. It is NaN where the chart does not
  // reach.
  Vector standardised(const VectorView& latent, const Indices& guided) const {
    return hill.standardised(elements(chart.coordinates(latent), guided));
  }
  // The log of the likelihood times the prior density in each lane, as the page
  // approximates it.
  PerLane log_heights(const Batch& latent, const Indices& guided) const;
};

// Where a climb of a sitting's posterior ended.
struct Summit {
  Vector latent;
  double height;     // the log of the prior times the likelihood
  Matrix curvature;  // what the climb learned, for the next to start with
};

// A sitting's posterior along its guided latents, while the others stand still.
// It finds the hills and makes their pages.
class SittingPosterior {
 public:
  // The sittings and the prior must outlive it.
  SittingPosterior(Sittings& sittings, Index sitting, const PersonPrior& prior);

  // The log of the prior times the likelihood, at some `latent` values.
  double height(const Vector& latent);
  // Climbs `from` some latent values. `curvature` is that of a nearby summit,
  // or is empty. The climb is given up if it is not going to reach the height
  // `floor`.
  Summit climb(const Vector& from, Matrix curvature, double floor);
  Page page_at(const Summit& summit);

 private:
  struct Fit;

  // The log posterior at some guided `coordinates` of a chart, with the other
  // latents as they are in `around`. It is a density of the latent values if
  // `of_latent`, and otherwise of the coordinates themselves. It fills in the
  // `gradient` along the coordinates.
  double log_density(const Chart& chart, const Vector& around,
                     const Vector& coordinates, bool of_latent,
                     Vector& gradient);
  // The `precision`, with any direction that is flatter than the prior made as
  // steep as that.
  Matrix at_least_prior(const Matrix& precision) const;
  Matrix curvature_at(const Summit& summit, const Chart& chart);
  // Measures how well a normal `hill` agrees with the posterior.
  Fit assess(const Chart& chart, const Vector& around, Normal hill);
  // Moves and narrows a fit's hill until it agrees better.
  Fit improved(Fit fit, const Vector& around);

  Sittings& sittings_;
  Indices own_;  // the one sitting
  const PersonPrior& prior_;
  const Indices& guided_;
  Vector spreads_;       // of the guided latents
  Normal given_others_;  // their prior, of which only the precision is used
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_PAGE_H_
