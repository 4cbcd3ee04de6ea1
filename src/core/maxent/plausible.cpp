#include "maxent/plausible.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "learners/mixture.h"
#include "maxent/belief.h"
#include "maxent/incomplete.h"

namespace funclearn {
namespace {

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

}  // namespace

BeliefPtr plausible_maxent_belief(const GriddedSeries& series,
                                  const WindowChoice& choice, bool intercept,
                                  const Random& random) {
  const double work = static_cast<double>(series.y.size()) *
                      square(static_cast<double>(choice.best() + 3));
  const double count = std::clamp(std::nearbyint(3e7 / work), 8.0, 300.0);
  const Indices shares = share_out(static_cast<Index>(count), choice.chances);
  const auto shared = std::make_shared<const GriddedSeries>(series);
  std::vector<Member> members;
  for (Index k = 0; k < size_of(shares); ++k) {
    if (shares[k] == 0) continue;
    for (const MaxEntFit& fit : plausible_maxents(
             series, choice.windows[k], intercept, shares[k], random)) {
      members.push_back({1 / count, [shared, fit] {
                           return std::make_shared<MaxEntBelief>(*shared, fit);
                         }});
    }
  }
  return mixed_belief(std::move(members));
}

}  // namespace funclearn
