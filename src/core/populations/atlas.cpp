#include "populations/atlas.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// The SD of a frame, in stretches.
constexpr double kFrameWidth = 0.4;
constexpr double kStaying = 0.3;
// A stretch with a smaller share of the visits gets no page.
constexpr double kLeastShare = 0.03;

}  // namespace

Atlas::Atlas(const Cells& cells, std::vector<Page> pages)
    : pages_(std::move(pages)) {
  for (const Index which : cells.population().continuous()) {
    if (setting_ >= 0 || !cells.is_setting(which)) continue;
    setting_ = which;
    stretch_length_ = cells.population().latents[which].spread / 2;
  }
}

double Atlas::stretch_at(double position) const {
  return std::round(position / stretch_length_);
}

Index Atlas::page_at(const VectorView& latent) const {
  if (pages_.size() == 1) return 0;
  const auto is_nearer = [at = latent[setting_]](const Page& a, const Page& b) {
    return std::abs(a.anchor - at) < std::abs(b.anchor - at);
  };
  return std::min_element(pages_.begin(), pages_.end(), is_nearer) -
         pages_.begin();
}

Site Atlas::frame(double anchor) const {
  const Index size = main_site().shift.size();
  Site site{Matrix::Zero(size, size), Vector::Zero(size)};
  if (setting_ < 0) return site;
  const double precision = 1 / square(kFrameWidth * stretch_length_);
  site.precision(setting_, setting_) = precision;
  site.shift[setting_] = anchor * precision;
  return site;
}

Site Atlas::framed_site(Index page) const {
  Site site = pages_[page].site;
  if (pages_.size() > 1) site += frame(pages_[page].anchor);
  return site;
}

double Atlas::chance(Index from, Index to) const {
  double total = 0;
  for (const Page& page : pages_) total += std::sqrt(page.weight);
  return (from == to ? kStaying : 0) +
         (1 - kStaying) * std::sqrt(pages_[to].weight) / total;
}

Index Atlas::draw_page(Index from, const Random& random) const {
  if (pages_.size() == 1) return 0;
  Array chances(pages_.size());
  for (Index to = 0; to < chances.size(); ++to) chances[to] = chance(from, to);
  return random.index(chances);
}

void Atlas::note_visit(const VectorView& latent) {
  Visits& visits = visits_[setting_ < 0 ? 0 : stretch_at(latent[setting_])];
  if (visits.count++ == 0) visits.sum.setZero(latent.size());
  visits.sum += latent;
}

void Atlas::fit(Page& page, Cells& cells, Index cell, const Vector& centre,
                const Site& prior, const Random& random) const {
  // A site that misses by less needs no other chart.
  constexpr double kCloseFit = 0.25;
  page.anchor = setting_ < 0 ? 0 : centre[setting_];
  Site around = frame(page.anchor);
  around += prior;
  const Page& nearest = pages_[page_at(centre)];
  const Chart straight(cells.population(), centre);
  const auto fit_in = [&](bool is_straight) {
    return fitted_site(cells, cell, is_straight ? straight : Chart(),
                       nearest.site, centre, around, random);
  };
  bool is_straight = nearest.chart.is_straight();
  FittedSite best = fit_in(is_straight);
  if (best.misfit > kCloseFit && has_straight_charts(cells.population())) {
    FittedSite other = fit_in(!is_straight);
    if (other.misfit < best.misfit) {
      best = std::move(other);
      is_straight = !is_straight;
    }
  }
  page.site = std::move(best.site);
  page.chart = is_straight ? straight : Chart();
}

void Atlas::revise(Cells& cells, Index cell, const Vector& now,
                   const Site& prior, bool serves, const Random& random) {
  note_visit(now);
  double total = 0;
  for (const auto& [stretch, visits] : visits_) total += visits.count;
  std::vector<Page> pages = pages_;
  for (Page& page : pages) page.weight /= 2;
  for (const auto& [stretch, visits] : std::exchange(visits_, {})) {
    // An average of candidates may be one that does not fit at all.
    Vector centre = now;
    for (const Index which : cells.population().continuous()) {
      centre[which] = visits.sum[which] / visits.count;
    }
    const auto is_there = [&, own = stretch](const Page& each) {
      return stretch_at(each.anchor) == own;
    };
    auto page = std::find_if(pages.begin(), pages.end(), is_there);
    const bool is_new = page == pages.end();
    const bool is_rare = visits.count < kLeastShare * total;
    if (is_new && is_rare) continue;
    if (is_new) page = pages.insert(pages.end(), {{}, {}, 0, 0});
    page->weight += visits.count / total / 2;
    if (!is_new && (serves || is_rare)) continue;
    fit(*page, cells, cell, centre, prior, random);
  }
  std::sort(pages.begin(), pages.end(),
            [](const Page& a, const Page& b) { return a.weight > b.weight; });
  while (pages.back().weight < pages[0].weight / 300) pages.pop_back();
  pages_ = std::move(pages);
}

}  // namespace funclearn
