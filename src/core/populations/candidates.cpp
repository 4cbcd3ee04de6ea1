#include "populations/candidates.h"

#include <algorithm>
#include <cmath>

namespace funclearn {
namespace {

// The normal tail beyond this many SDs is under 1e-18, and counts as 0.
constexpr double kFarthest = 9;

double upper_tail(double z) {
  return z < kFarthest ? std::erfc(z / std::sqrt(2.0)) / 2 : 0;
}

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

// Candidates by cells.
Matrix candidate_log_likelihoods(Index which, const Indices& cells, People& people) {
  const Vector& cuts = people.cells().population().latents[which].cuts;
  Matrix result(cuts.size() + 1, cells.size());
  for (Index j = 0; j < result.cols(); ++j) {
    Vector latent = people.latent().col(cells[j]);
    for (Index i = 0; i < result.rows(); ++i) {
      latent[which] = i == 0 ? -kInfinity : cuts[i - 1];
      result(i, j) = people.cells().log_likelihood(cells[j], latent);
    }
  }
  return result;
}

// How one latent of some cells is spread, given their other latents.
class Conditional {
 public:
  Conditional(const People& people, Index which, const Indices& cells,
              const Distribution& distribution)
      : latent_(people.cells().population().latents[which]), cells_(cells) {
    Vector weights = Cholesky(distribution.correlations, 0)
                         .solve(Vector::Unit(people.latent().rows(), which));
    unexplained_ = 1 / std::sqrt(weights[which]);
    weights *= -square(unexplained_);
    weights[which] = 0;
    weights.array() /= distribution.between_covariance().diagonal().array().sqrt();
    const Matrix offsets =
        people.latent() - distribution.predictors(people.cells().population());
    expected_ = offsets.transpose() * weights;
  }

  double mean(const Spread& spread, Index j) const {
    return latent_.design.row(cells_[j]).dot(spread.coefficients) +
           spread.between * expected_[cells_[j]];
  }
  double sd(const Spread& spread) const { return spread.between * unexplained_; }
  Array edges(const Spread& spread, Index j) const {
    return standard_edges(latent_.cuts, mean(spread, j), sd(spread));
  }

 private:
  const Latent& latent_;
  const Indices& cells_;
  // In SDs between people.
  Vector expected_;
  double unexplained_;
};

}  // namespace

bool can_sum_out(const Cells& cells, Index which) {
  return cells.population().latents[which].is_discrete() &&
         cells.has_quick_totals() && !cells.population().has_conditions();
}

void update_over_candidates(Index which, const Indices& learners,
                            const Random& random, People& people,
                            Distribution& distribution) {
  constexpr int kSteps = 24;
  const Population& population = people.cells().population();
  Indices cells;
  for (const Index learner : learners) cells.push_back(population.participants[learner][0]);
  const Conditional conditional(people, which, cells, distribution);
  const Matrix log_likelihoods = candidate_log_likelihoods(which, cells, people);
  const Matrix likelihoods =
      (log_likelihoods.rowwise() - log_likelihoods.colwise().maxCoeff()).array().exp();
  const auto weights = [&](const Spread& spread, Index j) -> Array {
    return chances_between(conditional.edges(spread, j)).cwiseProduct(likelihoods.col(j));
  };
  const auto log_posterior = [&](const Spread& spread) {
    double total = log_prior(population.latents[which], spread);
    for (Index j = 0; j < size_of(cells); ++j) total += std::log(weights(spread, j).sum());
    return total;
  };
  Spread& spread = distribution.spreads[which];
  double height = log_posterior(spread);
  // Chances that underflow leave nothing to draw from.
  if (!std::isfinite(height)) return;
  for (int step = 0; step < kSteps; ++step) {
    Spread proposed = spread;
    step_spread(population, which, std::exp(-2.5 * random.uniform()), random, proposed);
    const double there = log_posterior(proposed);
    if (random.accepts(there - height)) {
      spread = proposed;
      height = there;
    }
  }
  for (Index j = 0; j < size_of(cells); ++j) {
    const Array edges = conditional.edges(spread, j);
    const Index chosen = random.index(weights(spread, j));
    Vector latent = people.latent().col(cells[j]);
    latent[which] = conditional.mean(spread, j) +
                    conditional.sd(spread) * normal_between(edges[chosen], edges[chosen + 1], random);
    people.set_all({cells[j]}, latent, Vector::Constant(1, log_likelihoods(chosen, j)));
  }
}

}  // namespace funclearn
