#include "responses/hand.h"

#include <cmath>

#include "kernels/matern.h"
#include "linalg/gaussian.h"

namespace funclearn {
namespace {

constexpr Index kStretches = 8;

Array stretch_steps(Index count) {
  return Array::LinSpaced(count, 0, static_cast<double>(count - 1));
}

// An even hand has only the first.
Array stretch_chances(double unevenness) {
  Array odds = Array::Ones(unevenness > 0 ? kStretches : 1);
  for (Index k = 1; k < odds.size(); ++k) odds[k] = unevenness * odds[k - 1];
  return odds / odds.sum();
}

}  // namespace

// Row i has the weights of the line around x[i]. Working on whole columns
// serves all the rows at once.
Smoother::Smoother(const VectorView& x, double sd, bool with_slopes) {
  if (sd == 0) return;
  using Square = Eigen::ArrayXXd;
  constexpr double kLeastExponent = -150;
  const Index n = x.size();
  const auto row_sums = [n](const auto& values) {
    Array sums = Array::Zero(n);
    for (Index j = 0; j < n; ++j) sums += values.col(j);
    return sums;
  };
  Square offsets(n, n);
  for (Index j = 0; j < n; ++j) offsets.col(j) = (x[j] - x.array()) * (1 / sd);
  Square weights = (-0.5 * offsets.square()).max(kLeastExponent).exp();
  weights.colwise() *= row_sums(weights).inverse().eval();
  const Array centres = row_sums(weights * offsets);
  const Square centred = offsets.colwise() - centres;
  // A point with no neighbours has no slope.
  const Array spreads = row_sums(weights * centred.square()) + 1e-12;
  const Array tilts = centres / spreads;
  const Square lines = 1 - centred.colwise() * tilts;
  matrix_ = weights * lines;
  if (!with_slopes) return;

  const Array mean_squares = spreads + centres.square();
  const Square by_weights =
      weights * (offsets.square().colwise() - mean_squares);
  const Array by_centres = row_sums(by_weights * offsets);
  const Array by_spreads = row_sums(by_weights * centred.square());
  const Array by_tilts = (by_centres - tilts * by_spreads) / spreads;
  const Array shifts = tilts * by_centres;
  slopes_ = by_weights * lines -
            weights * ((centred.colwise() * by_tilts).colwise() - shifts);
}

Matrix Smoother::apply(const MatrixView& columns) const {
  if (matrix_.size() == 0) return columns;
  return matrix_ * columns;
}

Matrix Smoother::pass_back(const MatrixView& columns) const {
  if (matrix_.size() == 0) return columns;
  return matrix_.transpose() * columns;
}

Hand::Hand(const Vector& parameters, const Picture& picture)
    : level(picture.level),
      gain(1 - parameters[kDamping]),
      smoothness(parameters[kErrorSmoothness]) {
  const double growth = std::pow(picture.height, parameters[kErrorScaling]);
  wander_variance = square(growth * parameters[kErrorSd]);
  tremor_variance = square(growth * parameters[kTremorSd]);
  wander_length = parameters[kErrorLength] *
                  std::pow(picture.width, parameters[kErrorScaling]);
}

Array Hand::wander(const KernelInputs& inputs, Array* slopes) const {
  const Array correlations =
      simple_matern(smoothness, inputs.distances() / wander_length, slopes);
  if (slopes != nullptr) *slopes *= wander_variance;
  return wander_variance * correlations;
}

Stretched::Stretched(double squares, Index count, double unevenness) {
  const Array chances = stretch_chances(unevenness);
  const Array steps = stretch_steps(chances.size());
  const Array log_variances = std::log(2.0) * steps;
  const Array precisions = (-log_variances).exp();
  const Array each = -(squares * precisions + static_cast<double>(count) *
                                                  (log_variances + kLogTwoPi)) /
                     2;
  const double largest = each.maxCoeff();
  const Array joint = chances * (each - largest).exp();
  const Array posterior = joint / joint.sum();
  log_density = largest + std::log(joint.sum());
  by_unevenness =
      unevenness > 0 ? ((posterior - chances) * steps).sum() / unevenness : 0;
  care = (posterior * precisions).sum();
}

double mean_stretch(double unevenness) {
  const Array chances = stretch_chances(unevenness);
  return (chances * (std::log(2.0) * stretch_steps(chances.size())).exp())
      .sum();
}

LaneStretches::LaneStretches(const PerLane& unevenness)
    : log_unevenness_(unevenness.log().max(-1e100)) {
  PerLane all_odds = PerLane::Zero();
  for (Index step = 0; step < kStretches; ++step) {
    all_odds = 1 + unevenness * all_odds;
  }
  log_first_chance_ = -all_odds.log();
}

PerLane LaneStretches::log_densities(const PerLane& squares,
                                     Index count) const {
  const auto half_count = static_cast<double>(count) / 2;
  const PerLane log_rarity = log_unevenness_ - half_count * std::log(2.0);
  Eigen::Array<double, kLanes, kStretches> logs;
  PerLane highest = PerLane::Constant(-kInfinity);
  double precision = 1;
  for (Index step = 0; step < kStretches; ++step, precision /= 2) {
    logs.col(step) =
        static_cast<double>(step) * log_rarity - precision / 2 * squares;
    highest = highest.max(logs.col(step));
  }
  Lanes sum = 0;
  for (Index step = 0; step < kStretches; ++step) {
    sum = sum +
          quick_exp2(Lanes(kLog2OfE * (logs.col(step) - highest).max(-100)));
  }
  const Lanes log_sum(Lanes::Floats(sum.floats.log()));
  return highest + log_sum.doubles() + log_first_chance_ -
         half_count * kLogTwoPi;
}

Vector simulate_stroke(const Belief& belief, const Vector& x,
                       const Vector& parameters, const Picture& picture,
                       const Random& random) {
  constexpr double kJitter = 1e-10;
  const Hand hand(parameters, picture);
  const Smoother smoother(x, parameters[kHandSmoothing] * picture.span, false);
  const double share = parameters[kShare];
  const auto [centre, mean, sample] = belief.intend(x, share > 0, random);
  const Vector centred =
      (centre + share * (mean - centre)).array() - picture.level;
  Vector departure = share * hand.gain * smoother.apply(sample - mean);
  const Vector normals = random.normals(x.size());
  if (hand.wander_variance > 0) {
    const KernelInputs inputs(x);
    departure += Cholesky(inputs.expand(hand.wander(inputs, nullptr)),
                          kJitter * hand.wander_variance)
                     .colour(normals);
  }
  if (hand.tremor_variance > 0) {
    departure += std::sqrt(hand.tremor_variance) * random.normals(x.size());
  }
  if (parameters[kUnevenness] > 0) {
    const Index step = random.index(stretch_chances(parameters[kUnevenness]));
    departure *= std::pow(std::sqrt(2.0), step);
  }
  return hand.damped(smoother.apply(centred)) + departure;
}

}  // namespace funclearn
