#ifndef FUNCLEARN_CORE_POPULATIONS_NORMAL_H_
#define FUNCLEARN_CORE_POPULATIONS_NORMAL_H_

#include "linalg/gaussian.h"
#include "linalg/lanes.h"

// The distributions from which the sampler proposes.

namespace funclearn {

// A normal distribution, by its precision.
class Normal {
 public:
  Normal(Vector mean, Matrix precision);
  // The normal distribution whose log density has that `gradient` at some
  // `point`.
  Normal(Vector point, Vector gradient, Matrix precision);

  const Vector& mean() const { return mean_; }
  const Cholesky& factor() const { return factor_; }  // of the precision
  Matrix precision() const;
  // These four convert points to and from independent standard normal numbers.
  Vector standardised(const Vector& point) const;
  Batch standardised(Batch points) const;
  Vector point_at(Vector standard) const;
  Batch points_at(Batch standard) const;
  // The log of the Jacobian of standardised(), which is the volume of those
  // numbers for each volume of points.
  double log_volume() const { return log_volume_; }

  Vector draw(const Random& random) const;
  // The log density of each column of the `points`.
  Array log_densities(const Matrix& points) const;

 private:
  Cholesky factor_;
  Vector mean_;
  double log_volume_;
};

// Proposals use a multivariate Student t in place of standard normal numbers,
// so that they reach further than the posterior does. This draws one point of
// `size` numbers from it.
Vector draw_student(Index size, const Random& random);
// The log density of that t, for the `standard` numbers in each lane.
PerLane log_students(const Batch& standard);

// A `cloud` is a set of points near a given one, among which that one cannot be
// told apart if it came from the t (Tjelmeland, 2004). The cloud has its centre
// a step away from the given point, and its other points a step away from the
// centre.
class Cloud {
 public:
  // At a `stride` of 1 the points are nearly fresh draws, and at a small one
  // they lie close together.
  Cloud(const Vector& point, double stride, const Random& random);

  // Draws a point in each lane. The last `shared` numbers are the same in every
  // lane.
  Batch draw(Index shared, const Random& random) const;

 private:
  double width_;
  Vector middle_;
};

// A stride for a cloud. Most give fresh draws, but shorter steps lead out of
// places that the t describes badly.
double any_stride(const Random& random);

// Draws a lane by its weight.
Index draw_lane(const PerLane& log_weights, const Random& random);

// A logistic distribution. It stands in for one normal number where that is cut
// into intervals, since its tails are heavier and its quantiles are easy.
class Logistic {
 public:
  Logistic(double mean, double sd);

  // The chance of falling below each of the positions.
  Array below(const Array& positions) const;
  double quantile(double chance) const;
  double log_density(double position) const;

 private:
  double mean_;
  double scale_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_NORMAL_H_
