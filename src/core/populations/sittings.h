#ifndef FUNCLEARN_CORE_POPULATIONS_SITTINGS_H_
#define FUNCLEARN_CORE_POPULATIONS_SITTINGS_H_

#include <vector>

#include "estimation/space.h"
#include "memo.h"
#include "populations/population.h"

namespace funclearn {

// Each sitting's log-likelihood as a function of its latent values.
//
// A chain asks for nearly the same settings again and again, and their states
// are costly. So a continuous setting is rounded to the nearest `node` of a
// lattice, whose states are kept. Its step is under two thirds of the SD of the
// sitting's peak, which widens that peak by less than 2%. The nodes of a
// discrete latent are its candidates.
//
// Proposals treat the latents in different ways. One setting is `paged`: the
// likelihood is described afresh at each of its nodes (see page.h). The other
// continuous latents are `guided`: they are proposed from a normal distribution
// (see guide.h). The guided latents of the response are also `cheap`, since
// they need no new state.
class Sittings {
 public:
  // `responses` has the numbers of each sitting's responses in the
  // `likelihood`. `peaks` has each sitting's latent values near its maximum.
  // `held` has its value on each axis of the `space`, of which only those
  // without a latent are used. Both matrices have a column for each sitting.
  Sittings(LikelihoodPtr likelihood, Space space,
           std::vector<Indices> responses, Population population, Matrix peaks,
           Matrix held);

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
  // The paged latent. It is the first continuous setting, or else the first
  // discrete one, or else -1.
  Index paged() const { return paged_; }
  // The guided latents: those of the response, and then any settings.
  const Indices& guided() const { return guided_; }
  // The guided latents of the response alone.
  const Indices& cheap() const { return cheap_; }
  // The guided latents, and then any discrete ones that have no pages.
  const Indices& unpaged() const { return unpaged_; }

  // The log-likelihood of a sitting's `latent` values, times the population's
  // power. It is accurate to about five digits.
  double log_likelihood(Index sitting, const VectorView& latent);
  // The same for the `wanted` lanes of a batch (see linalg/lanes.h). It is -Inf
  // in the other lanes, and in any whose values are not finite.
  PerLane log_likelihoods(Index sitting, const Batch& latent, LaneFlags wanted);
  // The same to full precision, and smooth between the nodes of the guided
  // settings. It fills in the `gradient` along the guided latents.
  double smooth_log_likelihood(Index sitting, const Vector& latent,
                               Vector& gradient);

  // The node in which a `latent` value lies. Only a setting or a discrete
  // latent has nodes.
  Index node(Index sitting, Index which, double latent);
  // A latent value in the middle of a node.
  double middle(Index sitting, Index which, Index node);
  // The latent value at which a node ends and the next begins.
  double border(Index sitting, Index which, Index node);
  // Whether two values of a latent give the same likelihood.
  bool are_alike(Index sitting, Index which, double first, double second);
  // Frees what was kept for a sitting that is done with.
  void forget(Index sitting);

 private:
  const Axis& axis_of(Index which) const;
  // Whether a latent is a continuous setting, and so is rounded.
  bool is_latticed(Index which) const;
  // The value of the parameter for which one `latent` value stands.
  double value(Index which, double latent) const;
  // The parameters for which each lane's `latent` values stand, on every axis.
  Batch values_at(Index sitting, const Batch& latent) const;
  // The log-likelihoods of the `values` in some `lanes` that share one setting.
  PerLane totals(Index sitting, const Batch& values, const LaneFlags& lanes);
  // The distance between the nodes of a latent's lattice.
  double step(Index sitting, Index which);
  // The `latent` values, with each continuous setting moved to its node.
  Batch rounded(Index sitting, Batch latent);
  const State& state_at(Index sitting, const Vector& values);
  // The log-likelihood to full precision and with no rounding. It fills in any
  // `slopes`, which are in the response's parameters.
  double exact(Index sitting, const Vector& latent, Vector* slopes = nullptr);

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
  Matrix steps_;  // of the lattice; NaN until a sitting is first used
  std::vector<Memo<State>> states_;  // of each sitting
  // Each sitting's latest state and its setting, which most moves leave alone.
  std::vector<std::pair<Vector, StatePtr>> latest_;
  bool has_weights_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_SITTINGS_H_
