#include "populations/sampler.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "populations/combs.h"
#include "populations/distribution.h"
#include "populations/fans.h"
#include "populations/mapping.h"

namespace funclearn {
namespace {

// Each latent's effort in the pilot.
constexpr double kFirstEffort = 0.25;
// A setting needs a state for each lane, so it gets only this share of the fans
// and combs that other latents get.
constexpr double kBatchesOfSettings = 0.2;
// The log density for each of a person's values, if data fixed them all to
// within 0.01.
constexpr double kMostLogDensity = 4;
// Log odds that no chain is long enough to meet.
constexpr double kNever = -30;

// The fans by which the latent `which` is moved in one `way`.
struct Fanning {
  Index which;
  Way way;
  Fans fans;
};

// The state of one chain, and its sweep.
class Chain {
 public:
  // The experience must outlive it.
  Chain(Sittings& sittings, Draw start, const Experience& experience,
        const Random& random)
      : population_(sittings.population()),
        random_(random),
        draw_(std::move(start)),
        repeats_(experience.repeats),
        taken_(Array::Zero(participant_count())),
        tried_(taken_),
        people_(sittings, draw_.latent, experience.atlases, random),
        carrier_(people_, experience.strides, random),
        efforts_(experience.efforts),
        travels_(population_.size()) {
    carrier_.learn_from(experience.draws, efforts_);
    for (Index which = 0; which < population_.size(); ++which) {
      fannings_.push_back(
          {which, kFanned, {population_, {which}, experience.draws}});
      const Index partner =
          find_partner(which, sittings.cheap(), experience.draws);
      if (partner < 0) continue;
      fannings_.push_back(
          {which, kPaired, {population_, {which, partner}, experience.draws}});
    }
  }

  std::vector<Stride> strides() const { return carrier_.strides(); }
  const Travels& travels() const { return travels_; }

  // Enough that each participant jumps in about every second sweep.
  Indices needed_repeats() const {
    constexpr double kWantedJumps = 0.45;
    constexpr Index kMostRepeats = 10;
    Indices repeats;
    for (Index j = 0; j < participant_count(); ++j) {
      const double needed = kWantedJumps * (tried_[j] + 1) / (taken_[j] + 0.5);
      repeats.push_back(
          std::clamp<Index>(std::lround(needed), 1, kMostRepeats));
    }
    return repeats;
  }

  // A guesser's values in the chain only serve to bring them back. What the
  // model says of them is what it says of anyone.
  Draw draw() const {
    Draw result = draw_;
    result.latent = people_.latent();
    const PersonPrior prior(population_, draw_.distribution);
    for (Index j = 0; j < participant_count(); ++j) {
      if (draw_.guesses[j] == 0) continue;
      const Indices& sittings = population_.participants[j];
      const Vector values = prior.normal(sittings).draw(random_);
      for (Index i = 0; i < size_of(sittings); ++i) {
        result.latent.col(sittings[i]) =
            values.segment(i * population_.size(), population_.size());
      }
    }
    return result;
  }

  // The chain as it stands, from which another can go on.
  Draw state() const {
    Draw result = draw_;
    result.latent = people_.latent();
    return result;
  }

  // Values that lie far from every page are hard to leave, however improbable.
  // So everyone starts on their pages, under a population that suits their
  // values.
  void start_afresh() {
    const Indices members = list_members();
    update_distribution(population_, members, people_.latent(), random_,
                        draw_.distribution);
    const PersonPrior prior(population_, draw_.distribution);
    for (const Index j : members) {
      people_.place(population_.participants[j], prior);
    }
  }

  // Someone who lingers far out holds the population wide, which in turn holds
  // them. So their repeated moves are spread over several passes, each with an
  // update of the population.
  void sweep(bool tuning) {
    constexpr Index kMostPasses = 10;
    const Index most_repeats =
        *std::max_element(repeats_.begin(), repeats_.end());
    const Index passes = std::min(most_repeats, kMostPasses);
    for (Index pass = 0; pass < passes; ++pass) {
      update_distribution(population_, list_members(), people_.latent(),
                          random_, draw_.distribution);
      move_people(pass, passes);
    }
    if (population_.guessing.exists()) {
      update_guess_share(population_.guessing, random_, draw_);
    }
    const Indices members = list_members();
    if (members.empty()) return;
    carrier_.carry(members, tuning, draw_.distribution, travels_);
    for (const Fanning& fanning : fannings_) fan(fanning, members);
    for (Index which = 0; which < population_.size(); ++which) {
      comb(which, members);
    }
  }

 private:
  Index participant_count() const { return size_of(population_.participants); }

  Indices list_members() const {
    Indices members;
    for (Index j = 0; j < participant_count(); ++j) {
      if (draw_.guesses[j] == 0) members.push_back(j);
    }
    return members;
  }

  // Makes the share of everyone's repeated moves that falls to one `pass` of so
  // many `passes`.
  void move_people(Index pass, Index passes) {
    const PersonPrior prior(population_, draw_.distribution);
    const Vector log_odds = guess_log_odds(population_.guessing, draw_);
    for (Index j = 0; j < participant_count(); ++j) {
      for (Index turn = pass; turn < repeats_[j]; turn += passes) {
        interrupt();
        if (population_.guessing.exists()) update_class(j, prior, log_odds[j]);
        if (draw_.guesses[j] == 1) continue;
        taken_[j] += people_.move(population_.participants[j], prior);
        ++tried_[j];
      }
    }
  }

  void fan(const Fanning& fanning, const Indices& members) {
    const auto& [which, way, fans] = fanning;
    Distribution& distribution = draw_.distribution;
    for (Index i = times_at(batch_rate(which, way), random_); i > 0; --i) {
      const Spread before = distribution.spreads[which];
      fans.update(members, random_, people_, distribution);
      travels_.add(which, way, before, distribution.spreads[which]);
    }
  }

  void comb(Index which, const Indices& members) {
    std::vector<Level> levels{Level::kBetween};
    if (population_.has_conditions()) levels.push_back(Level::kWithin);
    // Little else moves candidates that have no pages.
    const double rate =
        people_.sittings().has_no_pages(which) ? 1 : batch_rate(which, kCombed);
    Distribution& distribution = draw_.distribution;
    for (const Level level : levels) {
      for (Index i = times_at(rate, random_); i > 0; --i) {
        const Spread before = distribution.spreads[which];
        update_over_combs(which, level, members, random_, people_,
                          distribution);
        travels_.add(which, kCombed, before, distribution.spreads[which]);
      }
    }
  }

  // How often in a sweep a latent is moved in a `way` that tries a batch of its
  // values.
  double batch_rate(Index which, Way way) const {
    const Sittings& sittings = people_.sittings();
    const bool is_cheap =
        sittings.has_free_lanes(which) || sittings.has_quick_candidates(which);
    return efforts_(which, way) * (is_cheap ? 1 : kBatchesOfSettings);
  }

  // The log odds that someone guesses, but for the density of their values
  // while they do.
  double guessing_lead(Index participant, const PersonPrior& prior,
                       double log_odds_of_guessing) const {
    const Indices& sittings = population_.participants[participant];
    double lead =
        log_odds_of_guessing +
        population_.guessing.log_likelihoods[participant] -
        prior.log_density(sittings, stacked(people_.latent(), sittings));
    for (const Index sitting : sittings) {
      lead -= people_.log_likelihood(sitting);
    }
    return lead;
  }

  // While someone guesses, their latent values follow the likeness of their
  // posterior as a member, so that they can always come back (Carlin and Chib,
  // 1995).
  void update_class(Index participant, const PersonPrior& prior,
                    double log_odds_of_guessing) {
    const Indices& sittings = population_.participants[participant];
    const auto waiting = [&] {
      return Likeness(people_.sittings(), people_.atlases(), prior, sittings);
    };
    double lead = 0;
    if (draw_.guesses[participant] == 1) {
      const Likeness::Sample sample = waiting().draw(random_);
      const Vector values = sample.values.row(0);
      if (!values.allFinite()) return;
      people_.set_all(sittings, values,
                      people_.log_likelihoods_at(sittings, values));
      lead = guessing_lead(participant, prior, log_odds_of_guessing) +
             sample.log_densities[0];
    } else {
      const Vector values = stacked(people_.latent(), sittings);
      lead = guessing_lead(participant, prior, log_odds_of_guessing);
      // Most people are plainly members, and the density is costly.
      const auto count = static_cast<double>(values.size());
      if (lead + kMostLogDensity * count < kNever) return;
      lead += waiting().log_density(values, random_);
    }
    draw_.guesses[participant] =
        static_cast<double>(random_.uniform() < 1 / (1 + std::exp(-lead)));
  }

  const Population& population_;
  const Random& random_;
  Draw draw_;  // but for its latent values, which the people hold
  Indices repeats_;
  // For each participant, the shares of their sittings that jumped, summed over
  // so many moves.
  Array taken_;
  Array tried_;
  People people_;
  Carrier carrier_;
  std::vector<Fanning> fannings_;
  Matrix efforts_;
  Travels travels_;
};

std::vector<Atlas> map_sittings(Sittings& sittings,
                                const std::vector<Draw>& draws,
                                Coverage coverage, const Random& random) {
  const Population& population = sittings.population();
  const PersonPrior prior(population,
                          reference_distribution(population, draws));
  std::vector<Atlas> atlases;
  atlases.reserve(sittings.size());
  for (Index sitting = 0; sitting < sittings.size(); ++sitting) {
    const std::vector<Vector> starts{draws.back().latent.col(sitting),
                                     sittings.peaks().col(sitting)};
    atlases.push_back(
        map_sitting(sittings, sitting, prior, starts, coverage, random));
  }
  return atlases;
}

}  // namespace

// The population starts wide. As it settles, the sittings are mapped again, and
// more thoroughly.
Experience run_pilot(Sittings& sittings, Draw start, const Random& random) {
  struct Stage {
    Coverage coverage;
    int sweeps;
  };
  Experience experience{
      {},
      {std::move(start)},
      Indices(sittings.population().participants.size(), 1),
      {},
      Matrix::Constant(sittings.population().size(), kWayCount, kFirstEffort)};
  std::vector<Draw>& draws = experience.draws;
  for (const Stage stage : {Stage{{2, false}, 40}, Stage{{3, false}, 80},
                            Stage{kFullCoverage, 120}}) {
    experience.atlases = map_sittings(sittings, draws, stage.coverage, random);

    Chain chain(sittings, draws.back(), experience, random);
    chain.start_afresh();
    draws.clear();
    for (int i = 0; i < stage.sweeps; ++i) {
      chain.sweep(true);
      // The first of them are still on their way.
      if (4 * i >= stage.sweeps) draws.push_back(chain.state());
    }
    experience.repeats = chain.needed_repeats();
    experience.strides = chain.strides();
  }
  return experience;
}

void remap(Sittings& sittings, const Indices& chosen, const Random& random,
           Experience& experience) {
  const Population& population = sittings.population();
  const std::vector<Draw>& draws = experience.draws;
  const PersonPrior prior(population,
                          reference_distribution(population, draws));
  Matrix visited(population.size(), draws.size());
  for (const Index sitting : chosen) {
    for (Index i = 0; i < visited.cols(); ++i) {
      visited.col(i) = draws[i].latent.col(sitting);
    }
    Atlas& atlas = experience.atlases[sitting];
    atlas = remap_sitting(sittings, sitting, prior, atlas, visited, random);
  }
}

ChainResult sample_population(Sittings& sittings, Draw start,
                              const Experience& experience,
                              const Schedule& schedule, const Random& random,
                              const Progress& done) {
  Chain chain(sittings, std::move(start), experience, random);
  const auto run = [&](Index sweeps, bool tuning) {
    for (Index i = 0; i < sweeps; ++i) chain.sweep(tuning);
  };
  if (schedule.is_first) chain.start_afresh();
  run(schedule.warm_up, true);
  std::vector<Draw> draws;
  draws.reserve(schedule.draws);
  for (Index i = 0; i < schedule.draws; ++i) {
    run(schedule.thinning, false);
    draws.push_back(chain.draw());
    if (10 * (i + 1) / schedule.draws > 10 * i / schedule.draws) done();
  }
  return {std::move(draws), chain.travels()};
}

}  // namespace funclearn
