#include "populations/candidates.h"

#include <cmath>
#include <vector>

// Each cell's latent value is one tooth of a comb, whose teeth lie about an
// SD of the population apart. With the combs held, the teeth can be summed out,
// and that takes only about a dozen of the candidates.

namespace funclearn {
namespace {

// Teeth further than this many SDs from the mean have no weight to speak of.
constexpr double kReach = 6.5;
// Of the log of the teeth's spacing, around that of the SD.
constexpr double kSpacingSd = 0.6;

// How one latent of each cell is spread, given the cell's other latents. With
// conditions it is also given the participant's offset, which is drawn here.
class Conditional {
 public:
  Conditional(const People& people, Index which, const Indices& learners,
              const Distribution& distribution, const Random& random)
      : population_(people.cells().population()),
        latent_(population_.latents[which]),
        offsets_(Vector::Zero(people.latent().cols())) {
    const Matrix residuals =
        people.latent() - distribution.predictors(population_);
    const Matrix precision =
        Cholesky(distribution.between_covariance(), 0).inverse();
    if (population_.has_conditions()) {
      for (const Index learner : learners) {
        const Indices& cells = population_.participants[learner];
        const Vector drawn =
            draw_offsets(cells, residuals, precision, distribution, random);
        for (const Index cell : cells) offsets_[cell] = drawn[which];
      }
      return;
    }
    const double between = distribution.spreads[which].between;
    const double variance = 1 / precision(which, which);
    offsets_ =
        (residuals.row(which) - variance * precision.row(which) * residuals) /
        between;
    unexplained_ = std::sqrt(variance) / between;
  }

  double mean(const Spread& spread, Index cell) const {
    const double unit = population_.has_conditions() ? 1 : spread.between;
    return latent_.design.row(cell).dot(spread.coefficients) +
           unit * offsets_[cell];
  }
  double sd(const Spread& spread) const {
    return population_.has_conditions() ? spread.within
                                        : spread.between * unexplained_;
  }

 private:
  static Vector draw_offsets(const Indices& cells, const Matrix& residuals,
                             Matrix precision, const Distribution& distribution,
                             const Random& random) {
    const Vector weights = distribution.within_variances().cwiseInverse();
    Vector shift = Vector::Zero(weights.size());
    for (const Index cell : cells) {
      shift += weights.cwiseProduct(residuals.col(cell));
      precision.diagonal() += weights;
    }
    return Normal(Vector::Zero(shift.size()), shift, precision).draw(random);
  }

  const Population& population_;
  const Latent& latent_;
  // Without conditions, these two are in SDs between people.
  Vector offsets_;
  double unexplained_ = 1;
};

class Comb {
 public:
  Comb(People& people, Index cell, Index which, double spacing)
      : people_(people),
        cell_(cell),
        which_(which),
        spacing_(spacing),
        latent_(people.latent().col(cell)),
        origin_(latent_[which]),
        own_log_likelihood_(people.log_likelihood(cell)),
        ratios_(Vector::Constant(
            people.cells().population().latents[which].cuts.size() + 1, -1)) {
    ratios_[people.cells().population().latents[which].candidate(origin_)] = 1;
  }

  Index cell() const { return cell_; }

  // Each tooth's normal density times its likelihood, from tooth number
  // `first`.
  struct Teeth {
    double first;
    Array weights;
  };

  Teeth teeth(double mean, double sd) {
    const double first = std::ceil((mean - kReach * sd - origin_) / spacing_);
    const double last = std::floor((mean + kReach * sd - origin_) / spacing_);
    Array weights(static_cast<Index>(last - first + 1));
    for (Index i = 0; i < weights.size(); ++i) {
      weights[i] = position(first + static_cast<double>(i));
    }
    const Array densities = (-((weights - mean) / sd).square() / 2).exp() / sd;
    for (Index i = 0; i < weights.size(); ++i) {
      weights[i] = densities[i] * ratio_at(weights[i]);
    }
    return {first, weights};
  }

  // Moves the cell to one of the teeth.
  void settle(const Teeth& teeth, const Random& random) {
    const double chosen = position(
        teeth.first + static_cast<double>(random.index(teeth.weights)));
    const double log_likelihood =
        own_log_likelihood_ + std::log(ratio_at(chosen));
    latent_[which_] = chosen;
    people_.set_all({cell_}, latent_, Vector::Constant(1, log_likelihood));
  }

 private:
  double position(double tooth) const { return origin_ + tooth * spacing_; }

  // The likelihood there, relative to that of the cell's own candidate.
  double ratio_at(double position) {
    double& known =
        ratios_[people_.cells().population().latents[which_].candidate(
            position)];
    if (known < 0) {
      latent_[which_] = position;
      known = std::exp(people_.cells().log_likelihood(cell_, latent_) -
                       own_log_likelihood_);
    }
    return known;
  }

  People& people_;
  Index cell_;
  Index which_;
  double spacing_;
  Vector latent_;
  double origin_;
  double own_log_likelihood_;
  Vector ratios_;  // of each candidate, or -1 until it is needed
};

}  // namespace

bool can_sum_out(const Cells& cells, Index which) {
  return cells.population().latents[which].is_discrete() &&
         cells.has_quick_totals();
}

void update_over_candidates(Index which, const Indices& learners,
                            const Random& random, People& people,
                            Distribution& distribution) {
  constexpr int kSteps = 8;
  const Population& population = people.cells().population();
  const Conditional conditional(people, which, learners, distribution, random);
  Spread& spread = distribution.spreads[which];
  const double spacing =
      conditional.sd(spread) * std::exp(kSpacingSd * random.normal());
  std::vector<Comb> combs;
  for (const Index learner : learners) {
    for (const Index cell : population.participants[learner]) {
      combs.emplace_back(people, cell, which, spacing);
    }
  }
  const auto teeth_of = [&](Comb& comb, const Spread& own) {
    return comb.teeth(conditional.mean(own, comb.cell()), conditional.sd(own));
  };
  const auto log_posterior = [&](const Spread& own) {
    // The spacing was drawn given the SD, and so is evidence about it.
    const double surprise =
        std::log(spacing / conditional.sd(own)) / kSpacingSd;
    if (std::abs(surprise) > 5) return -kInfinity;
    double total =
        log_prior(population.latents[which], own) - square(surprise) / 2;
    for (Comb& comb : combs) {
      total += std::log(teeth_of(comb, own).weights.sum());
    }
    return total;
  };
  double height = log_posterior(spread);
  // A chain that is far from the posterior may have no teeth to draw from.
  if (!std::isfinite(height)) return;
  for (int step = 0; step < kSteps; ++step) {
    Spread proposed = spread;
    step_spread(population, which, 1.5 * std::exp(-4 * random.uniform()),
                random, proposed);
    // Offsets that are held fix the SD between people.
    if (population.has_conditions() && proposed.between != spread.between) {
      continue;
    }
    const double there = log_posterior(proposed);
    if (std::isfinite(there) && random.accepts(there - height)) {
      spread = proposed;
      height = there;
    }
  }
  for (Comb& comb : combs) comb.settle(teeth_of(comb, spread), random);
}

}  // namespace funclearn
