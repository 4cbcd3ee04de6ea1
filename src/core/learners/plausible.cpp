#include "learners/plausible.h"

#include <algorithm>
#include <cmath>

#include "linalg/slice.h"

namespace funclearn {
namespace {

double log_logistic(double standardised) {
  const double distance = std::abs(standardised) * kPi / std::sqrt(3.0);
  return -distance - 2 * std::log1p(std::exp(-distance));
}

double scaled(const SearchAxis& axis, double value) {
  return axis.logged ? std::log(value) : value;
}

// The noise of points around drawn nodes. One more imagined residual keeps the
// chain from sinking to a noise of 0, which it could not leave.
double draw_noise_sd(const GriddedSeries& series, const Vector& nodes,
                     double imagined, const Random& random) {
  double squares = square(imagined);
  for (Index i = 0; i < series.y.size(); ++i) {
    const Stencil& at = series.stencils[i];
    squares += square(series.y[i] - at.weights.dot(nodes.segment(
                                        at.start, at.weights.size())));
  }
  const double df = static_cast<double>(series.y.size()) + 1;
  return std::clamp(std::sqrt(squares / random.chi_squared(df)),
                    series.least_sd, noise_ceiling(series));
}

}  // namespace

std::vector<GpEstimate> plausible_gps(const MarginalLikelihood& likelihood,
                                      const std::vector<SearchAxis>& axes,
                                      const Vector& centres, const Vector& sds,
                                      const Vector& start, Index count,
                                      const Random& random) {
  Vector values = start;
  // With the mean integrated out.
  const auto log_likelihood = [&](const MarginalLikelihood::Evaluation& at) {
    return at.log_likelihood + (at.mean_sd > 0 ? std::log(at.mean_sd) : 0);
  };
  MarginalLikelihood::Evaluation here = likelihood.evaluate(values, false);
  std::vector<GpEstimate> draws;
  for (Index sweep = -count / 10; sweep < count; ++sweep) {
    for (Index k = 0; k < values.size(); ++k) {
      const SearchAxis& axis = axes[k];
      if (axis.lower == axis.upper) continue;
      const auto log_prior = [&](double position) {
        return log_logistic((position - scaled(axis, centres[k])) / sds[k]);
      };
      Vector tried = values;
      MarginalLikelihood::Evaluation there;
      const auto log_density = [&](double position) {
        tried[k] = axis.logged ? std::exp(position) : position;
        if (tried[k] < axis.lower || tried[k] > axis.upper) return -kInfinity;
        there = likelihood.evaluate(tried, false);
        return log_likelihood(there) + log_prior(position);
      };
      const double from = scaled(axis, values[k]);
      const SlicePoint to = slice_step(
          log_density, {from, log_likelihood(here) + log_prior(from)},
          4 * sds[k], random);
      if (to.position != from) {
        values = tried;
        here = there;
      }
    }
    if (sweep >= 0) {
      draws.push_back({values, here.mean + here.mean_sd * random.normal(),
                       here.log_likelihood});
    }
  }
  return draws;
}

// A Gibbs sampler: the nodes given the parameters, and then the reverse. On a
// complete grid the nodes are known, and the draws are independent.
std::vector<MaxEntFit> plausible_maxents(const GriddedSeries& series,
                                         Index window, bool intercept,
                                         Index count, const Random& random) {
  const bool complete = series.unknown_count() == 0;
  MaxEntFit fit =
      fit_maxent(series, window, {ArMethod::kLeastSquares, intercept});
  const double imagined_noise =
      std::min(fit.forward.sigma, noise_ceiling(series)) / 2;
  const Index steps = complete ? 1 : 3;
  std::vector<MaxEntFit> draws;
  for (Index step = 1; size_of(draws) < count; ++step) {
    interrupt();
    const Vector nodes =
        complete
            ? series.y
            : GridPosterior(series, fit.forward, fit.noise_sd).draw(random);
    fit.forward = draw_autoregression(nodes, window, intercept, random);
    if (!series.grid.exact) {
      fit.noise_sd = draw_noise_sd(series, nodes, imagined_noise, random);
      // The points show how far the curve can stray between nodes.
      fit.most_bridge_rate = 3 * square(fit.noise_sd);
    }
    if (step % steps != 0) continue;
    fit.backward =
        draw_autoregression(nodes.reverse(), window, intercept, random);
    draws.push_back(fit);
  }
  return draws;
}

double covering_sd(double centre, const VectorView& means,
                   const VectorView& sds) {
  constexpr double kQuantile = 1.959963984540054;
  const Array distances = (means.array() - centre).abs();
  const auto outside = [&](double reach) {
    double share = 0;
    for (Index i = 0; i < sds.size(); ++i) {
      const double scale = std::sqrt(2.0) * sds[i];
      const double tails = std::erfc((reach - distances[i]) / scale) +
                           std::erfc((reach + distances[i]) / scale);
      share += std::isnan(tails) ? 1 : tails / 2;
    }
    return share / static_cast<double>(sds.size());
  };
  const Array reaches = distances + kQuantile * sds.array();
  double upper = reaches.isFinite().select(reaches, 0).maxCoeff();
  if (upper == 0) return reaches.allFinite() ? 0 : kInfinity;
  if (outside(2 * upper) > 0.05) return kInfinity;
  double lower = std::max(
      reaches.isFinite().select(reaches, upper).minCoeff() / 2, 1e-300);
  while (upper > (1 + 1e-6) * lower) {
    const double middle = std::sqrt(lower) * std::sqrt(upper);
    (outside(middle) > 0.05 ? lower : upper) = middle;
  }
  return upper / kQuantile;
}

}  // namespace funclearn
