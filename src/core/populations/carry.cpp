#include "populations/carry.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "populations/distribution.h"
#include "populations/rehearsal.h"
#include "responses/softmax.h"

namespace funclearn {
namespace {

constexpr double kTriesPerEffort = 0.8;

// A guide standardises each latent given those after it. With the changed one
// first, the others move only as far as the data tie them to it. The rest are
// reversed, since a response declares its main parameters before its habits.
Indices in_carrying_order(Indices latents, Index changed) {
  std::reverse(latents.begin(), latents.end());
  std::stable_partition(latents.begin(), latents.end(),
                        [changed](Index which) { return which == changed; });
  return latents;
}

// Someone who stands far out in their guide is somewhere that their pages do
// not describe. Carrying them would spoil the move for everyone.
double log_odds_of_following(const Vector& standing) {
  const auto size = static_cast<double>(standing.size());
  const double too_far = 4 * size + 12;  // in squared SDs
  return 6 * std::log(too_far / (1 + standing.squaredNorm()));
}

}  // namespace

void Stride::learn(bool accepted) {
  constexpr double kWantedRate = 0.35;
  const double surprise = static_cast<double>(accepted) - kWantedRate;
  tries = std::min(tries + 1, 400.0);
  size = std::min(size * std::exp(2 * surprise / std::sqrt(tries + 3)), 1.0);
}

Carrier::Carrier(People& people, const std::vector<Stride>& strides,
                 const Random& random)
    : people_(people),
      population_(people.sittings().population()),
      random_(random) {
  const Sittings& sittings = people.sittings();
  const Indices& of_response = sittings.cheap();
  for (Index which = 0; which < population_.size(); ++which) {
    const bool is_discrete = population_.latents[which].is_discrete();
    const bool is_cheap = !is_discrete && !sittings.is_setting(which);
    const Indices carried =
        in_carrying_order(is_cheap ? of_response : sittings.unpaged(), which);
    if (!sittings.has_no_pages(which) &&
        !sittings.has_quick_candidates(which)) {
      moves_.push_back({{which}, carried, kRehearsed});
    }
    // A rehearsal does not reach all that varies within people.
    if (population_.has_conditions()) {
      moves_.push_back({{which}, carried, kStepped});
    }
  }
  // Two parameters can stand in for each other in a whole group, as lapses and
  // a low gamma do.
  if (of_response.size() > 1) {
    moves_.push_back(
        {of_response, in_carrying_order(of_response, -1), kStepped});
  }
  for (std::size_t i = 0; i < std::min(strides.size(), moves_.size()); ++i) {
    moves_[i].stride = strides[i];
  }
}

std::vector<Stride> Carrier::strides() const {
  std::vector<Stride> result;
  result.reserve(moves_.size());
  for (const Move& move : moves_) result.push_back(move.stride);
  return result;
}

void Carrier::learn_from(const std::vector<Draw>& draws,
                         const Matrix& efforts) {
  past_.clear();
  for (const Draw& draw : draws) past_.push_back(draw.distribution);
  for (Move& move : moves_) {
    move.rate =
        kTriesPerEffort * elements(efforts.col(move.way), move.changed).mean();
  }
}

Carrier::Plan Carrier::stepped(const Move& move,
                               Distribution distribution) const {
  const Distribution& first = past_[random_.index(size_of(past_))];
  const Distribution& second = past_[random_.index(size_of(past_))];
  // A step of another kind reaches where the past has not been.
  const bool is_blind = &first == &second || random_.uniform() < 0.15;
  const double size = is_blind
                          ? std::exp(-3 * random_.uniform()) /
                                static_cast<double>(move.changed.size())
                          : move.stride.size * std::exp(0.5 * random_.normal());
  for (const Index which : move.changed) {
    Spread& spread = distribution.spreads[which];
    if (is_blind) {
      step_spread(population_, which, size, random_, spread);
      continue;
    }
    const Spread& from = first.spreads[which];
    const Spread& to = second.spreads[which];
    spread.coefficients += size * (to.coefficients - from.coefficients);
    spread.between += size * (to.between - from.between);
    spread.within += size * (to.within - from.within);
    if (spread.between <= 0 || spread.within < 0) return {{}, -kInfinity};
  }
  return {std::move(distribution), 0};
}

Pages Carrier::pages_for(const Indices& sittings, const Indices& pages) const {
  Pages result(sittings.size());
  for (Index i = 0; i < size_of(sittings); ++i) {
    result[i] = &people_.atlases()[sittings[i]].pages()[pages[i]];
  }
  return result;
}

Indices Carrier::draw_pages(const Indices& sittings) const {
  Indices pages;
  pages.reserve(sittings.size());
  for (const Index sitting : sittings) {
    const Atlas& atlas = people_.atlases()[sitting];
    pages.push_back(atlas.draw_page(people_.latent().col(sitting), random_));
  }
  return pages;
}

double Carrier::log_chance(const Indices& sittings, const Indices& pages,
                           const Vector& values) const {
  const Index size = population_.size();
  double total = 0;
  for (Index i = 0; i < size_of(pages); ++i) {
    const Batch own = in_all_lanes(values.segment(i * size, size));
    total += people_.atlases()[sittings[i]].log_chances(pages[i], own)[0];
  }
  return total;
}

std::vector<Site> Carrier::sites_of(
    const Move& move, const std::vector<Passenger>& passengers) const {
  const Index size = population_.size();
  const Index paged = people_.sittings().paged();
  // What is not carried is as good as known.
  Vector pins(size);
  for (Index k = 0; k < size; ++k) {
    pins[k] = 1e6 / square(population_.latents[k].spread);
  }
  const Vector loose_pins =
      with_elements(pins, move.carried, Vector::Zero(size_of(move.carried)));
  std::vector<Site> sites;
  sites.reserve(people_.sittings().size());
  for (const Passenger& passenger : passengers) {
    for (Index i = 0; i < size_of(*passenger.sittings); ++i) {
      const Index sitting = (*passenger.sittings)[i];
      const Atlas& atlas = people_.atlases()[sitting];
      if (turns_pages(move) && passenger.follows) {
        Site& site = sites.emplace_back(
            Site{Matrix::Zero(size, size), Vector::Zero(size)});
        site.precision(paged, paged) = atlas.position_site().precision(0, 0);
        site.shift[paged] = atlas.position_site().shift[0];
        continue;
      }
      const Vector& own_pins = passenger.follows ? loose_pins : pins;
      Site& site = sites.emplace_back(atlas.pages()[passenger.pages[i]].site);
      site.precision.diagonal() += own_pins;
      site.shift += own_pins.cwiseProduct(people_.latent().col(sitting));
    }
  }
  return sites;
}

Carrier::Plan Carrier::rehearsed(const Move& move, const Indices& members,
                                 const std::vector<Passenger>& passengers,
                                 Distribution distribution) const {
  const Index which = move.changed[0];
  // Only sites say how far the correlations can go, and that of a position says
  // nothing of the other latents.
  const bool moves_correlations = !turns_pages(move);
  constexpr double kWidest = 10;
  const Index numbers = population_.latents[which].design.cols() +
                        (moves_correlations ? population_.size() : 1);
  const auto steps = 1 + static_cast<Index>(square(move.stride.size) *
                                            static_cast<double>(3 * numbers));
  Rehearsal rehearsal(population_, distribution, which, members,
                      sites_of(move, passengers));
  const double gain = rehearsal.run(steps, kWidest * move.stride.size,
                                    moves_correlations, random_, distribution);
  return {std::move(distribution), -gain};
}

Vector Carrier::with_positions_carried(const Indices& sittings,
                                       const PersonPrior& old_prior,
                                       const PersonPrior& prior, Vector values,
                                       double& log_ratio) const {
  const Index paged = people_.sittings().paged();
  Indices places;
  Vector precisions(sittings.size());
  Vector shifts(sittings.size());
  for (Index i = 0; i < size_of(sittings); ++i) {
    places.push_back(i * population_.size() + paged);
    const Site& site = people_.atlases()[sittings[i]].position_site();
    precisions[i] = site.precision(0, 0);
    shifts[i] = site.shift[0];
  }
  const auto times_sites = [&](const Normal& marginal) {
    Matrix precision = marginal.precision();
    precision.diagonal() += precisions;
    return Normal(marginal.mean(),
                  shifts - precisions.cwiseProduct(marginal.mean()),
                  std::move(precision));
  };
  const Normal from = times_sites(old_prior.marginal(paged, sittings));
  const Normal to = times_sites(prior.marginal(paged, sittings));
  log_ratio += from.log_volume() - to.log_volume();
  const Vector moved = to.point_at(from.standardised(elements(values, places)));
  return with_elements(std::move(values), places, moved);
}

Carrier::Passenger Carrier::board(const Move& move, const Indices& sittings,
                                  const PersonPrior& prior) const {
  Vector values = stacked(people_.latent(), sittings);
  Indices pages = draw_pages(sittings);
  const Guide guide(prior, sittings, pages_for(sittings, pages), values,
                    move.carried);
  Vector standing = guide.standardised(values);
  const double log_volume = guide.log_volume(values);
  const bool follows =
      random_.uniform() < 1 / (1 + std::exp(-log_odds_of_following(standing)));
  return {&sittings,           std::move(values), std::move(pages),
          std::move(standing), log_volume,        follows};
}

Vector Carrier::carried(const Move& move, const Passenger& passenger,
                        const PersonPrior& old_prior, const PersonPrior& prior,
                        double& log_ratio) const {
  const Index size = population_.size();
  const Indices& sittings = *passenger.sittings;
  Vector given = passenger.values;
  Indices pages = passenger.pages;
  if (passenger.follows && turns_pages(move)) {
    given =
        with_positions_carried(sittings, old_prior, prior, given, log_ratio);
    for (Index i = 0; i < size_of(sittings); ++i) {
      const Atlas& atlas = people_.atlases()[sittings[i]];
      pages[i] = atlas.turn_page(pages[i],
                                 atlas.position(given.segment(i * size, size)),
                                 random_, log_ratio);
    }
  }
  const Guide guide(prior, sittings, pages_for(sittings, pages), given,
                    move.carried);
  if (!passenger.follows) {
    // The way back needs them to stay as well.
    log_ratio += log_add(0, log_odds_of_following(passenger.standing)) -
                 log_add(0, log_odds_of_following(guide.standardised(given)));
    return given;
  }
  Vector moved = guide.value_at(passenger.standing);
  if (!moved.allFinite()) return moved;
  log_ratio += passenger.log_volume - guide.log_volume(moved) +
               log_chance(sittings, pages, moved) -
               log_chance(sittings, passenger.pages, passenger.values);
  return moved;
}

bool Carrier::attempt(const Move& move, const Indices& members,
                      Distribution& distribution) {
  const PersonPrior old_prior(population_, distribution);
  std::vector<Passenger> passengers;
  passengers.reserve(members.size());
  for (const Index j : members) {
    passengers.push_back(board(move, population_.participants[j], old_prior));
  }
  auto [proposed, log_ratio] =
      move.way == kStepped ? stepped(move, distribution)
                           : rehearsed(move, members, passengers, distribution);
  if (log_ratio == -kInfinity) return false;
  log_ratio +=
      log_prior(population_, proposed) - log_prior(population_, distribution);

  const PersonPrior prior(population_, proposed);
  std::vector<Vector> log_likelihoods;
  log_likelihoods.reserve(members.size());
  for (Passenger& passenger : passengers) {
    interrupt();
    const Indices& sittings = *passenger.sittings;
    log_ratio -= old_prior.log_density(sittings, passenger.values);
    for (const Index sitting : sittings) {
      log_ratio -= people_.log_likelihood(sitting);
    }
    passenger.values = carried(move, passenger, old_prior, prior, log_ratio);
    if (!passenger.values.allFinite()) return false;
    log_likelihoods.push_back(
        people_.log_likelihoods_at(sittings, passenger.values));
    log_ratio += prior.log_density(sittings, passenger.values) +
                 log_likelihoods.back().sum();
  }
  if (!random_.accepts(log_ratio)) return false;
  distribution = std::move(proposed);
  for (std::size_t j = 0; j < passengers.size(); ++j) {
    people_.set_all(*passengers[j].sittings, passengers[j].values,
                    log_likelihoods[j]);
  }
  return true;
}

void Carrier::carry(const Indices& members, bool tuning,
                    Distribution& distribution, Travels& travels) {
  for (Move& move : moves_) {
    const auto tries = times_at(move.rate, random_);
    for (Index i = 0; i < tries; ++i) {
      const Index which = move.changed[0];
      const Spread before = distribution.spreads[which];
      const bool accepted = attempt(move, members, distribution);
      travels.add(which, move.way, before, distribution.spreads[which]);
      if (tuning) move.stride.learn(accepted);
    }
  }
}

}  // namespace funclearn
