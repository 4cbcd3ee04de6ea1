#include "populations/mapping.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace funclearn {
namespace {

// A summit within so many SDs of a page's belongs to its hill.
constexpr double kSameHill = 2;

// It collects the pages of one sitting. A summit gets a page if its height is
// within `depth` of the highest.
class Mapper {
 public:
  Mapper(Sittings& sittings, Index sitting, const PersonPrior& prior,
         double depth)
      : sittings_(sittings),
        sitting_(sitting),
        paged_(sittings.paged()),
        posterior_(sittings, sitting, prior),
        depth_(depth) {}

  // Climbs from some latent values, and follows any new hill in both
  // directions.
  void explore(const Vector& start) {
    const Index node = node_at(start);
    const Summit summit = posterior_.climb(moved(start, node), {}, -kInfinity);
    if (!record(summit) || paged_ < 0) return;
    follow(summit, 1);
    follow(summit, -1);
  }

  std::vector<Page> pages() const {
    std::vector<Page> kept;
    for (const auto& [node, found] : found_) {
      if (found.height >= floor()) kept.push_back(found.page);
    }
    return kept;
  }

 private:
  struct Found {
    Page page;
    double height;
  };

  double floor() const { return highest_ - depth_; }

  Index node_at(const Vector& latent) const {
    return paged_ < 0 ? 0 : sittings_.node(sitting_, paged_, latent[paged_]);
  }

  // The `latent` values, with the paged one in the middle of a `node`.
  Vector moved(Vector latent, Index node) const {
    if (paged_ >= 0) latent[paged_] = sittings_.middle(sitting_, paged_, node);
    return latent;
  }

  // Gives it a page if it is high enough. Returns whether it is worth
  // following: that is, whether it is finite and on no hill that has a page
  // already.
  bool record(const Summit& summit) {
    if (summit.height == -kInfinity) return false;
    const Index node = node_at(summit.latent);
    const auto [first, end] = found_.equal_range(node);
    const auto is_known = [&](const auto& entry) {
      const Page& page = entry.second.page;
      const Vector apart =
          page.standardised(summit.latent, sittings_.guided()) -
          page.standardised(page.summit, sittings_.guided());
      return apart.norm() < kSameHill;
    };
    if (std::any_of(first, end, is_known)) return false;
    highest_ = std::max(highest_, summit.height);
    if (summit.height >= floor()) {
      found_.emplace(node, Found{posterior_.page_at(summit), summit.height});
    }
    return true;
  }

  // Where the hill would be at a node, if it went on as it has.
  Vector ahead(const Summit& before, const Summit& last, Index node) {
    const Chart chart(sittings_.population(), last.latent);
    const Vector level = moved(last.latent, node);
    const Indices& guided = sittings_.guided();
    const Vector continued = 2 * last.latent - chart.coordinates(before.latent);
    const Vector coordinates =
        with_elements(last.latent, guided, elements(continued, guided));
    const Vector onward = moved(chart.latent(coordinates), node);
    return posterior_.height(onward) > posterior_.height(level) ? onward
                                                                : level;
  }

  // The nodes of a fine lattice are many, so low ground is crossed in strides.
  Index stride_from(const Summit& last) const {
    const Latent& latent = sittings_.population().latents[paged_];
    if (latent.is_discrete() || last.height > floor() - 2 * depth_) return 1;
    const double step = sittings_.middle(sitting_, paged_, 1);
    return std::lround(latent.spread / 4 / step);
  }

  // A lattice is followed until it falls below the floor. Candidates may be
  // jagged, so all are tried.
  void follow(Summit last, Index direction) {
    const Latent& latent = sittings_.population().latents[paged_];
    Summit before = last;
    for (;;) {
      const Index node = node_at(last.latent) + direction * stride_from(last);
      if (latent.is_discrete() && (node < 0 || node > latent.cuts.size())) {
        return;
      }
      Summit next = posterior_.climb(ahead(before, last, node), last.curvature,
                                     floor() - depth_);
      const bool has_sunk = next.height < std::min(last.height, floor());
      if (!record(next) || (has_sunk && !latent.is_discrete())) return;
      before = std::exchange(last, std::move(next));
    }
  }

  Sittings& sittings_;
  Index sitting_;
  Index paged_;
  SittingPosterior posterior_;
  double depth_;
  double highest_ = -kInfinity;
  std::multimap<Index, Found> found_;  // by node
};

// People from the prior, each with one latent far out. Candidates that have no
// pages stay as they are in `known`.
std::vector<Vector> scouts(const Sittings& sittings, const Normal& anyone,
                           const Vector& known, const Random& random) {
  constexpr double kSds = 3;
  const Vector sds = anyone.factor().inverse().diagonal().cwiseSqrt();
  Indices varied = sittings.guided();
  if (sittings.paged() >= 0) varied.push_back(sittings.paged());
  std::vector<Vector> result;
  for (const Index which : varied) {
    for (const double side : {-kSds, kSds}) {
      Vector& start = result.emplace_back(
          with_elements(known, varied, elements(anyone.draw(random), varied)));
      start[which] = anyone.mean()[which] + side * sds[which];
    }
  }
  return result;
}

}  // namespace

Atlas map_sitting(Sittings& sittings, Index sitting, const PersonPrior& prior,
                  const std::vector<Vector>& starts, Coverage coverage,
                  const Random& random) {
  Mapper mapper(sittings, sitting, prior, coverage.depth);
  for (const Vector& start : starts) mapper.explore(start);
  if (coverage.scouts) {
    for (const Vector& start :
         scouts(sittings, prior.normal({sitting}), starts[0], random)) {
      mapper.explore(start);
    }
  }
  std::vector<Page> pages = mapper.pages();
  if (pages.empty()) {
    throw Error(
        "No values of the parameters give one participant's responses a "
        "likelihood above 0.");
  }
  return {sittings, sitting, std::move(pages)};
}

Atlas remap_sitting(Sittings& sittings, Index sitting, const PersonPrior& prior,
                    const Atlas& atlas, const Matrix& visited,
                    const Random& random) {
  constexpr Index kStarts = 16;
  Vector distances(visited.cols());
  for (Index i = 0; i < visited.cols(); ++i) {
    const Page& page = atlas.pages()[atlas.draw_page(visited.col(i), random)];
    const double own =
        page.standardised(visited.col(i), sittings.guided()).norm();
    distances[i] = own;
    if (std::isnan(own)) distances[i] = kInfinity;
  }
  Indices order = first_indices(visited.cols());
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) {
    return distances[a] > distances[b];
  });
  // From all the draws, but mostly from those that lie far from their pages.
  std::vector<Vector> starts;
  for (Index i = kStarts - 1; i >= 0; --i) {
    const Index rank =
        visited.cols() * i * i * i / (kStarts * kStarts * kStarts);
    starts.emplace_back(visited.col(order[rank]));
  }
  return map_sitting(sittings, sitting, prior, starts, kFullCoverage, random);
}

}  // namespace funclearn
