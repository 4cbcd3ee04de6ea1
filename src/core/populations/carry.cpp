#include "populations/carry.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "populations/candidates.h"
#include "populations/distribution.h"

namespace funclearn {
namespace {

// For each latent, the share of its variance between people that their data
// leave open, from 0 to 1.
Vector open_shares(const People& people, const Distribution& typical) {
  const Population& population = people.cells().population();
  const PersonPrior prior(population, typical);
  const Matrix& precision = prior.precision(1);
  Vector sum = Vector::Zero(population.size());
  for (const Atlas& atlas : people.atlases()) {
    sum += Cholesky(precision + atlas.main_site().precision, 0)
               .inverse()
               .diagonal();
  }
  return sum.cwiseQuotient(Cholesky(precision, 0).inverse().diagonal()) /
         static_cast<double>(people.atlases().size());
}

}  // namespace

Carrier::Carrier(People& people, const Random& random)
    : people_(people),
      population_(people.cells().population()),
      random_(random) {
  const Cells& cells = people.cells();
  const Indices continuous = population_.continuous();
  Indices of_response;
  for (const Index which : continuous) {
    if (!cells.is_setting(which)) of_response.push_back(which);
  }
  for (Index which = 0; which < population_.size(); ++which) {
    if (population_.latents[which].is_discrete()) {
      const bool is_served =
          can_sum_out(cells, which) && !population_.has_conditions();
      if (!is_served) moves_.push_back({{which}, {which}, true});
    } else if (cells.is_setting(which)) {
      moves_.push_back({{which}, continuous, false});
    } else {
      moves_.push_back({{which}, of_response, true});
    }
  }
  // Two parameters can stand in for each other in a whole group, as lapses and
  // a low gamma do.
  if (of_response.size() > 1) {
    moves_.push_back({of_response, of_response, true});
  }
  if (population_.size() > 1) moves_.push_back({{}, of_response, true});
}

void Carrier::learn_from(const std::vector<Draw>& draws) {
  if (draws.empty()) return;
  past_.clear();
  for (const Draw& draw : draws) past_.push_back(draw.distribution);
  // Where a total costs next to nothing, the rest of a sweep would dominate.
  const double most = people_.cells().has_quick_totals() ? 2 : 1.5;
  const Vector open = open_shares(people_, mean_distribution(draws));
  for (Move& move : moves_) {
    const double share =
        move.changed.empty() ? 0.9 : elements(open, move.changed).mean();
    move.rate = most * std::max(square(share), 0.04);
  }
}

Distribution Carrier::proposal(const Move& move,
                               Distribution distribution) const {
  const auto any_past = [this]() -> const Distribution& {
    return past_[random_.index(size_of(past_))];
  };
  // A step of another kind reaches where the past has not been.
  if (!move.changed.empty() && random_.uniform() < 0.15) {
    const double size = std::exp(-3 * random_.uniform()) /
                        static_cast<double>(move.changed.size());
    for (const Index which : move.changed) {
      step_spread(population_, which, size, random_,
                  distribution.spreads[which]);
    }
    return distribution;
  }
  const Distribution& first = any_past();
  const Distribution& second = any_past();
  const double size = move.stride.size * std::exp(0.5 * random_.normal());
  if (move.changed.empty()) {
    distribution.correlations +=
        size * (second.correlations - first.correlations);
  }
  for (const Index which : move.changed) {
    Spread& spread = distribution.spreads[which];
    const Spread& from = first.spreads[which];
    const Spread& to = second.spreads[which];
    spread.coefficients += size * (to.coefficients - from.coefficients);
    spread.between += size * (to.between - from.between);
    spread.within += size * (to.within - from.within);
  }
  return distribution;
}

Vector Carrier::carried(const Move& move, const Indices& cells,
                        const PersonPrior& old_prior, const PersonPrior& prior,
                        double& log_ratio) const {
  const Index size = population_.size();
  Vector values = stacked(people_.latent(), cells);
  log_ratio -= old_prior.log_density(cells, values);
  for (Index i = 0; i < size_of(cells); ++i) {
    const Chart& chart = people_.page_of(cells[i], move.local).chart;
    if (!chart.is_straight()) continue;
    auto own = values.segment(i * size, size);
    log_ratio += chart.log_volume(own);
    own = chart.coordinates(own);
  }
  const Indices block =
      stacked_places(move.carried, size, first_indices(size_of(cells)));
  const Site site = people_.joint_site(cells, move.local);
  const Normal from = old_prior.guide(cells, site, values, block);
  const Normal to = prior.guide(cells, site, values, block);
  log_ratio += from.log_peak() - to.log_peak();
  const Vector moved = to.point_at(from.standardised(elements(values, block)));
  for (Index i = 0; i < moved.size(); ++i) values[block[i]] = moved[i];
  for (Index i = 0; i < size_of(cells); ++i) {
    const Chart& chart = people_.page_of(cells[i], move.local).chart;
    if (!chart.is_straight()) continue;
    auto own = values.segment(i * size, size);
    own = chart.latent(own);
    log_ratio -= chart.log_volume(own);
  }
  return values;
}

bool Carrier::attempt(const Move& move, const Indices& learners,
                      Distribution& distribution) {
  Distribution proposed = proposal(move, distribution);
  double log_ratio =
      correlation_log_prior(population_, proposed.correlations) -
      correlation_log_prior(population_, distribution.correlations);
  if (log_ratio == -kInfinity) return false;
  for (const Index which : move.changed) {
    const Spread& spread = proposed.spreads[which];
    if (spread.between <= 0 || spread.within < 0) return false;
    log_ratio +=
        log_prior(population_.latents[which], spread) -
        log_prior(population_.latents[which], distribution.spreads[which]);
  }
  const PersonPrior old_prior(population_, distribution);
  const PersonPrior prior(population_, proposed);
  std::vector<Vector> values(learners.size());
  std::vector<Vector> log_likelihoods(learners.size());
  for (Index j = 0; j < size_of(learners); ++j) {
    interrupt();
    const Indices& cells = population_.participants[learners[j]];
    values[j] = carried(move, cells, old_prior, prior, log_ratio);
    if (!values[j].allFinite()) return false;
    log_likelihoods[j] = people_.log_likelihoods_at(cells, values[j]);
    log_ratio += prior.log_density(cells, values[j]) + log_likelihoods[j].sum();
    for (const Index cell : cells) log_ratio -= people_.log_likelihood(cell);
  }
  if (!random_.accepts(log_ratio)) return false;
  distribution = std::move(proposed);
  for (Index j = 0; j < size_of(learners); ++j) {
    people_.set_all(population_.participants[learners[j]], values[j],
                    log_likelihoods[j]);
  }
  return true;
}

void Carrier::carry(const Indices& learners, bool tuning,
                    Distribution& distribution) {
  for (Move& move : moves_) {
    const auto tries = static_cast<Index>(move.rate + random_.uniform());
    for (Index i = 0; i < tries; ++i) {
      const bool accepted = attempt(move, learners, distribution);
      if (tuning) move.stride.learn(accepted);
    }
  }
}

}  // namespace funclearn
