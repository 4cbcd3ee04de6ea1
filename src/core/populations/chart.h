#ifndef FUNCLEARN_CORE_POPULATIONS_CHART_H_
#define FUNCLEARN_CORE_POPULATIONS_CHART_H_

#include "linalg/lanes.h"
#include "populations/population.h"

namespace funclearn {

// The coordinates in which a site is a quadratic.
//
// Some parameters add up in the likelihood, as the weights of a searcher's log
// odds do. Where the data fix only their sum, the ridge is thin and straight in
// the weights, but the links bend it in the latent values. A straight chart
// undoes that. It is scaled to agree with the latent values near its origin, so
// a population's normal distribution still serves as a guide in it.
class Chart {
 public:
  Chart() = default;  // the latent values themselves
  Chart(const Population& population, Vector origin);

  bool is_straight() const { return population_ != nullptr; }
  const Vector& origin() const { return origin_; }

  Batch coordinates_of(Batch latent) const;
  Vector coordinates(const VectorView& latent) const {
    return coordinates_of(in_all_lanes(latent)).row(0);
  }
  // NaN where the coordinates stand for no latent values.
  Batch latents(Batch coordinates) const;
  Vector latent(const Vector& coordinates) const {
    return latents(in_all_lanes(coordinates)).row(0);
  }
  // The log of the volume of coordinates for each volume of latent values.
  PerLane log_volumes(const Batch& latent) const;
  double log_volume(const VectorView& latent) const {
    return log_volumes(in_all_lanes(latent))[0];
  }
  // Its derivatives in the latent values.
  Vector log_volume_slopes(const Vector& latent) const;
  // From something's derivatives in the latent values to those in the
  // coordinates.
  Vector slopes(const Vector& latent, const Vector& by_latent) const;

 private:
  const Population* population_ = nullptr;
  Vector origin_;
};

// Whether a straight chart differs from the latent values.
bool has_straight_charts(const Population& population);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CHART_H_
