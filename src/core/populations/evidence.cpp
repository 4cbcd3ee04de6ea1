#include "populations/evidence.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "populations/guide.h"
#include "populations/mapping.h"
#include "responses/softmax.h"

// Importance sampling, from the likeness of the participant's posterior.

namespace funclearn {
namespace {

constexpr Coverage kCoverage{6, true};

// An estimate from weighted points.
struct Integral {
  explicit Integral(const Array& log_weights) {
    const double largest = log_weights.maxCoeff();
    if (largest == -kInfinity) return;
    const Array weights = (log_weights - largest).max(-300).exp();
    log_value = largest + std::log(weights.mean());
    effective_size = square(weights.sum()) / weights.square().sum();
  }

  double log_value = -kInfinity;
  double effective_size = 0;
};

// A participant's latent values are stacked, sitting after sitting.
class Integrator {
 public:
  // The participant's atlases are made under the `typical` prior.
  Integrator(Sittings& sittings, Index participant, const PersonPrior& typical,
             const Random& random)
      : sittings_(sittings),
        own_(sittings.population().participants[participant]),
        random_(random),
        atlases_(sittings.size()) {
    for (const Index sitting : own_) {
      atlases_[sitting] =
          map_sitting(sittings, sitting, typical,
                      {sittings.peaks().col(sitting)}, kCoverage, random);
    }
  }

  // Points in columns, each with its likelihood over the density of drawing it.
  struct Sample {
    Matrix points;
    Array log_ratios;
  };

  Sample draw(const PersonPrior& prior, Index batches) {
    const Index size = sittings_.population().size();
    const Likeness likeness(sittings_, atlases_, prior, own_);
    Sample sample{Matrix(size * size_of(own_), batches * kLanes),
                  Array(batches * kLanes)};
    for (Index first = 0; first < sample.points.cols(); first += kLanes) {
      interrupt();
      const auto [values, log_densities] = likeness.draw(random_);
      const LaneFlags stands = log_densities.isFinite();
      PerLane log_ratios = -log_densities;
      for (Index place = 0; place < size_of(own_); ++place) {
        log_ratios += sittings_.log_likelihoods(
            own_[place], values.middleCols(place * size, size), stands);
      }
      sample.log_ratios.segment<kLanes>(first) =
          stands.select(log_ratios, -kInfinity);
      sample.points.middleCols<kLanes>(first) =
          values.isFinite().select(values, 0).transpose();
    }
    return sample;
  }

  // The `prior` is that of the points.
  static Integral integrate(const Sample& sample, const Normal& prior) {
    return Integral(sample.log_ratios + prior.log_densities(sample.points));
  }

 private:
  Sittings& sittings_;
  const Indices& own_;
  const Random& random_;
  std::vector<Atlas> atlases_;  // empty for the others' sittings
};

// Further samples dilute a rare, heavy weight. Candidates that have no pages
// are proposed blindly, and may each need a sample's worth of tries.
Index most_samples(const Sittings& sittings) {
  constexpr Index kUsualMost = 6;
  Index most = kUsualMost;
  for (Index which = 0; which < sittings.population().size(); ++which) {
    if (!sittings.has_no_pages(which)) continue;
    most += sittings.population().latents[which].cuts.size();
  }
  return most;
}

}  // namespace

double log_evidence(Sittings& sittings, Index participant,
                    const Distribution& distribution, const Random& random) {
  constexpr double kEnoughBatches = 80;  // effective ones
  const PersonPrior prior(sittings.population(), distribution);
  Integrator integrator(sittings, participant, prior, random);
  const Normal own_prior =
      prior.normal(sittings.population().participants[participant]);
  const Index batches = 100 + 10 * sittings.population().size();
  // A batch's lanes share their settings, so it counts as one point.
  const Index most_batches = batches * most_samples(sittings);
  Array log_weights(most_batches);
  Index count = 0;
  while (count < most_batches) {
    const Integrator::Sample batch = integrator.draw(prior, 1);
    log_weights[count++] = Integrator::integrate(batch, own_prior).log_value;
    const bool ends_sample = count % batches == 0;
    if (ends_sample &&
        Integral(log_weights.head(count)).effective_size >= kEnoughBatches) {
      break;
    }
  }
  return Integral(log_weights.head(count)).log_value;
}

// One large sample serves most draws. But a draw's population may be narrower
// than it, or lie elsewhere, and then gets a small sample of its own.
Vector integrated_log_likelihoods(Sittings& sittings, Index participant,
                                  const std::vector<Draw>& draws,
                                  const Random& random) {
  constexpr Index kShared = 400;  // batches
  constexpr Index kOwn = 10;
  constexpr double kEnough = 30;  // effective points
  const Population& population = sittings.population();
  const PersonPrior typical(population,
                            reference_distribution(population, draws));
  Integrator integrator(sittings, participant, typical, random);
  const Integrator::Sample shared = integrator.draw(typical, kShared);
  Vector result(draws.size());
  for (Index s = 0; s < result.size(); ++s) {
    const PersonPrior prior(population, draws[s].distribution);
    const Normal own_prior = prior.normal(population.participants[participant]);
    Integral integral = Integrator::integrate(shared, own_prior);
    if (integral.effective_size < kEnough) {
      integral = Integrator::integrate(integrator.draw(prior, kOwn), own_prior);
    }
    result[s] = integral.log_value;
    if (!population.guessing.exists()) continue;
    const double log_odds =
        guess_log_odds(population.guessing, draws[s])[participant];
    result[s] = with_lapse(result[s], 1 / (1 + std::exp(-log_odds)),
                           population.guessing.log_likelihoods[participant]);
  }
  return result;
}

}  // namespace funclearn
