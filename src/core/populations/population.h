#ifndef FUNCLEARN_CORE_POPULATIONS_POPULATION_H_
#define FUNCLEARN_CORE_POPULATIONS_POPULATION_H_

#include <algorithm>
#include <vector>

#include "types.h"

// A hierarchical model. A `cell` is a participant within one condition. Each
// free parameter of a cell is a latent value: a linear predictor, plus the
// participant's offset, plus the cell's own deviation where there are several.
// A participant's offsets are normal and correlated, and the deviations are
// normal and independent.

namespace funclearn {

enum class Link { kIdentity, kLog, kLogit, kAsinh };

struct Latent {
  Index axis;
  Link link;
  Vector cuts;    // between a discrete parameter's candidates
  Matrix design;  // cells by coefficients
  // Coefficients have normal priors, and SDs half-normal ones of this scale.
  Vector prior_means;
  Vector prior_sds;
  double sd_scale;
  double spread;  // about how much people differ
  // Whether the likelihood takes its parameter as a weight in a sum, and any
  // latent whose parameter first multiplies it. See chart.h.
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
  Vector log_likelihoods;  // each participant's, if they do
  // The beta prior of their share. With a first shape of 0, nobody guesses.
  double guess_shape = 0;
  double learn_shape = 1;
  // Participants by effects on the log odds of that share, which have normal
  // priors around 0.
  Matrix design = {};
  double effect_sd = 1;

  bool exists() const { return guess_shape > 0; }
};

struct Population {
  std::vector<Latent> latents;
  std::vector<Indices> participants;  // each one's cells
  Guessing guessing;
  // The correlations have Lewandowski, Kurowicka and Joe's prior, of this
  // shape.
  double correlation_shape = 1;
  // Likelihoods are raised to it. Under 1, each response counts for less.
  double power = 1;

  Index size() const { return size_of(latents); }
  bool has_conditions() const {
    return latents[0].design.rows() > size_of(participants);
  }
};

// How one latent value is spread.
struct Spread {
  Vector coefficients;
  double between;  // the SD of participants' offsets
  double within;   // of their cells' deviations, or 0 without conditions
};

struct Distribution {
  std::vector<Spread> spreads;
  Matrix correlations;

  Matrix between_covariance() const;
  Vector within_variances() const;
  // Latents by cells.
  Matrix predictors(const Population& population) const;
};

struct Draw {
  Distribution distribution;
  double guess_share;  // where the guessing design is 0
  Vector guess_effects;
  Vector guesses;  // 1 for each participant who does, and otherwise 0
  Matrix latent;   // latents by cells
};

// With each number at its mean over the draws.
Distribution mean_distribution(const std::vector<Draw>& draws);

// That mean, made wide enough to cover what any of the draws finds plausible.
Distribution reference_distribution(const Population& population,
                                    const std::vector<Draw>& draws);

// The log odds that each participant guesses, before their data are seen.
Vector guess_log_odds(const Guessing& guessing, const Draw& draw);

// Of one latent's coefficients and SDs, up to a constant.
double log_prior(const Latent& latent, const Spread& spread);

// A change in a latent's coefficients that moves the mean of one of its groups
// by a standard normal number.
Vector group_step(const Latent& latent, const Random& random);

// A symmetric random step of one group's mean, or of an SD. Its `size` is in
// units of the latent's spread.
void step_spread(const Population& population, Index which, double size,
                 const Random& random, Spread& spread);

Vector mean_column(const Matrix& values, const Indices& columns);
// Some columns, end to end.
Vector stacked(const Matrix& values, const Indices& columns);
// Some rows of a square matrix, and the same columns.
Matrix submatrix(const Matrix& square, const Indices& kept);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_POPULATION_H_
