#include "populations/page.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/optimiser.h"

// A hill is first the normal distribution with the posterior's curvature at its
// summit. That misses a cliff nearby, such as the weight beyond which a
// searcher would have gone back. So the normal is then moved and narrowed until
// it agrees with the posterior's slopes some way out (Opper and Archambeau,
// 2009).

namespace funclearn {
namespace {

Matrix with_eigenvalues_within(const Matrix& symmetric, double least,
                               double most) {
  if (symmetric.size() == 0) return symmetric;
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  const Vector kept = solver.eigenvalues().cwiseMax(least).cwiseMin(most);
  return solver.eigenvectors() * kept.asDiagonal() *
         solver.eigenvectors().transpose();
}

}  // namespace

PerLane Page::log_heights(const Batch& latent, const Indices& guided) const {
  const Batch coordinates = chart.coordinates_of(latent);
  Batch own(kLanes, guided.size());
  for (Index i = 0; i < own.cols(); ++i) {
    own.col(i) = coordinates.col(guided[i]);
  }
  return log_evidence + hill.log_volume() + chart.log_volumes(latent) +
         log_students(hill.standardised(std::move(own)));
}

// How well a hill agrees with the posterior.
struct SittingPosterior::Fit {
  Chart chart;
  Normal hill;
  // The log of the posterior's mass, less the hill's divergence from it.
  double bound;
  // The posterior's mean slope and curvature over the hill, in its SDs.
  Vector slope;
  Matrix curvature;
};

SittingPosterior::SittingPosterior(Sittings& sittings, Index sitting,
                                   const PersonPrior& prior)
    : sittings_(sittings),
      own_{sitting},
      prior_(prior),
      guided_(sittings.guided()),
      spreads_(guided_.size()),
      given_others_(Vector::Zero(size_of(guided_)),
                    submatrix(prior.precision(1), guided_)) {
  for (Index i = 0; i < spreads_.size(); ++i) {
    spreads_[i] = sittings.population().latents[guided_[i]].spread;
  }
}

double SittingPosterior::height(const Vector& latent) {
  if (!latent.allFinite()) return -kInfinity;
  return sittings_.log_likelihood(own_[0], latent) +
         prior_.log_density(own_, latent);
}

double SittingPosterior::log_density(const Chart& chart, const Vector& around,
                                     const Vector& coordinates, bool of_latent,
                                     Vector& gradient) {
  interrupt();
  gradient.setZero(coordinates.size());
  const Vector latent =
      chart.latent(with_elements(around, guided_, coordinates));
  if (!latent.allFinite()) return -kInfinity;
  Vector slopes;
  double value = sittings_.smooth_log_likelihood(own_[0], latent, slopes);
  if (value == -kInfinity) return value;
  value += prior_.log_density(own_, latent);
  slopes -= prior_.precision(1).lazyProduct(latent - prior_.mean(own_));
  if (!of_latent) {
    value -= chart.log_volume(latent);
    slopes -= chart.log_volume_slopes(latent);
  }
  gradient = elements(chart.slopes(latent, slopes), guided_);
  return value;
}

Summit SittingPosterior::climb(const Vector& from, Matrix curvature,
                               double floor) {
  constexpr double kTolerance = 0.02;
  const Chart chart(sittings_.population(), from);
  const Vector origin = elements(from, guided_);
  const auto coordinates_at = [&](const Vector& position) -> Vector {
    return origin + position.cwiseProduct(spreads_);
  };
  const auto objective = [&](const Vector& position, Vector* gradient) {
    const double value =
        log_density(chart, from, coordinates_at(position), true, *gradient);
    gradient->array() *= spreads_.array();
    return value;
  };
  const Vector far = Vector::Constant(origin.size(), 1e6);
  const Vector top = maximise_in_box(objective, Vector::Zero(origin.size()),
                                     -far, far, kTolerance, &curvature, floor);
  const Vector latent =
      chart.latent(with_elements(from, guided_, coordinates_at(top)));
  return {latent, height(latent), std::move(curvature)};
}

Matrix SittingPosterior::at_least_prior(const Matrix& precision) const {
  const Cholesky& factor = given_others_.factor();
  const Matrix relative =
      factor.whiten_columns(factor.whiten_columns(precision).transpose());
  return factor.lower() * with_eigenvalues_within(relative, 1, 1e10) *
         factor.lower().transpose();
}

Matrix SittingPosterior::curvature_at(const Summit& summit,
                                      const Chart& chart) {
  const Vector centre = elements(summit.latent, guided_);
  Vector here;
  Vector there;
  log_density(chart, summit.latent, centre, true, here);
  Matrix curvature(centre.size(), centre.size());
  for (Index i = 0; i < centre.size(); ++i) {
    const double step = 1e-4 * spreads_[i];
    log_density(chart, summit.latent,
                centre + step * Vector::Unit(centre.size(), i), true, there);
    curvature.col(i) = (here - there) / step;
  }
  return at_least_prior((curvature + curvature.transpose()) / 2);
}

// From two points on each of the hill's axes, where they give a normal's fourth
// moment as well as its second.
SittingPosterior::Fit SittingPosterior::assess(const Chart& chart,
                                               const Vector& around,
                                               Normal hill) {
  const double reach = std::sqrt(3.0);
  const Index size = size_of(guided_);
  Vector gradient;
  const auto probe = [&](const Vector& standard, Vector& slope) {
    const double value =
        log_density(chart, around, hill.point_at(standard), false, gradient);
    slope = hill.factor().whiten(gradient);
    return value;
  };
  Vector central;
  const double top = probe(Vector::Zero(size), central);
  double mean = top;
  Vector slope = central;
  Matrix curvature(size, size);
  Vector above;
  Vector below;
  for (Index i = 0; i < size; ++i) {
    const Vector standard = reach * Vector::Unit(size, i);
    mean += (probe(standard, above) + probe(-standard, below) - 2 * top) / 6;
    slope += (above + below - 2 * central) / 6;
    curvature.col(i) = (below - above) / (2 * reach);
  }
  const double entropy =
      -normal_log_density(static_cast<double>(size), -hill.log_volume(), size);
  const double bound = std::isfinite(mean) ? mean + entropy : -kInfinity;
  return {chart, std::move(hill), bound, slope,
          (curvature + curvature.transpose()) / 2};
}

SittingPosterior::Fit SittingPosterior::improved(Fit fit,
                                                 const Vector& around) {
  constexpr int kMostSteps = 3;
  constexpr double kWorthwhile = 0.1;
  const Index size = size_of(guided_);
  const Matrix unit = Matrix::Identity(size, size);
  double rate = 0.7;
  for (int step = 0; step < kMostSteps && fit.bound > -kInfinity; ++step) {
    const double promise =
        fit.slope.squaredNorm() / 2 + (fit.curvature - unit).squaredNorm() / 4;
    if (promise < kWorthwhile) break;
    // The slopes over a cliff would have it shrink to nothing.
    const Matrix relative =
        with_eigenvalues_within(unit + rate * (fit.curvature - unit), 0.4, 3);
    Vector move = rate * Cholesky(relative, 0).solve(fit.slope);
    move /= std::max(move.norm(), 1.0);
    const Matrix& lower = fit.hill.factor().lower();
    Fit next = assess(fit.chart, around,
                      {fit.hill.point_at(move),
                       at_least_prior(lower * relative * lower.transpose())});
    if (next.bound > fit.bound) {
      fit = std::move(next);
    } else {
      rate /= 3;
    }
  }
  return fit;
}

Page SittingPosterior::page_at(const Summit& summit) {
  // A bound that lies further below the summit's promise says more of the fit
  // than of the evidence.
  constexpr double kMostLoss = 2;
  const Population& population = sittings_.population();
  const Vector& around = summit.latent;
  const Chart straight(population, around);
  const Normal peaked(elements(around, guided_),
                      curvature_at(summit, straight));
  Fit fit = assess(Chart(), around, peaked);
  if (has_straight_charts(population)) {
    Fit other = assess(straight, around, peaked);
    if (other.bound > fit.bound) fit = std::move(other);
  }
  fit = improved(std::move(fit), around);

  // The site is what turns the prior into the hill.
  const Matrix steeper = fit.hill.precision() - given_others_.precision();
  const Vector away =
      with_elements(around, guided_, fit.hill.mean()) - prior_.mean(own_);
  const Vector shift =
      steeper * fit.hill.mean() + elements(prior_.precision(1) * away, guided_);
  const Index size = around.size();
  Site site{Matrix::Zero(size, size),
            with_elements(Vector::Zero(size), guided_, shift)};
  for (Index j = 0; j < shift.size(); ++j) {
    site.precision.col(guided_[j]) =
        with_elements(Vector::Zero(size), guided_, steeper.col(j));
  }

  const double promised =
      summit.height - normal_log_density(0, -peaked.log_volume(), shift.size());
  double log_evidence = std::max(fit.bound, promised - kMostLoss);
  if (sittings_.paged() >= 0) {
    log_evidence -= prior_.marginal(sittings_.paged(), own_)
                        .log_densities(around.segment(sittings_.paged(), 1))[0];
  }
  return {around, fit.chart, site, fit.hill, log_evidence};
}

}  // namespace funclearn
