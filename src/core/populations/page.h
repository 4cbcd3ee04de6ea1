#ifndef FUNCLEARN_CORE_POPULATIONS_PAGE_H_
#define FUNCLEARN_CORE_POPULATIONS_PAGE_H_

#include "populations/cells.h"
#include "populations/chart.h"
#include "populations/prior.h"

// A `page` describes one hill of a cell's likelihood, at one node of the paged
// latent. Its `site` is a quadratic that stands in for the log-likelihood
// there. A site and a population give a normal distribution, from which the
// sampler proposes. The exact likelihood then accepts or refuses, so a poor
// page costs only time.

namespace funclearn {

// shift' x - x' precision x / 2, which is flat along all but the guided
// latents.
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
  Vector summit;  // latent values
  Chart chart;
  Site site;  // in that chart
  // The hill's guided coordinates, under the prior with which it was fitted.
  Normal hill;
  double log_evidence;  // its likelihood, averaged over those coordinates

  // How far some latent values lie from the hill, in its SDs. It is NaN where
  // the chart does not reach.
  Vector standardised(const VectorView& latent, const Indices& guided) const {
    return hill.standardised(elements(chart.coordinates(latent), guided));
  }
  // The log of its likelihood times a prior density, as the hill has it.
  PerLane log_heights(const Batch& latent, const Indices& guided) const;
};

struct Summit {
  Vector latent;
  double height;     // the log of the prior times the likelihood
  Matrix curvature;  // what the climb learned, for the next to start with
};

// A cell's posterior along its guided latents, while the others stand still.
class CellPosterior {
 public:
  // The cells and the prior must outlive it.
  CellPosterior(Cells& cells, Index cell, const PersonPrior& prior);

  double height(const Vector& latent);
  Summit climb(const Vector& from, Matrix curvature, double floor);
  Page page_at(const Summit& summit);

 private:
  struct Fit;

  // The log density of some guided `coordinates` of a chart, whose other
  // latents are those of `around`. It is of the latent values, or else of the
  // coordinates themselves.
  double log_density(const Chart& chart, const Vector& around,
                     const Vector& coordinates, bool of_latent,
                     Vector& gradient);
  // With any direction that is flatter than the prior made as steep as that.
  Matrix at_least_prior(const Matrix& precision) const;
  Matrix curvature_at(const Summit& summit, const Chart& chart);
  Fit assess(const Chart& chart, const Vector& around, Normal hill);
  Fit improved(Fit fit, const Vector& around);

  Cells& cells_;
  Indices own_;  // the one cell
  const PersonPrior& prior_;
  const Indices& guided_;
  Vector spreads_;       // of the guided latents
  Normal given_others_;  // their prior, of which only the precision is used
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_PAGE_H_
