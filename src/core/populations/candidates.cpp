#include "populations/candidates.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "populations/distribution.h"

namespace funclearn {
namespace {

// No normal tail beyond this many SDs is a number above 0.
constexpr double kFarthest = 38;

double upper_tail(double z) { return std::erfc(z / std::sqrt(2.0)) / 2; }

// The edges of the candidates' intervals, in SDs from the mean.
Array standard_edges(const Vector& cuts, double mean, double sd) {
  Array edges(cuts.size() + 2);
  edges << -kFarthest,
      ((cuts.array() - mean) / sd).max(-kFarthest).min(kFarthest), kFarthest;
  return edges;
}

// Differences are taken in the nearer tail, which keeps small chances exact.
Vector chances_between(const Array& edges) {
  const Array tails = edges.abs().unaryExpr(&upper_tail);
  Vector chances(edges.size() - 1);
  for (Index i = 0; i < chances.size(); ++i) {
    chances[i] = edges[i] < 0 && edges[i + 1] > 0
                     ? 1 - tails[i] - tails[i + 1]
                     : std::abs(tails[i] - tails[i + 1]);
  }
  return chances;
}

// A standard normal number between two bounds, by bisection.
double normal_between(double lower, double upper, const Random& random) {
  const double side = lower + upper < 0 ? -1 : 1;
  double near = std::min(side * lower, side * upper);
  double far = std::max(side * lower, side * upper);
  const double share = random.uniform();
  const double tail = share * upper_tail(near) + (1 - share) * upper_tail(far);
  for (int i = 0; i < 24; ++i) {
    const double middle = (near + far) / 2;
    (upper_tail(middle) > tail ? near : far) = middle;
  }
  return side * (near + far) / 2;
}

// Candidates by cells, each column scaled to a maximum of 1.
Matrix candidate_likelihoods(Cells& cells, Index which, const Indices& learners,
                             const Draw& draw) {
  const Vector& cuts = cells.population().latents[which].cuts;
  Matrix result(cuts.size() + 1, learners.size());
  for (Index j = 0; j < result.cols(); ++j) {
    Vector latent = draw.latent.row(learners[j]);
    for (Index i = 0; i < result.rows(); ++i) {
      latent[which] = i == 0 ? -kInfinity : cuts[i - 1];
      result(i, j) = cells.log_likelihood(learners[j], latent);
    }
    result.col(j) = (result.col(j).array() - result.col(j).maxCoeff()).exp();
  }
  return result;
}

// Calls `use` with each learner's place, their predictor and their chances of
// the candidates, which those of a group share.
template <typename Use>
void with_chances(const Latent& latent, const Distribution& spread,
                  const Indices& learners, const Use& use) {
  const Vector predictors = latent.design * spread.coefficients;
  std::map<double, Vector> known;
  for (Index j = 0; j < size_of(learners); ++j) {
    const double mean = predictors[learners[j]];
    Vector& chances = known[std::round(1e9 * mean / spread.between)];
    if (chances.size() == 0) {
      chances =
          chances_between(standard_edges(latent.cuts, mean, spread.between));
    }
    use(j, mean, chances);
  }
}

}  // namespace

void update_over_candidates(Cells& cells, Index which, const Indices& learners,
                            const Random& random, Draw& draw) {
  constexpr int kSteps = 12;
  const Latent& latent = cells.population().latents[which];
  const Matrix likelihoods =
      candidate_likelihoods(cells, which, learners, draw);
  const auto log_posterior = [&](const Distribution& spread) {
    double total = log_prior(latent, spread);
    with_chances(latent, spread, learners,
                 [&](Index j, double, const Vector& chances) {
                   total += std::log(chances.dot(likelihoods.col(j)));
                 });
    return total;
  };
  Distribution& held = draw.distributions[which];
  double height = log_posterior(held);
  for (int step = 0; step < kSteps; ++step) {
    Distribution proposed = held;
    const double distance =
        latent.spread * std::exp(-2.5 * random.uniform()) * random.normal();
    if (step % 3 == 0) {
      proposed.between = std::abs(held.between + distance);
    } else {
      proposed.coefficients += distance * group_direction(latent, random);
    }
    const double there = log_posterior(proposed);
    if (std::log(random.uniform()) < there - height) {
      held = proposed;
      height = there;
    }
  }
  // Chances that underflow leave nothing to draw from.
  if (!std::isfinite(height)) return;
  with_chances(
      latent, held, learners, [&](Index j, double mean, const Vector& chances) {
        const Vector weights = chances.cwiseProduct(likelihoods.col(j));
        double left = random.uniform() * weights.sum();
        Index chosen = 0;
        while (chosen + 1 < weights.size() && left > weights[chosen]) {
          left -= weights[chosen++];
        }
        const Array edges = standard_edges(latent.cuts, mean, held.between);
        draw.latent(learners[j], which) =
            mean + held.between *
                       normal_between(edges[chosen], edges[chosen + 1], random);
      });
}

}  // namespace funclearn
