#include "gp/plausible.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "gp/belief.h"
#include "learners/mixture.h"
#include "numerics/slice.h"

namespace funclearn {
namespace {

double log_logistic(double standardised) {
  const double distance = std::abs(standardised) * kPi / std::sqrt(3.0);
  return -distance - 2 * std::log1p(std::exp(-distance));
}

double after_log(const ValueRange& range, double value) {
  return range.is_logged() ? std::log(value) : value;
}

// With any estimated mean integrated out.
double integrated(const MarginalLikelihood::Evaluation& at) {
  return at.log_likelihood + (at.mean_sd > 0 ? std::log(at.mean_sd) : 0);
}

// A Markov chain over one kernel's values, which starts at their estimates.
class ValueChain {
 public:
  ValueChain(const KernelFit& fit, const Points& seen)
      : fit_(fit),
        likelihood_(fit.prior, fit.estimates_mean, seen),
        values_(fit.prior.values()),
        here_(likelihood_.evaluate(values_, false)) {}

  void sweep(const Random& random) {
    for (Index k = 0; k < values_.size(); ++k) {
      if (fit_.ranges[k].is_free()) move(k, random);
    }
  }

  GpPrior draw(const Random& random) const {
    return fit_.prior.with(values_,
                           here_.mean + here_.mean_sd * random.normal());
  }

 private:
  void move(Index k, const Random& random) {
    const ValueRange& range = fit_.ranges[k];
    const Extent& extent = range.extent;
    const auto log_prior = [&](double position) {
      return log_logistic((position - after_log(range, extent.centre)) /
                          extent.spread);
    };
    Vector tried = values_;
    MarginalLikelihood::Evaluation there;
    const auto log_density = [&](double position) {
      tried[k] = range.is_logged() ? std::exp(position) : position;
      if (tried[k] < extent.bounds.lower || tried[k] > extent.bounds.upper) {
        return -kInfinity;
      }
      there = likelihood_.evaluate(tried, false);
      return integrated(there) + log_prior(position);
    };
    const double from = after_log(range, values_[k]);
    const SlicePoint to =
        slice_step(log_density, {from, integrated(here_) + log_prior(from)},
                   4 * extent.spread, random);
    if (to.position != from) {
      values_ = tried;
      here_ = there;
    }
  }

  const KernelFit& fit_;
  MarginalLikelihood likelihood_;
  Vector values_;
  MarginalLikelihood::Evaluation here_;
};

std::vector<GpPrior> plausible_priors(const KernelFit& fit, const Points& seen,
                                      Index count, const Random& random) {
  std::vector<GpPrior> priors(count, fit.prior);
  if (fit.ranges.empty()) return priors;
  ValueChain chain(fit, seen);
  for (Index warming = 0; warming < count / 10; ++warming) chain.sweep(random);
  for (GpPrior& prior : priors) {
    chain.sweep(random);
    prior = chain.draw(random);
  }
  return priors;
}

}  // namespace

BeliefPtr plausible_gp_belief(const std::vector<KernelFit>& fits,
                              const VectorView& chances, const Points& seen,
                              const Random& random) {
  // Many points leave little open, and make each member costly.
  const double affordable =
      1e7 / std::pow(static_cast<double>(seen.size()), 2.5);
  const double count = std::clamp(std::nearbyint(affordable), 12.0, 300.0);
  const Indices shares = share_out(static_cast<Index>(count), chances);
  const auto points = std::make_shared<const Points>(seen);
  std::vector<Member> members;
  for (Index k = 0; k < size_of(fits); ++k) {
    for (const GpPrior& prior :
         plausible_priors(fits[k], seen, shares[k], random)) {
      members.push_back({1 / count, [prior, points] {
                           return std::make_shared<GpBelief>(prior, *points);
                         }});
    }
  }
  return mixed_belief(std::move(members));
}

}  // namespace funclearn
