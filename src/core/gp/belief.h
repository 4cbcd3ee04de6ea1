#ifndef FUNCLEARN_CORE_GP_BELIEF_H_
#define FUNCLEARN_CORE_GP_BELIEF_H_

#include "gp/posterior.h"
#include "learners/belief.h"

namespace funclearn {

// Heights that a learner expects at `x`, on top of its prior's constant mean.
// An empty function expects none.
using Trend = std::function<Vector(const InputsView& x)>;

// What the `trend` adds at each of the points `x`.
Vector trend_at(const Trend& trend, const InputsView& x);

// What a Gaussian process believes after it has seen some points.
class GpBelief : public Belief {
 public:
  GpBelief(const GpPrior& prior, const Points& seen, Trend trend = {});

  Moments moments(const InputsView& x) const override;
  Marginals marginals(const InputsView& x) const override;
  double resolution(const InputsView& x) const override;
  Index footprint() const override;

  // These three are those of GpPosterior, for the points seen.
  double jitter() const { return posterior_.jitter(); }
  double miss() const { return posterior_.miss(departures_); }
  double log_marginal_likelihood() const {
    return posterior_.log_marginal_likelihood(departures_);
  }
  // Of the part of the curve that comes from one `term` of the kernel's sum.
  Marginals term_marginals(const GpPrior& term, const InputsView& x) const;

 private:
  Trend trend_;
  Vector departures_;  // of the heights from the trend
  GpPosterior posterior_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_BELIEF_H_
