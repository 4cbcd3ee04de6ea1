#include "populations/sampler.h"

#include <cmath>
#include <utility>

#include "populations/candidates.h"
#include "populations/carry.h"
#include "populations/distribution.h"

namespace funclearn {
namespace {

// A guesser's values are proposed from widened sites.
constexpr double kSitePower = 0.8;

class Chain {
 public:
  Chain(Cells& cells, Draw start, const Experience& experience,
        const Random& random)
      : population_(cells.population()),
        random_(random),
        draw_(std::move(start)),
        people_(cells, draw_.latent, experience.atlases, random),
        carrier_(people_, random) {
    for (Index j = 0; j < participant_count(); ++j) people_.place(j);
    carrier_.learn_from(experience.draws);
  }

  const std::vector<Atlas>& atlases() const { return people_.atlases(); }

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

  void sweep(bool tuning) {
    const Indices learners = list_learners();
    update_distribution(population_, learners, people_.latent(), random_,
                        draw_.distribution);
    move_people(learners, tuning);
    carry(learners, tuning);
    if (population_.guessing.exists()) update_guessers();
  }

  // Everyone moves as a learner, since guessers need atlases too.
  void pilot_sweep(bool moves_population) {
    const Indices learners = list_learners();
    if (moves_population) {
      update_distribution(population_, learners, people_.latent(), random_,
                          draw_.distribution);
    }
    move_people(first_indices(participant_count()), true);
    if (moves_population) carry(learners, true);
  }

  void learn_from(const std::vector<Draw>& draws) {
    for (Index j = 0; j < participant_count(); ++j) {
      people_.revise_atlases(j, draw_.distribution);
    }
    carrier_.learn_from(draws);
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

  void move_people(const Indices& participants, bool tuning) {
    const PersonPrior prior(population_, draw_.distribution);
    for (const Index participant : participants) {
      interrupt();
      people_.move(participant, prior, tuning);
    }
  }

  void carry(const Indices& learners, bool tuning) {
    carrier_.carry(learners, tuning, draw_.distribution);
    for (Index which = 0; which < population_.size(); ++which) {
      if (!can_sum_out(people_.cells(), which)) continue;
      update_over_candidates(which, learners, random_, people_,
                             draw_.distribution);
    }
  }

  // While someone guesses, their latent values follow a normal distribution
  // near their posterior as a learner, so that they can always come back
  // (Carlin and Chib, 1995).
  void update_guessers() {
    const PersonPrior prior(population_, draw_.distribution);
    const Vector log_odds = guess_log_odds(population_.guessing, draw_);
    for (Index j = 0; j < participant_count(); ++j) {
      const Indices& cells = population_.participants[j];
      const Normal waiting = prior.widened_guide(
          cells, people_.joint_site(cells, false), kSitePower);
      if (draw_.guesses[j] == 1) {
        const Vector drawn = waiting.draw(random_);
        people_.set_all(cells, drawn, people_.log_likelihoods_at(cells, drawn));
      }
      const Vector values = stacked(people_.latent(), cells);
      double lead = log_odds[j] + population_.guessing.log_likelihoods[j] +
                    waiting.log_density(values) -
                    prior.log_density(cells, values);
      for (const Index cell : cells) lead -= people_.log_likelihood(cell);
      draw_.guesses[j] =
          static_cast<double>(random_.uniform() < 1 / (1 + std::exp(-lead)));
    }
    update_guess_share(population_.guessing, random_, draw_);
  }

  const Population& population_;
  const Random& random_;
  Draw draw_;  // but for its latent values, which the people hold
  People people_;
  Carrier carrier_;
};

}  // namespace

Experience run_pilot(Cells& cells, Draw start, const Random& random) {
  Chain chain(cells, std::move(start), {}, random);
  // People first settle into the starting population, which is a wide one.
  for (int i = 0; i < 10; ++i) chain.pilot_sweep(false);
  std::vector<Draw> draws;
  for (const int sweeps : {10, 15, 20, 25, 30, 40, 50, 60}) {
    chain.learn_from(draws);
    // The earlier half is forgotten.
    draws.erase(draws.begin(), draws.begin() + size_of(draws) / 2);
    for (int i = 0; i < sweeps; ++i) {
      chain.pilot_sweep(true);
      draws.push_back(chain.state());
    }
  }
  chain.learn_from(draws);
  return {chain.atlases(), draws};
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
