#ifndef FUNCLEARN_CORE_POPULATIONS_CELLS_H_
#define FUNCLEARN_CORE_POPULATIONS_CELLS_H_

#include <vector>

#include "estimation/space.h"
#include "memo.h"
#include "populations/population.h"

namespace funclearn {

// Each cell's log-likelihood as a function of its latent values.
//
// A chain asks for nearly the same settings again and again, and their states
// are costly. So a continuous setting is rounded to the nearest `node` of a
// lattice, whose states are kept. Its step is under two thirds of the SD of the
// cell's peak, which widens that peak by less than 2%. The nodes of a discrete
// latent are its candidates.
class Cells {
 public:
  // `peaks` has each cell's latent values near its maximum, and `held` its
  // value on each axis, of which those without a latent are used. Both have a
  // column for each cell.
  Cells(LikelihoodPtr likelihood, Space space, std::vector<Indices> responses,
        Population population, Matrix peaks, Matrix held);

  const Population& population() const { return population_; }
  const Matrix& peaks() const { return peaks_; }
  Index size() const { return size_of(responses_); }
  // Whether a latent is discrete, and its candidates cost little to try.
  bool has_quick_candidates(Index which) const {
    return population_.latents[which].is_discrete() &&
           likelihood_->has_quick_totals();
  }
  // Whether it is discrete, and no page says anything about it.
  bool has_no_pages(Index which) const {
    return population_.latents[which].is_discrete() && which != paged_;
  }
  // Whether a batch of a latent's values costs no more than one.
  bool has_free_lanes(Index which) const {
    return likelihood_->has_rough_totals() && !is_setting(which);
  }
  bool is_setting(Index which) const {
    return population_.latents[which].axis < space_.setting_size;
  }
  // The latent whose nodes have pages in an atlas: the first continuous
  // setting, or else the first discrete one, or else -1.
  Index paged() const { return paged_; }
  // The other continuous latents: those of the response, and then any settings.
  const Indices& guided() const { return guided_; }
  // Those of the response alone, whose values share a state.
  const Indices& cheap() const { return cheap_; }
  // The guided latents, and then any discrete ones that have no pages.
  const Indices& unpaged() const { return unpaged_; }

  double log_likelihood(Index cell, const VectorView& latent);
  // Of the `wanted` lanes. It is -Inf in the others, and in any that is not
  // finite.
  PerLane log_likelihoods(Index cell, const Batch& latent, LaneFlags wanted);
  // The same to full precision, and smooth between the nodes of the guided
  // settings. It fills in the `gradient` along the guided latents.
  double smooth_log_likelihood(Index cell, const Vector& latent,
                               Vector& gradient);

  // For a setting or a discrete latent.
  Index node(Index cell, Index which, double latent);
  // A latent value in the middle of a node.
  double middle(Index cell, Index which, Index node);
  // The latent value at which a node ends and the next begins.
  double border(Index cell, Index which, Index node);
  // Whether two values of a latent give the same likelihood.
  bool are_alike(Index cell, Index which, double first, double second);
  // Frees what was kept for a cell that is done with.
  void forget(Index cell);

 private:
  const Axis& axis_of(Index which) const;
  bool is_latticed(Index which) const;
  double value(Index which, double latent) const;
  // On every axis, with no rounding.
  Vector values_at(Index cell, const VectorView& latent) const;
  // The same for each lane, with the settings rounded to their nodes.
  Batch rounded_values(Index cell, const Batch& latent);
  // Of some lanes that have one setting.
  PerLane totals(Index cell, const Batch& values, const LaneFlags& lanes);
  double step(Index cell, Index which);
  Vector rounded(Index cell, Vector latent);
  const State& state_at(Index cell, const Vector& values);
  // Any `slopes` are in the response's parameters.
  double exact(Index cell, const Vector& latent, Vector* slopes = nullptr);

  LikelihoodPtr likelihood_;
  Space space_;
  std::vector<Indices> responses_;
  Population population_;
  Matrix peaks_;
  Matrix held_;
  Index paged_ = -1;
  Indices cheap_;
  Indices guided_;
  Indices unpaged_;
  Matrix steps_;  // of the lattice; NaN until a cell is first used
  std::vector<Memo<State>> states_;  // of each cell
  // Each cell's latest state and its setting, which most moves leave alone.
  std::vector<std::pair<Vector, StatePtr>> latest_;
  bool has_weights_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CELLS_H_
