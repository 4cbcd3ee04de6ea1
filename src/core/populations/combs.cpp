#include "populations/combs.h"

#include <cmath>
#include <deque>
#include <functional>
#include <vector>

#include "populations/row.h"

namespace funclearn {
namespace {

// The move keeps every cell within so many SDs of its mean.
constexpr double kReach = 5;
// The spacing of the teeth is log-normal around so many SDs.
constexpr double kSpacing = 1.4;
constexpr double kSpacingSd = 0.4;

// How one latent of each cell is spread, given the cell's other latents. With
// conditions it is given the participant's offset instead, which is drawn here.
class Conditional {
 public:
  Conditional(const People& people, Index which, const Indices& learners,
              const Distribution& distribution, const Random& random)
      : population_(people.cells().population()),
        which_(which),
        regression_(population_, distribution, which),
        residuals_(people.latent() - distribution.predictors(population_)),
        offsets_(Vector::Zero(residuals_.cols())) {
    if (population_.has_conditions()) {
      draw_offsets(learners, distribution, random);
    }
    update(distribution);
  }

  // Reads the row again, and returns its log prior.
  double update(const Distribution& distribution) {
    const double log_prior = regression_.update(distribution);
    const Spread& spread = distribution.spreads[which_];
    if (population_.has_conditions()) {
      sd_ = spread.within;
    } else {
      sd_ = std::sqrt(regression_.residual_variance());
      offsets_.noalias() = residuals_.transpose() * regression_.slopes();
    }
    means_.noalias() = population_.latents[which_].design * spread.coefficients;
    means_ += offsets_;
    return log_prior;
  }

  double mean(Index cell) const { return means_[cell]; }
  double sd() const { return sd_; }

 private:
  void draw_offsets(const Indices& learners, const Distribution& distribution,
                    const Random& random) {
    const Matrix between =
        Cholesky(distribution.between_covariance(), 0).inverse();
    const Vector within = distribution.within_variances().cwiseInverse();
    for (const Index learner : learners) {
      const Indices& cells = population_.participants[learner];
      const Vector weights = static_cast<double>(cells.size()) * within;
      Matrix precision = between;
      precision.diagonal() += weights;
      const Normal given_cells(
          Vector::Zero(weights.size()),
          weights.cwiseProduct(mean_column(residuals_, cells)), precision);
      const double offset = given_cells.draw(random)[which_];
      for (const Index cell : cells) offsets_[cell] = offset;
    }
  }

  const Population& population_;
  Index which_;
  RowRegression regression_;
  Matrix residuals_;  // latents by cells
  Vector offsets_;    // of each cell
  Vector means_;
  double sd_ = 0;
};

// The cell's own value is tooth number 0.
class Comb {
 public:
  Comb(People& people, Index cell, Index which, double spacing)
      : people_(people),
        cell_(cell),
        which_(which),
        spacing_(spacing),
        latent_(people.latent().col(cell)),
        origin_(latent_[which]) {}

  bool is_within_reach(const Conditional& conditional) const {
    return std::abs(origin_ - conditional.mean(cell_)) <
           kReach * conditional.sd();
  }

  // The sum of the teeth's weights.
  double mass(const Conditional& conditional) {
    double total = 0;
    for_each_tooth(conditional,
                   [&](Index /*tooth*/, double weight) { total += weight; });
    return total;
  }

  // Moves the cell to one of the teeth, by their weights.
  void settle(const Conditional& conditional, const Random& random) {
    double left = random.uniform() * mass(conditional);
    Index chosen = 0;
    for_each_tooth(conditional, [&](Index tooth, double weight) {
      if (left > 0 && weight > 0) chosen = tooth;
      left -= weight;
    });
    const double log_likelihood =
        people_.log_likelihood(cell_) + std::log(ratios_[chosen - first_]);
    latent_[which_] = position(chosen);
    people_.set_all({cell_}, latent_, Vector::Constant(1, log_likelihood));
  }

 private:
  double position(Index tooth) const {
    return origin_ + static_cast<double>(tooth) * spacing_;
  }

  // Visits those within reach. A weight is a normal density times a likelihood.
  template <typename Visit>
  void for_each_tooth(const Conditional& conditional, const Visit& visit) {
    const double step = spacing_ / conditional.sd();
    const double own = (origin_ - conditional.mean(cell_)) / conditional.sd();
    const auto first = static_cast<Index>(std::ceil((-kReach - own) / step));
    const auto last = static_cast<Index>(std::floor((kReach - own) / step));
    extend(first, last);
    // Each density follows from the last, which spares the exponentials.
    const double start = own + static_cast<double>(first) * step;
    const double decay = std::exp(-square(step));
    double density = std::exp(-square(start) / 2) / conditional.sd();
    double factor = std::exp(-step * (start + step / 2));
    for (Index tooth = first; tooth <= last; ++tooth) {
      visit(tooth, density * ratios_[tooth - first_]);
      density *= factor;
      factor *= decay;
    }
  }

  void extend(Index first, Index last) {
    for (; first_ > first; --first_) {
      ratios_.push_front(ratio_at(first_ - 1, first_));
    }
    for (Index next = first_ + size_of(ratios_); next <= last; ++next) {
      ratios_.push_back(ratio_at(next, next - 1));
    }
  }

  double ratio_at(Index tooth, Index known_neighbour) {
    Cells& cells = people_.cells();
    if (cells.are_alike(cell_, which_, position(tooth),
                        position(known_neighbour))) {
      return ratios_[known_neighbour - first_];
    }
    latent_[which_] = position(tooth);
    return std::exp(cells.log_likelihood(cell_, latent_) -
                    people_.log_likelihood(cell_));
  }

  People& people_;
  Index cell_;
  Index which_;
  double spacing_;
  Vector latent_;
  double origin_;
  // The likelihood at each tooth from number `first_` on, over that at 0.
  std::deque<double> ratios_{1};
  Index first_ = 0;
};

// Candidates far apart may suit a whole group about equally, with poor ones
// between. Only a jump of the group's mean crosses those.
void jump(const Population& population, Index which,
          const std::function<double()>& log_posterior, const Random& random,
          Distribution& distribution) {
  constexpr int kJumps = 8;
  Spread& spread = distribution.spreads[which];
  double height = log_posterior();
  for (int i = 0; i < kJumps; ++i) {
    const Spread before = spread;
    step_spread(population, which, 1.5 * std::exp(-3 * random.uniform()),
                random, spread);
    // Offsets that are held fix the SD between people.
    const bool is_possible =
        !population.has_conditions() || spread.between == before.between;
    const double there = is_possible ? log_posterior() : std::nan("");
    if (std::isfinite(there) && random.accepts(there - height)) {
      height = there;
    } else {
      spread = before;
    }
  }
}

}  // namespace

void update_over_combs(Index which, const Indices& learners,
                       const Random& random, People& people,
                       Distribution& distribution) {
  const Population& population = people.cells().population();
  Conditional conditional(people, which, learners, distribution, random);
  const double spacing =
      kSpacing * conditional.sd() * std::exp(kSpacingSd * random.normal());
  std::vector<Comb> combs;
  for (const Index learner : learners) {
    for (const Index cell : population.participants[learner]) {
      combs.emplace_back(people, cell, which, spacing);
      if (!combs.back().is_within_reach(conditional)) return;
    }
  }

  Array masses(combs.size());
  const auto log_posterior = [&] {
    interrupt();
    const double log_prior = conditional.update(distribution);
    // The spacing was drawn given the SD, and so is evidence about it.
    const double surprise =
        std::log(spacing / (kSpacing * conditional.sd())) / kSpacingSd;
    if (log_prior == -kInfinity || !(std::abs(surprise) < 4)) return -kInfinity;
    for (Index i = 0; i < masses.size(); ++i) {
      masses[i] = combs[i].mass(conditional);
    }
    return log_prior - square(surprise) / 2 + masses.log().sum();
  };
  // A chain that is far from the posterior may find ratios that overflow.
  if (!std::isfinite(log_posterior())) return;

  // Offsets that are held fix all that lies between people.
  const bool is_within = population.has_conditions();
  const Index coefficients = population.latents[which].design.cols();
  const RowMove move{which, first_indices(coefficients),
                     is_within ? &Spread::within : &Spread::between, !is_within,
                     spacing / 2};
  const Index numbers = coefficients + (is_within ? 1 : population.size());
  move_row(move, 3 * (numbers + 1) / 2, log_posterior, random, distribution);
  if (people.cells().has_quick_candidates(which)) {
    jump(population, which, log_posterior, random, distribution);
  }
  conditional.update(distribution);
  for (Comb& comb : combs) comb.settle(conditional, random);
}

}  // namespace funclearn
