#include "populations/people.h"

#include <algorithm>
#include <cmath>
#include <utility>

// A block's move first surrounds the present values with others, from the guide
// of their page. That ensemble's mean weight estimates the page's share of the
// posterior. An ensemble on any page is then proposed, and taken by the ratio
// of those estimates (Andrieu and Roberts, 2009). Last, a lane is drawn by its
// weight.

namespace funclearn {
namespace {

// The log of the sum of some weights, from their logs.
double log_mass(const PerLane& log_weights) {
  const double highest = log_weights.maxCoeff();
  if (!std::isfinite(highest)) return highest;
  return highest + std::log((log_weights - highest).max(-50).exp().sum());
}

}  // namespace

People::People(Sittings& sittings, Matrix latent,
               const std::vector<Atlas>& atlases, const Random& random)
    : sittings_(sittings),
      atlases_(atlases),
      random_(random),
      latent_(std::move(latent)),
      log_likelihoods_(sittings.size()) {
  for (Index sitting = 0; sitting < sittings.size(); ++sitting) {
    log_likelihoods_[sitting] =
        sittings.log_likelihood(sitting, latent_.col(sitting));
  }
}

void People::set(Index sitting, const VectorView& latent,
                 double log_likelihood) {
  latent_.col(sitting) = latent;
  log_likelihoods_[sitting] = log_likelihood;
}

Vector People::log_likelihoods_at(const Indices& sittings,
                                  const Vector& values) {
  const Index size = latent_.rows();
  Vector result(sittings.size());
  for (Index i = 0; i < size_of(sittings); ++i) {
    const auto own = values.segment(i * size, size);
    bool alike = true;
    for (Index k = 0; k < size && alike; ++k) {
      alike =
          sittings_.are_alike(sittings[i], k, own[k], latent_(k, sittings[i]));
    }
    result[i] = alike ? log_likelihoods_[sittings[i]]
                      : sittings_.log_likelihood(sittings[i], own);
  }
  return result;
}

void People::set_all(const Indices& sittings, const Vector& values,
                     const Vector& log_likelihoods) {
  const Index size = latent_.rows();
  for (Index i = 0; i < size_of(sittings); ++i) {
    latent_.col(sittings[i]) = values.segment(i * size, size);
    log_likelihoods_[sittings[i]] = log_likelihoods[i];
  }
}

Ensemble People::weigh(const Indices& sittings, const PersonPrior& prior,
                       const Indices& places, Batch values,
                       const PerLane& log_densities, Index first_new) {
  const Index size = latent_.rows();
  PerLane log_weights = prior.log_densities(sittings, values) - log_densities;
  const LaneFlags is_new = !first_lanes(first_new);
  const LaneFlags wanted = is_new && log_weights.isFinite();
  Batch log_likelihoods = in_all_lanes(elements(log_likelihoods_, sittings));
  for (const Index place : places) {
    auto own = log_likelihoods.col(place);
    own = is_new.select(
        sittings_.log_likelihoods(
            sittings[place], values.middleCols(place * size, size), wanted),
        own);
    log_weights += own;
  }
  log_weights = log_weights.isNaN().select(-kInfinity, log_weights);
  return {std::move(values), std::move(log_likelihoods), log_weights};
}

void People::settle(const Indices& sittings, const Ensemble& ensemble,
                    Index lane) {
  const Index size = latent_.rows();
  for (Index place = 0; place < size_of(sittings); ++place) {
    latent_.col(sittings[place]) =
        ensemble.values.row(lane).segment(place * size, size);
    log_likelihoods_[sittings[place]] = ensemble.log_likelihoods(lane, place);
  }
}

bool People::move_block(const Indices& sittings, const PersonPrior& prior,
                        Index place) {
  const Likeness likeness(sittings_, atlases_, prior, sittings, place);
  const Indices& places = likeness.places();
  const Vector present = stacked(latent_, sittings);
  const Reading reading = likeness.read(present, random_);
  const Guide guide = likeness.guide(reading, sittings_.guided());
  const Vector standing = guide.standardised(present);
  if (!standing.allFinite()) return false;

  // The ensemble around the present values, which are in its first lane. The
  // lanes share their settings, so that they need only one state.
  const Index shared =
      guide.size() - size_of(sittings_.cheap()) * size_of(places);
  const Cloud cloud(standing, any_stride(random_), random_);
  Batch standard = cloud.draw(shared, random_);
  standard.rightCols(shared) = in_all_lanes(standing.tail(shared));
  standard.row(0) = standing;
  Batch values = guide.values_at(standard);
  values.row(0) = present;
  PerLane densities = likeness.log_densities(reading, guide, standard, values);
  const Ensemble here = weigh(sittings, prior, places, values, densities, 1);

  // The proposed ensemble, from the same cloud on freshly drawn pages.
  const Reading other = likeness.draw_reading(present, random_);
  if (!other.values.allFinite()) return false;
  const Guide other_guide = likeness.guide(other, sittings_.guided());
  standard = cloud.draw(shared, random_);
  values = other_guide.values_at(standard);
  densities = likeness.log_densities(other, other_guide, standard, values);
  const Ensemble there = weigh(sittings, prior, places, values, densities, 0);

  const bool jumps =
      random_.accepts(log_mass(there.log_weights) - log_mass(here.log_weights));
  const Ensemble& chosen = jumps ? there : here;
  settle(sittings, chosen, draw_lane(chosen.log_weights, random_));
  return jumps;
}

void People::place(const Indices& sittings, const PersonPrior& prior) {
  constexpr int kDraws = 3;
  const Likeness likeness(sittings_, atlases_, prior, sittings);
  double best = -kInfinity;
  for (int i = 0; i < kDraws; ++i) {
    const Ensemble ensemble =
        weigh(sittings, prior, likeness.places(), likeness.draw(random_).values,
              PerLane::Zero(), 0);
    Index lane = 0;
    const double height = ensemble.log_weights.maxCoeff(&lane);
    if (height <= best) continue;
    best = height;
    settle(sittings, ensemble, lane);
  }
}

double People::move(const Indices& sittings, const PersonPrior& prior) {
  double jumps = 0;
  for (Index place = 0; place < size_of(sittings); ++place) {
    if (move_block(sittings, prior, place)) ++jumps;
  }
  if (sittings.size() > 1) move_block(sittings, prior, Likeness::kAllSittings);
  return jumps / static_cast<double>(sittings.size());
}

}  // namespace funclearn
