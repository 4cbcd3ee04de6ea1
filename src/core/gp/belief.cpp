#include "gp/belief.h"

#include <utility>

namespace funclearn {

Vector trend_at(const Trend& trend, const InputsView& x) {
  if (!trend || x.rows() == 0) return Vector::Zero(x.rows());
  return trend(x);
}

GpBelief::GpBelief(const GpPrior& prior, const Points& seen, Trend trend)
    : trend_(std::move(trend)),
      departures_(seen.y - trend_at(trend_, seen.x)),
      posterior_(prior, seen.x) {}

Moments GpBelief::moments(const InputsView& x) const {
  Moments result = posterior_.moments(departures_, x);
  result.mean += trend_at(trend_, x);
  return result;
}

Marginals GpBelief::marginals(const InputsView& x) const {
  Marginals result = posterior_.marginals(departures_, x);
  result.mean += trend_at(trend_, x);
  return result;
}

double GpBelief::resolution(const InputsView& x) const {
  const GpPrior& prior = posterior_.prior();
  return prior.relative_jitter *
         prior.kernel->variances(x, prior.parameters).mean();
}

Index GpBelief::footprint() const {
  return 100 + 3 * departures_.size() * departures_.size() / 2;
}

Marginals GpBelief::term_marginals(const GpPrior& term,
                                   const InputsView& x) const {
  return posterior_.term_marginals(*term.kernel, term.parameters,
                                   posterior_.whiten(departures_), x);
}

}  // namespace funclearn
