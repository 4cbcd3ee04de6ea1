#include "populations/sampler.h"

#include <cmath>
#include <utility>

#include "populations/candidates.h"
#include "populations/distribution.h"

// Metropolis within Gibbs, which interweaves two views of the hierarchy (Yu and
// Meng, 2011). Updating a distribution with the people held still mixes well
// where their data are strong. Shifting and stretching it with the people
// carried along mixes well where their data are weak or its SD is near 0.
//
// Where the likelihood is costly, moves that seldom help are seldom made, and a
// person's latents also move together, along the ridges of their likelihood.

namespace funclearn {
namespace {

// These updates come once in so many sweeps.
constexpr Index kNuisanceTurns = 3;
constexpr Index kSummingTurns = 4;
constexpr Index kIdleTurns = 8;

// The size of a random-walk proposal, which learns during the warm-up.
struct Stride {
  double size;
  double tries = 0;
  double fresh_rate = 0.5;  // at which draws from the prior are accepted

  void learn(bool accepted) {
    constexpr double kWantedRate = 0.4;
    size *= std::exp((static_cast<double>(accepted) - kWantedRate) * 3 /
                     std::sqrt(++tries + 3));
  }
};

// The proposals for one latent.
struct Strides {
  std::vector<Stride> participants;
  std::vector<Stride> cells;
  Stride shift;
  Stride between;
  Stride within;
};

class Chain {
 public:
  Chain(Cells& cells, Draw start, const Random& random)
      : cells_(cells),
        population_(cells.population()),
        random_(random),
        draw_(std::move(start)),
        offsets_(cells.size()),
        log_likelihoods_(cells.size()),
        proposed_values_(cells.size()),
        proposed_log_likelihoods_(cells.size()),
        pasts_(population_.participants.size()) {
    for (Index cell = 0; cell < cells.size(); ++cell) evaluate(cell);
    for (const Latent& latent : population_.latents) {
      const Stride usual{latent.spread};
      strides_.push_back({std::vector(population_.participants.size(), usual),
                          std::vector(cells.size(), usual),
                          {latent.spread / 4},
                          {latent.spread / 4},
                          {latent.spread / 4}});
    }
  }

  const Draw& draw() const { return draw_; }

  // Guessers' latent values are integrated out until the last step draws them.
  void sweep(bool tuning) {
    tuning_ = tuning;
    ++sweeps_;
    list_learners();
    for (Index which = 0; which < size_of(strides_); ++which) {
      const bool nuisance = population_.latents[which].nuisance;
      if (nuisance && (sweeps_ + which) % kNuisanceTurns != 0) continue;
      update_distribution(population_, which, learners_,
                          draw_.latent.col(which), random_,
                          draw_.distributions[which]);
      predictors_ = population_.latents[which].design *
                    draw_.distributions[which].coefficients;
      for (const Index learner : learners_) move_participant(which, learner);
      if (nuisance) continue;
      if (is_due(carrying_pays(which))) carry_everyone(which);
      if (sweeps_ % kSummingTurns == 0 && can_sum_out(which)) {
        update_over_candidates(cells_, which, learners_cells_, random_, draw_);
        for (const Index cell : learners_cells_) evaluate(cell);
      }
    }
    if (!cells_.is_cheap() && draw_.latent.cols() > 1) leap_everyone();
    if (population_.has_guessers()) update_guessers();
  }

 private:
  void evaluate(Index cell) {
    log_likelihoods_[cell] =
        cells_.log_likelihood(cell, draw_.latent.row(cell));
  }

  bool is_due(bool pays) const {
    return pays || cells_.is_cheap() || sweeps_ % kIdleTurns == 0;
  }

  // Whether it moves the mean about as far as an update with the people still.
  bool carrying_pays(Index which) const {
    const Latent& latent = population_.latents[which];
    return latent.cuts.size() > 0 ||
           strides_[which].shift.size *
                   std::sqrt(static_cast<double>(pasts_.size())) >
               latent.spread;
  }

  bool can_sum_out(Index which) const {
    return population_.latents[which].cuts.size() > 0 && cells_.is_cheap() &&
           !population_.has_conditions();
  }

  void list_learners() {
    learners_.clear();
    learners_cells_.clear();
    for (Index j = 0; j < draw_.guesses.size(); ++j) {
      if (draw_.guesses[j] == 1) continue;
      const Indices& own = population_.participants[j];
      learners_.push_back(j);
      learners_cells_.insert(learners_cells_.end(), own.begin(), own.end());
    }
  }

  // The Metropolis step that adds `change(cell)` to one latent of some cells.
  // `log_ratio` is all of the acceptance ratio but the likelihood.
  template <typename Change>
  bool attempt(Index which, const Indices& cells, double log_ratio,
               const Change& change) {
    for (const Index cell : cells) {
      row_ = draw_.latent.row(cell);
      row_[which] += change(cell);
      proposed_values_[cell] = row_[which];
      proposed_log_likelihoods_[cell] =
          cells_.are_alike(which, row_[which], draw_.latent(cell, which))
              ? log_likelihoods_[cell]
              : cells_.log_likelihood(cell, row_);
      log_ratio += proposed_log_likelihoods_[cell] - log_likelihoods_[cell];
    }
    if (!(log_ratio >= 0 || std::log(random_.uniform()) < log_ratio)) {
      return false;
    }
    for (const Index cell : cells) {
      draw_.latent(cell, which) = proposed_values_[cell];
      log_likelihoods_[cell] = proposed_log_likelihoods_[cell];
    }
    return true;
  }

  // Moves a normal deviation that some cells share, and returns it. A fresh one
  // can reach another hill, and a step explores this one.
  double move_deviation(Index which, const Indices& cells, double deviation,
                        double sd, Stride& stride) {
    const auto go_to = [&](double there, double log_ratio) {
      const bool accepted = attempt(which, cells, log_ratio,
                                    [&](Index) { return there - deviation; });
      if (accepted) deviation = there;
      return accepted;
    };
    if (is_due(stride.fresh_rate > 0.1)) {
      const bool landed = go_to(sd * random_.normal(), 0);
      if (tuning_) {
        stride.fresh_rate +=
            (static_cast<double>(landed) - stride.fresh_rate) / 10;
      }
    }
    const double near = deviation + stride.size * random_.normal();
    const bool accepted =
        go_to(near, (square(deviation) - square(near)) / (2 * square(sd)));
    if (tuning_) stride.learn(accepted);
    return deviation;
  }

  void move_participant(Index which, Index participant) {
    const Distribution& spread = draw_.distributions[which];
    const Indices& cells = population_.participants[participant];
    const auto residual = [&](Index cell) {
      return draw_.latent(cell, which) - predictors_[cell];
    };
    Residuals own{size_of(cells), 0, 0};
    for (const Index cell : cells) {
      own.mean += residual(cell) / static_cast<double>(cells.size());
    }
    double offset = own.mean;
    if (population_.has_conditions()) {
      const double trust =
          square(spread.between) / own.variance(spread.between, spread.within);
      offset = trust * own.mean +
               spread.between * std::sqrt(1 - trust) * random_.normal();
    }
    offset = move_deviation(which, cells, offset, spread.between,
                            strides_[which].participants[participant]);
    for (const Index cell : cells) {
      offsets_[cell] = offset;
      if (!population_.has_conditions()) continue;
      move_deviation(which, {cell}, residual(cell) - offset, spread.within,
                     strides_[which].cells[cell]);
    }
  }

  void leap_everyone() {
    Matrix predictors(draw_.latent.rows(), draw_.latent.cols());
    for (Index k = 0; k < predictors.cols(); ++k) {
      predictors.col(k) =
          population_.latents[k].design * draw_.distributions[k].coefficients;
    }
    for (const Index learner : learners_) {
      std::vector<Vector>& past = pasts_[learner];
      const Indices& cells = population_.participants[learner];
      if (past.size() >= 10) leap(cells, past, predictors);
      if (past.size() < 100 || sweeps_ % 10 == 0) {
        past.emplace_back(draw_.latent.row(cells[0]));
      }
    }
  }

  // By a share of the difference between two places where the person has been
  // (ter Braak and Vrugt, 2008).
  void leap(const Indices& cells, const std::vector<Vector>& past,
            const Matrix& predictors) {
    const auto any = [&]() -> const Vector& {
      return past[static_cast<std::size_t>(random_.uniform() *
                                           static_cast<double>(past.size()))];
    };
    Vector step = any();
    step -= any();
    step *= std::exp(-1.5 * random_.uniform());
    double log_ratio = 0;
    for (Index k = 0; k < step.size(); ++k) {
      double mean = 0;
      for (const Index cell : cells) {
        mean += (draw_.latent(cell, k) - predictors(cell, k)) /
                static_cast<double>(cells.size());
      }
      const Distribution& spread = draw_.distributions[k];
      log_ratio += (square(mean) - square(mean + step[k])) /
                   (2 * Residuals{size_of(cells), 0, 0}.variance(
                            spread.between, spread.within));
    }
    for (const Index cell : cells) {
      proposed_log_likelihoods_[cell] = cells_.log_likelihood(
          cell, draw_.latent.row(cell).transpose() + step);
      log_ratio += proposed_log_likelihoods_[cell] - log_likelihoods_[cell];
    }
    if (!(std::log(random_.uniform()) < log_ratio)) return;
    for (const Index cell : cells) {
      draw_.latent.row(cell) += step;
      log_likelihoods_[cell] = proposed_log_likelihoods_[cell];
    }
  }

  // The best size varies with the SDs, so each proposal has its own.
  double varied(const Stride& stride) const {
    return stride.size * std::exp(0.7 * random_.normal());
  }

  void carry_everyone(Index which) {
    Distribution& spread = draw_.distributions[which];
    Strides& strides = strides_[which];
    if (population_.has_conditions()) {
      stretch(which, spread.within, strides.within, [&](Index cell) {
        return draw_.latent(cell, which) - predictors_[cell] - offsets_[cell];
      });
    }
    stretch(which, spread.between, strides.between,
            [&](Index cell) { return offsets_[cell]; });
    const bool accepted = shift(which, varied(strides.shift));
    if (tuning_) strides.shift.learn(accepted);
    // A tight population must leap from one candidate to the next as a whole.
    const Latent& latent = population_.latents[which];
    if (latent.cuts.size() > 0) shift(which, varied({latent.spread / 2}));
  }

  bool shift(Index which, double size) {
    const Latent& latent = population_.latents[which];
    Distribution& held = draw_.distributions[which];
    const Vector step =
        size * random_.normal() * group_direction(latent, random_);
    const Distribution moved{held.coefficients + step, held.between,
                             held.within};
    const Vector shifts = latent.design * step;
    const bool accepted =
        attempt(which, learners_cells_,
                log_prior(latent, moved) - log_prior(latent, held),
                [&](Index cell) { return shifts[cell]; });
    if (accepted) held = moved;
    return accepted;
  }

  // Scales an SD together with the deviations that it governs. Steps in the SD
  // itself leave the neighbourhood of 0 at once, where steps in its log linger.
  template <typename Deviation>
  void stretch(Index which, double& sd, Stride& stride,
               const Deviation& deviation) {
    const double scale = population_.latents[which].sd_scale;
    const double factor = std::abs(1 + varied(stride) * random_.normal() / sd);
    const bool accepted = attempt(
        which, learners_cells_, (1 - square(factor)) * square(sd / scale) / 2,
        [&](Index cell) { return (factor - 1) * deviation(cell); });
    if (accepted) sd *= factor;
    if (tuning_) stride.learn(accepted);
  }

  void update_guessers() {
    const double log_odds =
        std::log(draw_.guess_share) - std::log1p(-draw_.guess_share);
    for (Index j = 0; j < draw_.guesses.size(); ++j) {
      const Indices& cells = population_.participants[j];
      if (draw_.guesses[j] == 1) {
        draw_participant(population_, draw_.distributions, cells, random_,
                         draw_.latent);
        for (const Index cell : cells) evaluate(cell);
      }
      double lead = log_odds + population_.guess_log_likelihoods[j];
      for (const Index cell : cells) lead -= log_likelihoods_[cell];
      draw_.guesses[j] =
          static_cast<double>(random_.uniform() < 1 / (1 + std::exp(-lead)));
    }
    const double guessers = draw_.guesses.sum();
    const double others = static_cast<double>(draw_.guesses.size()) - guessers;
    const double guessing =
        random_.chi_squared(2 * (population_.guess_shape + guessers));
    draw_.guess_share =
        guessing / (guessing + random_.chi_squared(
                                   2 * (population_.learn_shape + others)));
  }

  Cells& cells_;
  const Population& population_;
  const Random& random_;
  Draw draw_;

  std::vector<Strides> strides_;
  Index sweeps_ = 0;
  bool tuning_ = true;
  Indices learners_;
  Indices learners_cells_;
  // For each cell. Those of a latent are of the one being updated.
  Vector predictors_;
  Vector offsets_;  // its participant's deviation
  Vector log_likelihoods_;
  Vector proposed_values_;
  Vector proposed_log_likelihoods_;
  std::vector<std::vector<Vector>> pasts_;  // of each participant
  Vector row_;  // saves an allocation for each proposal
};

}  // namespace

std::vector<Draw> sample_population(Cells& cells, Draw start,
                                    const Schedule& schedule,
                                    const Random& random,
                                    const Progress& done) {
  Chain chain(cells, std::move(start), random);
  const auto run = [&](Index sweeps, bool tuning) {
    for (Index i = 0; i < sweeps; ++i) {
      interrupt();
      chain.sweep(tuning);
    }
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
