#include "populations/atlas.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// Pages are proposed a little more evenly than their evidence says, since it
// was found under another population.
constexpr double kEvidencePower = 0.6;

}  // namespace

Atlas::Atlas(Sittings& sittings, Index sitting, std::vector<Page> pages)
    : paged_(sittings.paged()),
      guided_(sittings.guided()),
      pages_(std::move(pages)),
      weights_(pages_.size()) {
  std::stable_sort(pages_.begin(), pages_.end(),
                   [this](const Page& a, const Page& b) {
                     return position(a.summit) < position(b.summit);
                   });
  std::vector<double> borders{-kInfinity};
  Index last_node = 0;
  for (Index page = 0; page < size_of(pages_); ++page) {
    const Index node =
        paged_ < 0
            ? 0
            : sittings.node(sitting, paged_, position(pages_[page].summit));
    if (page == 0 || node != last_node) starts_.push_back(page);
    if (page > 0 && node != last_node) {
      const Index halfway = last_node + (node - last_node - 1) / 2;
      borders.push_back(sittings.border(sitting, paged_, halfway));
    }
    stretch_of_.push_back(size_of(starts_) - 1);
    weights_[page] = pages_[page].log_evidence;
    last_node = node;
  }
  starts_.push_back(size_of(pages_));
  borders.push_back(kInfinity);
  borders_ = Eigen::Map<const Array>(borders.data(), size_of(borders));
  weights_ = (kEvidencePower * (weights_ - weights_.maxCoeff())).max(-30).exp();
  if (paged_ >= 0) {
    fit_position_site(sittings.population().latents[paged_].spread);
  }
}

// Under a wide prior around the best page, the position has some mean and
// variance. The site is what gives it those.
void Atlas::fit_position_site(double spread) {
  constexpr Index kPoints = 200;
  Index best = 0;
  weights_.maxCoeff(&best);
  const double centre = position(pages_[best].summit);
  const double prior_sd = 2 * spread;
  const Logistic prior(centre, prior_sd);
  Array places(kPoints + size_of(pages_));
  for (Index i = 0; i < kPoints; ++i) {
    places[i] = prior.quantile((static_cast<double>(i) + 0.5) / kPoints);
  }
  for (Index page = 0; page < size_of(pages_); ++page) {
    places[kPoints + page] = position(pages_[page].summit);
  }
  std::sort(places.data(), places.data() + places.size());
  const Index count = places.size() - 1;
  const Array middles = (places.head(count) + places.tail(count)) / 2;
  Array masses =
      prior.below(places.tail(count)) - prior.below(places.head(count));
  for (Index i = 0; i < count; ++i) {
    const Index stretch = stretch_at(middles[i]);
    masses[i] *=
        weights_
            .segment(starts_[stretch], starts_[stretch + 1] - starts_[stretch])
            .pow(1 / kEvidencePower)
            .sum();
  }
  masses /= masses.sum();
  const double mean = (masses * middles).sum();
  const double variance = (masses * (middles - mean).square()).sum();
  const double prior_precision = 1 / square(prior_sd);
  const double precision =
      std::max(1 / (variance + 1e-8 * square(spread)) - prior_precision, 0.0);
  position_site_ = {Matrix::Constant(1, 1, precision),
                    Vector::Constant(1, precision * mean +
                                            prior_precision * (mean - centre))};
}

Index Atlas::stretch_at(double position) const {
  const double* const inner = borders_.data() + 1;
  return std::upper_bound(inner, inner + borders_.size() - 2, position) - inner;
}

Batch Atlas::chances_within(Index stretch, const Batch& latent) const {
  Batch chances(kLanes, starts_[stretch + 1] - starts_[stretch]);
  PerLane highest = PerLane::Constant(-kInfinity);
  for (Index i = 0; i < chances.cols(); ++i) {
    chances.col(i) = pages_[starts_[stretch] + i].log_heights(latent, guided_);
    highest = highest.max(chances.col(i));
  }
  PerLane sums = PerLane::Zero();
  for (Index i = 0; i < chances.cols(); ++i) {
    chances.col(i) = (chances.col(i) - highest).max(-30).exp();
    sums += chances.col(i);
  }
  return chances.colwise() / sums;
}

Index Atlas::draw_page(const VectorView& latent, const Random& random) const {
  const Index stretch = stretch_at(position(latent));
  const Index first = starts_[stretch];
  if (starts_[stretch + 1] == first + 1) return first;
  const Batch chances = chances_within(stretch, in_all_lanes(latent));
  return first + random.index(Array(chances.row(0)));
}

PerLane Atlas::log_chances(Index page, const Batch& latent) const {
  const Index stretch = stretch_of_[page];
  const Index first = starts_[stretch];
  if (starts_[stretch + 1] == first + 1) return PerLane::Zero();
  return chances_within(stretch, latent).col(page - first).log();
}

Index Atlas::turn_page(Index from, double position, const Random& random,
                       double& log_ratio) const {
  const Index old_stretch = stretch_of_[from];
  const Index stretch = stretch_at(position);
  if (stretch == old_stretch) return from;
  const Array onward =
      chances_within(stretch, in_all_lanes(pages_[from].summit)).row(0);
  const Index place = random.index(onward);
  const Index to = starts_[stretch] + place;
  const Array back =
      chances_within(old_stretch, in_all_lanes(pages_[to].summit)).row(0);
  log_ratio += std::log(back[from - starts_[old_stretch]] / onward[place]);
  return to;
}

Atlas::Chooser::Chooser(const Atlas& atlas, Logistic prior)
    : atlas_(atlas),
      prior_(prior),
      below_(prior.below(atlas.borders_)),
      chances_(atlas.weights_) {
  for (Index page = 0; page < chances_.size(); ++page) {
    const Index stretch = atlas.stretch_of_[page];
    chances_[page] *= below_[stretch + 1] - below_[stretch];
  }
  chances_ /= chances_.sum();
}

Opening Atlas::Chooser::draw(const Random& random) const {
  const Index page = random.index(chances_);
  if (atlas_.paged_ < 0) return {page, 0};
  const Index stretch = atlas_.stretch_of_[page];
  const double width = below_[stretch + 1] - below_[stretch];
  return {page, prior_.quantile(below_[stretch] + width * random.uniform())};
}

double Atlas::Chooser::log_density(Opening opening) const {
  const double log_chance = std::log(chances_[opening.page]);
  if (atlas_.paged_ < 0) return log_chance;
  const Index stretch = atlas_.stretch_of_[opening.page];
  return log_chance + prior_.log_density(opening.position) -
         std::log(below_[stretch + 1] - below_[stretch]);
}

}  // namespace funclearn
