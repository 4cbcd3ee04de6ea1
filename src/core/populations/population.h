#ifndef FUNCLEARN_CORE_POPULATIONS_POPULATION_H_
#define FUNCLEARN_CORE_POPULATIONS_POPULATION_H_

#include <algorithm>
#include <vector>

#include "populations/link.h"
#include "types.h"

// The hierarchical model, and the words that this folder uses for it.
//
// A `sitting` is one participant in one condition, with one set of parameters.
// Where nothing varies within people, each participant has one sitting.
//
// A `latent` is a free parameter on the scale of its link. A sitting's latent
// value is a linear predictor, plus its participant's `offset`, plus its own
// `deviation` if the participant has several sittings. A participant's offsets
// are normal and correlated. The deviations are normal and independent.
//
// Some participants may only guess. The others are the `members` of the
// population.
//
// Throughout, an argument called `which` is the number of a latent. A
// participant's `values` are the latent values of all their sittings, stacked
// one sitting after another, and a `place` is the number of a sitting among the
// participant's own.

namespace funclearn {

// What the model says of one latent, before any data are seen.
struct Latent {
  // The number of its parameter in the space of estimation/space.h.
  Index axis;
  Link link;
  // For a discrete parameter, the latent values at which one candidate gives
  // way to the next.
  Vector cuts;
  // It has a row for each sitting and a column for each coefficient. The
  // columns are orthogonal.
  Matrix design;
  // The coefficients have normal priors with these means and SDs.
  Vector prior_means;
  Vector prior_sds;
  // The SDs between and within people have half-normal priors of this scale.
  double sd_scale;
  // About how much people differ. It sets the size of steps.
  double spread;
  // Whether the likelihood takes its parameter as a weight in a sum, and the
  // number of any latent whose parameter first multiplies it. See chart.h.
  bool adds_up = false;
  Index multiplier = -1;

  bool is_discrete() const { return cuts.size() > 0; }
  // The number of the candidate that a value stands for.
  Index candidate(double value) const {
    return std::upper_bound(cuts.data(), cuts.data() + cuts.size(), value) -
           cuts.data();
  }
};

// The class of people who only guess.
struct Guessing {
  // Each participant's log-likelihood if they guess.
  Vector log_likelihoods;
  // The two shapes of the beta prior of their share. With a first shape of 0,
  // nobody guesses.
  double guess_shape = 0;
  double learn_shape = 1;
  // It has a row for each participant, and a column for each effect on the log
  // odds of that share. The effects have normal priors around 0.
  Matrix design = {};
  double effect_sd = 1;

  bool exists() const { return guess_shape > 0; }
};

// The whole model: all that stays the same while a chain runs.
struct Population {
  std::vector<Latent> latents;
  // The numbers of each participant's sittings.
  std::vector<Indices> participants;
  Guessing guessing;
  // The correlations have Lewandowski, Kurowicka and Joe's prior, of this
  // shape.
  double correlation_shape = 1;
  // Likelihoods are raised to it. Under 1, each response counts for less.
  double power = 1;

  // The number of latents.
  Index size() const { return size_of(latents); }
  // Whether anyone has more than one sitting.
  bool has_conditions() const {
    return latents[0].design.rows() > size_of(participants);
  }
};

// How one latent is spread over people, at one step of a chain.
struct Spread {
  Vector coefficients;
  double between;  // the SD of participants' offsets
  double within;   // of their sittings' deviations, or 0 without conditions
};

// How all the latents are spread. The `correlations` are of the offsets.
struct Distribution {
  std::vector<Spread> spreads;
  Matrix correlations;

  Matrix between_covariance() const;
  Vector within_variances() const;
  // The linear predictors, with a row for each latent and a column for each
  // sitting.
  Matrix predictors(const Population& population) const;
};

// One state of a chain.
struct Draw {
  Distribution distribution;
  double guess_share;  // where the guessing design is 0
  Vector guess_effects;
  Vector guesses;  // 1 for each participant who does, and otherwise 0
  Matrix latent;   // a row for each latent, and a column for each sitting
};

// The distribution that has each number at its mean over the `draws`.
Distribution mean_distribution(const std::vector<Draw>& draws);

// That mean, made wide enough to cover what any of the draws finds plausible.
Distribution reference_distribution(const Population& population,
                                    const std::vector<Draw>& draws);

// The log odds that each participant guesses, before their data are seen.
Vector guess_log_odds(const Guessing& guessing, const Draw& draw);

// The log prior of one latent's coefficients and SDs, up to a constant.
double log_prior(const Latent& latent, const Spread& spread);

// A change in a latent's coefficients that moves the mean of one of its groups
// by a standard normal number.
Vector group_step(const Latent& latent, const Random& random);

// Changes the `spread` of one latent by a symmetric random step, either in one
// group's mean or in an SD. Its `size` is in units of Latent::spread.
void step_spread(const Population& population, Index which, double size,
                 const Random& random, Spread& spread);

// The mean of some `columns` of the `values`.
Vector mean_column(const Matrix& values, const Indices& columns);
// Those columns, end to end.
Vector stacked(const Matrix& values, const Indices& columns);
// The rows of a `square` matrix that are `kept`, and the same columns.
Matrix submatrix(const Matrix& square, const Indices& kept);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_POPULATION_H_
