#include "populations/sampler.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "populations/combs.h"
#include "populations/distribution.h"
#include "populations/mapping.h"

namespace funclearn {
namespace {

constexpr double kFirstEffort = 0.25;
// Of those that other latents get, since a setting needs a state for each
// tooth.
constexpr double kCombsOfSettings = 0.2;

class Chain {
 public:
  // The experience must outlive it.
  Chain(Cells& cells, Draw start, const Experience& experience,
        const Random& random)
      : population_(cells.population()),
        random_(random),
        draw_(std::move(start)),
        repeats_(experience.repeats),
        taken_(Array::Zero(participant_count())),
        tried_(taken_),
        people_(cells, draw_.latent, experience.atlases, random),
        carrier_(people_, experience.strides, random),
        efforts_(experience.efforts) {
    carrier_.learn_from(experience.draws, efforts_);
  }

  std::vector<Stride> strides() const { return carrier_.strides(); }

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
      const Indices& cells = population_.participants[j];
      const Vector values = prior.normal(cells).draw(random_);
      for (Index i = 0; i < size_of(cells); ++i) {
        result.latent.col(cells[i]) =
            values.segment(i * population_.size(), population_.size());
      }
    }
    return result;
  }

  Draw state() const {
    Draw result = draw_;
    result.latent = people_.latent();
    return result;
  }

  // Values that lie far from every page are hard to leave, however improbable.
  // So everyone starts on their pages, under a population that suits their
  // values.
  void start_afresh() {
    const Indices learners = list_learners();
    update_distribution(population_, learners, people_.latent(), random_,
                        draw_.distribution);
    const PersonPrior prior(population_, draw_.distribution);
    for (const Index j : learners) {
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
      update_distribution(population_, list_learners(), people_.latent(),
                          random_, draw_.distribution);
      move_people(pass, passes);
    }
    if (population_.guessing.exists()) {
      update_guess_share(population_.guessing, random_, draw_);
    }
    const Indices learners = list_learners();
    if (learners.empty()) return;
    carrier_.carry(learners, tuning, draw_.distribution);
    comb(learners);
  }

 private:
  Index participant_count() const { return size_of(population_.participants); }

  Indices list_learners() const {
    Indices learners;
    for (Index j = 0; j < participant_count(); ++j) {
      if (draw_.guesses[j] == 0) learners.push_back(j);
    }
    return learners;
  }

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

  void comb(const Indices& learners) {
    std::vector<Level> levels{Level::kBetween};
    if (population_.has_conditions()) levels.push_back(Level::kWithin);
    for (Index which = 0; which < population_.size(); ++which) {
      for (const Level level : levels) {
        for (Index i = times_at(comb_rate(which), random_); i > 0; --i) {
          update_over_combs(which, level, learners, random_, people_,
                            draw_.distribution);
        }
      }
    }
  }

  double comb_rate(Index which) const {
    const Cells& cells = people_.cells();
    // Little else moves candidates that have no pages.
    if (cells.has_no_pages(which)) return 1;
    const bool is_cheap =
        cells.has_free_lanes(which) || cells.has_quick_candidates(which);
    return efforts_[which] * (is_cheap ? 1 : kCombsOfSettings);
  }

  // While someone guesses, their latent values follow the likeness of their
  // posterior as a learner, so that they can always come back (Carlin and Chib,
  // 1995).
  void update_class(Index participant, const PersonPrior& prior,
                    double log_odds_of_guessing) {
    const Indices& cells = population_.participants[participant];
    const Likeness waiting(people_.cells(), people_.atlases(), prior, cells);
    Vector values = stacked(people_.latent(), cells);
    double log_density = 0;
    if (draw_.guesses[participant] == 1) {
      const Likeness::Sample sample = waiting.draw(random_);
      values = sample.values.row(0);
      log_density = sample.log_densities[0];
      if (!values.allFinite()) return;
      people_.set_all(cells, values, people_.log_likelihoods_at(cells, values));
    } else {
      log_density = waiting.log_density(values, random_);
    }
    double lead = log_odds_of_guessing +
                  population_.guessing.log_likelihoods[participant] +
                  log_density - prior.log_density(cells, values);
    for (const Index cell : cells) lead -= people_.log_likelihood(cell);
    draw_.guesses[participant] =
        static_cast<double>(random_.uniform() < 1 / (1 + std::exp(-lead)));
  }

  const Population& population_;
  const Random& random_;
  Draw draw_;  // but for its latent values, which the people hold
  Indices repeats_;
  // For each participant, the shares of their cells that jumped, summed over so
  // many moves.
  Array taken_;
  Array tried_;
  People people_;
  Carrier carrier_;
  Vector efforts_;
};

std::vector<Atlas> map_cells(Cells& cells, const std::vector<Draw>& draws,
                             Coverage coverage, const Random& random) {
  const Population& population = cells.population();
  const PersonPrior prior(population,
                          reference_distribution(population, draws));
  std::vector<Atlas> atlases;
  atlases.reserve(cells.size());
  for (Index cell = 0; cell < cells.size(); ++cell) {
    const std::vector<Vector> starts{draws.back().latent.col(cell),
                                     cells.peaks().col(cell)};
    atlases.push_back(map_cell(cells, cell, prior, starts, coverage, random));
  }
  return atlases;
}

}  // namespace

// The population starts wide. As it settles, the cells are mapped again, and
// more thoroughly.
Experience run_pilot(Cells& cells, Draw start, const Random& random) {
  struct Stage {
    Coverage coverage;
    int sweeps;
  };
  Experience experience{
      {},
      {std::move(start)},
      Indices(cells.population().participants.size(), 1),
      {},
      Vector::Constant(cells.population().size(), kFirstEffort)};
  std::vector<Draw>& draws = experience.draws;
  for (const Stage stage : {Stage{{2, false}, 40}, Stage{{3, false}, 80},
                            Stage{kFullCoverage, 120}}) {
    experience.atlases = map_cells(cells, draws, stage.coverage, random);

    Chain chain(cells, draws.back(), experience, random);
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

void remap(Cells& cells, const Indices& chosen, const Random& random,
           Experience& experience) {
  const Population& population = cells.population();
  const std::vector<Draw>& draws = experience.draws;
  const PersonPrior prior(population,
                          reference_distribution(population, draws));
  Matrix visited(population.size(), draws.size());
  for (const Index cell : chosen) {
    for (Index i = 0; i < visited.cols(); ++i) {
      visited.col(i) = draws[i].latent.col(cell);
    }
    Atlas& atlas = experience.atlases[cell];
    atlas = remap_cell(cells, cell, prior, atlas, visited, random);
  }
}

std::vector<Draw> sample_population(Cells& cells, Draw start,
                                    const Experience& experience,
                                    const Schedule& schedule,
                                    const Random& random,
                                    const Progress& done) {
  Chain chain(cells, std::move(start), experience, random);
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
  return draws;
}

}  // namespace funclearn
