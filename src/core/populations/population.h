#ifndef FUNCLEARN_CORE_POPULATIONS_POPULATION_H_
#define FUNCLEARN_CORE_POPULATIONS_POPULATION_H_

#include <vector>

#include "types.h"

// A hierarchical model. A `cell` is a participant within one condition. Each
// free parameter of a cell is a latent value: a linear predictor, plus the
// participant's normal deviation, plus the cell's own where there are several.

namespace funclearn {

enum class Link { kIdentity, kLog, kLogit };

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
  bool nuisance;  // so it is updated less often
};

struct Population {
  std::vector<Latent> latents;
  std::vector<Indices> participants;  // each one's cells
  // Each one's log-likelihood if they only guess, and the beta prior of the
  // share who do. With a first shape of 0, nobody does.
  Vector guess_log_likelihoods;
  double guess_shape;
  double learn_shape;

  bool has_guessers() const { return guess_shape > 0; }
  bool has_conditions() const {
    return latents[0].design.rows() > size_of(participants);
  }
};

// How one latent value is spread.
struct Distribution {
  Vector coefficients;
  double between;  // the SD of participants
  double within;   // of their cells, or 0 without conditions
};

struct Draw {
  std::vector<Distribution> distributions;
  double guess_share;
  Vector guesses;  // 1 for each participant who does, and otherwise 0
  Matrix latent;   // cells by latents
};

// One participant's residuals about a linear predictor.
struct Residuals {
  Index count;
  double mean;
  double squares;  // about that mean

  static Residuals of(const VectorView& residuals);
  // Of their mean.
  double variance(double between, double within) const {
    return square(between) + square(within) / static_cast<double>(count);
  }
  // The squared Mahalanobis distance from the predictor.
  double distance(double between, double within) const;
  double log_density(double between, double within) const;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_POPULATION_H_
