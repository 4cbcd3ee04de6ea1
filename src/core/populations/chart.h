#ifndef FUNCLEARN_CORE_POPULATIONS_CHART_H_
#define FUNCLEARN_CORE_POPULATIONS_CHART_H_

#include "linalg/lanes.h"
#include "populations/population.h"

namespace funclearn {

// A `chart` is a system of coordinates for a sitting's latent values, chosen so
// that the log-likelihood is nearly a quadratic in them. The plain chart is the
// latent values themselves.
//
// Some parameters add up in the likelihood, as the weights of a searcher's log
// odds do. Where the data fix only their sum, the ridge is thin and straight in
// the weights, but the links bend it in the latent values. A `straight` chart
// undoes that. It is scaled to agree with the latent values near its origin, so
// a population's normal distribution still serves as a guide in it.
class Chart {
 public:
  // The plain chart.
  Chart() = default;
  // A straight chart, whose `origin` is some latent values. The population must
  // outlive it.
  Chart(const Population& population, Vector origin);

  bool is_straight() const { return population_ != nullptr; }
  const Vector& origin() const { return origin_; }

  // From latent values to coordinates, for a batch or for one point.
  Batch coordinates_of(Batch latent) const;
  Vector coordinates(const VectorView& latent) const {
    return coordinates_of(in_all_lanes(latent)).row(0);
  }
  // The way back. It gives NaN where the coordinates stand for no latent
  // values.
  Batch latents(Batch coordinates) const;
  Vector latent(const Vector& coordinates) const {
    return latents(in_all_lanes(coordinates)).row(0);
  }
  // The log of the Jacobian, which is the volume of coordinates for each volume
  // of latent values.
  PerLane log_volumes(const Batch& latent) const;
  double log_volume(const VectorView& latent) const {
    return log_volumes(in_all_lanes(latent))[0];
  }
  // The derivatives of log_volume() in the latent values.
  Vector log_volume_slopes(const Vector& latent) const;
  // Turns a function's derivatives in the latent values, `by_latent`, into its
  // derivatives in the coordinates, at the point `latent`.
  Vector slopes(const Vector& latent, const Vector& by_latent) const;

 private:
  const Population* population_ = nullptr;
  Vector origin_;
};

// Whether the population has a weight whose link would bend a ridge, so that a
// straight chart is worth trying.
bool has_straight_charts(const Population& population);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CHART_H_
