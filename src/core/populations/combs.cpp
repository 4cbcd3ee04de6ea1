#include "populations/combs.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "populations/distribution.h"
#include "populations/row.h"
#include "responses/softmax.h"

namespace funclearn {
namespace {

// The teeth within so many SDs of the mean are summed. Someone who lies further
// out has no comb, and the move keeps them that far out.
constexpr double kReach = 3.8;
// The spacing of the teeth is log-normal around so many SDs.
constexpr double kSpacing = 1.5;
constexpr double kSpacingSd = 0.35;

// The likelihood of some sittings, as one of their latents is shifted by whole
// numbers of teeth.
class Comb {
 public:
  Comb(People& people, Indices sittings, Index which, double spacing)
      : people_(people),
        sittings_(std::move(sittings)),
        which_(which),
        spacing_(spacing) {
    constexpr Index kUsualTeeth = 2 * kLanes + 1;
    ratios_.reserve(kUsualTeeth);
    ratios_.push_back(1);
    log_likelihoods_.reserve(kUsualTeeth * sittings_.size());
    for (const Index sitting : sittings_) {
      log_likelihoods_.push_back(people.log_likelihood(sitting));
    }
  }

  // The sum of the teeth's normal densities times their likelihoods. Tooth 0
  // stands at `own`, and the others follow at each `step`, both in SDs. `decay`
  // is exp(-step^2).
  double mass(double own, double step, double decay) {
    double total = 0;
    for_each_tooth(own, step, decay,
                   [&](Index /*tooth*/, double weight) { total += weight; });
    return total;
  }

  // Moves the sittings to one of the teeth, by their weights.
  void settle(double own, double step, double decay, const Random& random) {
    double left = random.uniform() * mass(own, step, decay);
    Index chosen = 0;
    for_each_tooth(own, step, decay, [&](Index tooth, double weight) {
      if (left > 0 && weight > 0) chosen = tooth;
      left -= weight;
    });
    for (Index i = 0; i < size_of(sittings_); ++i) {
      Vector latent = people_.latent().col(sittings_[i]);
      latent[which_] += static_cast<double>(chosen) * spacing_;
      const Index place = (chosen - first_) * size_of(sittings_) + i;
      people_.set(sittings_[i], latent, log_likelihoods_[place]);
    }
  }

 private:
  template <typename Visit>
  void for_each_tooth(double own, double step, double decay,
                      const Visit& visit) {
    const auto first = static_cast<Index>(std::ceil((-kReach - own) / step));
    const auto last = static_cast<Index>(std::floor((kReach - own) / step));
    while (first < first_ || last >= end()) extend(first, last);
    // Each density follows from the last, which spares the exponentials.
    const double start = own + static_cast<double>(first) * step;
    double density = std::exp(-square(start) / 2);
    double factor = std::exp(-step * (start + step / 2));
    for (Index tooth = first; tooth <= last; ++tooth) {
      visit(tooth, density * ratios_[tooth - first_]);
      density *= factor;
      factor *= decay;
    }
  }

  Index end() const { return first_ + size_of(ratios_); }

  // Works out one more batch of teeth, towards those from `first` to `last`.
  // Lanes that cost nothing go further.
  void extend(Index first, Index last) {
    const bool fills_up = people_.sittings().has_free_lanes(which_);
    PerLane teeth = PerLane::Zero();
    Index below = first_ - 1;
    Index above = end();
    Index count = 0;
    while (count < kLanes && (fills_up || below >= first || above <= last)) {
      const bool goes_down = below - first > last - above;
      if (goes_down) {
        teeth[count] = static_cast<double>(below);
        --below;
      } else {
        teeth[count] = static_cast<double>(above);
        ++above;
      }
      ++count;
    }
    const Batch found = log_likelihoods_at(teeth, count);
    PerLane gains = found.rowwise().sum();
    for (const Index sitting : sittings_) {
      gains -= people_.log_likelihood(sitting);
    }
    const PerLane ratios = (gains > -300).select(gains.exp(), 0);
    for (Index lane = 0; lane < count; ++lane) {
      const bool is_below = teeth[lane] < 0;
      first_ -= static_cast<Index>(is_below);
      ratios_.insert(is_below ? ratios_.begin() : ratios_.end(), ratios[lane]);
      for (Index i = 0; i < found.cols(); ++i) {
        const auto place =
            is_below ? log_likelihoods_.begin() + i : log_likelihoods_.end();
        log_likelihoods_.insert(place, found(lane, i));
      }
    }
  }

  // The log-likelihoods at the first `count` of the `teeth`, with a column for
  // each sitting.
  Batch log_likelihoods_at(const PerLane& teeth, Index count) {
    Batch found(kLanes, sittings_.size());
    for (Index i = 0; i < found.cols(); ++i) {
      Batch latent = in_all_lanes(people_.latent().col(sittings_[i]));
      latent.col(which_) += teeth * spacing_;
      found.col(i) = people_.sittings().log_likelihoods(sittings_[i], latent,
                                                        first_lanes(count));
    }
    return found;
  }

  People& people_;
  Indices sittings_;
  Index which_;
  double spacing_;
  // From tooth number `first_` on: the likelihood over that at tooth 0, and
  // each sitting's log-likelihood.
  Index first_ = 0;
  std::vector<double> ratios_;
  std::vector<double> log_likelihoods_;
};

// How the combs' own teeth are spread, given all else about their people.
class Conditional {
 public:
  Conditional(const People& people, Index which, Level level,
              const Indices& members, const Distribution& distribution,
              const Random& random)
      : which_(which),
        level_(level),
        regression_(people.sittings().population(), distribution, which) {
    const Population& population = people.sittings().population();
    const Matrix offsets = draw_offsets(population, members, people.latent(),
                                        distribution, random);
    std::vector<Index> owners;
    for (Index j = 0; j < size_of(members); ++j) {
      const Indices& sittings = population.participants[members[j]];
      if (level == Level::kBetween) {
        groups_.push_back(sittings);
      } else {
        for (const Index sitting : sittings) groups_.push_back({sitting});
      }
      owners.resize(groups_.size(), j);
    }

    const Matrix& design = population.latents[which].design;
    const Vector& coefficients = distribution.spreads[which].coefficients;
    design_.resize(size_of(groups_), design.cols());
    offsets_.resize(size_of(groups_), offsets.rows());
    values_.resize(size_of(groups_));
    for (Index i = 0; i < size_of(groups_); ++i) {
      const Index sitting = groups_[i][0];
      design_.row(i) = design.row(sitting);
      offsets_.row(i) = offsets.col(owners[i]);
      values_[i] =
          level == Level::kBetween
              ? design.row(sitting).dot(coefficients) + offsets_(i, which)
              : people.latent()(which, sitting) - offsets_(i, which);
    }
    update(distribution);
  }

  // The sittings of each comb.
  const std::vector<Indices>& groups() const { return groups_; }

  // The columns of the design that are the same in all the sittings of each
  // comb.
  Indices constant_columns(const Matrix& design) const {
    Indices columns;
    for (Index k = 0; k < design.cols(); ++k) {
      const auto is_constant = [&](const Indices& sittings) {
        return std::all_of(
            sittings.begin(), sittings.end(), [&](Index sitting) {
              return std::abs(design(sitting, k) - design(sittings[0], k)) <
                     1e-9;
            });
      };
      if (std::all_of(groups_.begin(), groups_.end(), is_constant)) {
        columns.push_back(k);
      }
    }
    return columns;
  }

  // Reads the row again, and returns its log prior.
  double update(const Distribution& distribution) {
    const double log_prior = regression_.update(distribution);
    const Spread& spread = distribution.spreads[which_];
    standings_ = values_;
    standings_.noalias() -= design_ * spread.coefficients;
    sd_ = spread.within;
    if (level_ == Level::kBetween) {
      standings_.noalias() -= offsets_ * regression_.slopes();
      sd_ = std::sqrt(regression_.residual_variance());
    }
    standings_ *= 1 / sd_;
    return log_prior;
  }

  double sd() const { return sd_; }
  // Of a comb's own tooth, in SDs from its mean.
  double standing(Index comb) const { return standings_[comb]; }

 private:
  Index which_;
  Level level_;
  RowRegression regression_;
  std::vector<Indices> groups_;
  // A row for each comb.
  Matrix design_;
  Matrix offsets_;
  Vector values_;
  Vector standings_;
  double sd_ = 0;
};

// Candidates far apart may suit a whole group about equally, with poor ones
// between. Only a jump of the group's mean crosses those.
void jump(const Latent& latent, double spacing,
          const std::function<double()>& log_posterior, const Random& random,
          Spread& spread) {
  constexpr int kJumps = 4;
  constexpr double kMostTeeth = 12;
  const double longest = std::min(1.5 * latent.spread, kMostTeeth * spacing);
  double height = log_posterior();
  for (int i = 0; i < kJumps; ++i) {
    const Vector before = spread.coefficients;
    const double size = longest * std::exp(-2 * random.uniform());
    spread.coefficients += size * group_step(latent, random);
    const double there = log_posterior();
    if (std::isfinite(there) && random.accepts(there - height)) {
      height = there;
    } else {
      spread.coefficients = before;
    }
  }
}

}  // namespace

void update_over_combs(Index which, Level level, const Indices& members,
                       const Random& random, People& people,
                       Distribution& distribution) {
  const Latent& latent = people.sittings().population().latents[which];
  Conditional conditional(people, which, level, members, distribution, random);
  const double spacing =
      kSpacing * conditional.sd() * std::exp(kSpacingSd * random.normal());
  std::vector<Comb> combs;
  std::vector<bool> is_far;
  combs.reserve(conditional.groups().size());
  for (const Indices& sittings : conditional.groups()) {
    is_far.push_back(std::abs(conditional.standing(size_of(combs))) >= kReach);
    combs.emplace_back(people, sittings, which, spacing);
  }

  const auto count = static_cast<double>(combs.size());
  const auto log_posterior = [&] {
    interrupt();
    const double log_prior = conditional.update(distribution);
    const double step = spacing / conditional.sd();
    // The spacing was drawn given the SD, and so is evidence about it.
    const double surprise = std::log(step / kSpacing) / kSpacingSd;
    if (log_prior == -kInfinity || !(std::abs(surprise) < 4)) return -kInfinity;
    double total =
        log_prior - square(surprise) / 2 - count * std::log(conditional.sd());
    const double decay = std::exp(-square(step));
    RunningProduct masses;
    for (Index i = 0; i < size_of(combs); ++i) {
      const double own = conditional.standing(i);
      if (is_far[i] && std::abs(own) < kReach) return -kInfinity;
      if (is_far[i]) {
        total -= square(own) / 2;
      } else {
        masses.multiply(combs[i].mass(own, step, decay));
      }
    }
    return total + masses.log();
  };
  // A chain that is far from the posterior may find ratios that overflow.
  if (!std::isfinite(log_posterior())) return;

  const bool is_between = level == Level::kBetween;
  // The spacing ties the SD down. The mean may go as far as a batch of teeth
  // reaches.
  const double sd_width = spacing * std::min(0.7, 5 / std::sqrt(count));
  const RowMove move{which,
                     conditional.constant_columns(latent.design),
                     is_between ? &Spread::between : &Spread::within,
                     is_between,
                     3 * sd_width,
                     sd_width};
  sweep_row(move, log_posterior, random, distribution);
  if (people.sittings().has_quick_candidates(which) &&
      size_of(move.coefficients) == latent.design.cols()) {
    jump(latent, spacing, log_posterior, random, distribution.spreads[which]);
  }

  conditional.update(distribution);
  const double step = spacing / conditional.sd();
  const double decay = std::exp(-square(step));
  for (Index i = 0; i < size_of(combs); ++i) {
    if (!is_far[i]) {
      combs[i].settle(conditional.standing(i), step, decay, random);
    }
  }
}

}  // namespace funclearn
