#include "populations/guide.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// Where the `moved` latents of the sittings that have a page lie among the
// stacked values, latent after latent. `size` is the number of latents.
Indices moved_places(const Pages& pages, Index size, const Indices& moved) {
  Indices block;
  block.reserve(pages.size() * moved.size());
  for (const Index which : moved) {
    for (Index place = 0; place < size_of(pages); ++place) {
      if (pages[place] != nullptr) block.push_back(place * size + which);
    }
  }
  return block;
}

// The normal distribution of the values in the `block` that moved_places()
// gave, given the other `values`.
Normal prior_times_sites(const PersonPrior& prior, const Indices& sittings,
                         const Pages& pages, const Vector& values,
                         const Indices& moved, const Indices& block) {
  const Index size = values.size() / size_of(sittings);
  const Matrix& tight = prior.precision(size_of(sittings));
  Vector away = prior.mean(sittings);
  away = values - away;
  Matrix precision = submatrix(tight, block);
  Vector gradient(block.size());
  const Index count = size_of(block) / std::max<Index>(size_of(moved), 1);
  for (Index j = 0; j < size_of(block); ++j) {
    const Index place = block[j] / size;
    const Index which = moved[j / count];
    const Site& site = pages[place]->site;
    const auto own = values.segment(place * size, size);
    gradient[j] = site.shift[which] - site.precision.col(which).dot(own) -
                  tight.col(block[j]).dot(away);
    for (Index i = j; i < size_of(block); i += count) {
      precision(i, j) += site.precision(block[i] - place * size, which);
    }
  }
  return {elements(values, block), std::move(gradient), std::move(precision)};
}

// Calls `visit` with each straight chart and the first place of its sitting's
// values.
template <typename Visit>
void for_straight_charts(const Pages& pages, Index size, const Visit& visit) {
  for (Index place = 0; place < size_of(pages); ++place) {
    if (pages[place] != nullptr && pages[place]->chart.is_straight()) {
      visit(pages[place]->chart, place * size);
    }
  }
}

}  // namespace

Guide::Guide(const PersonPrior& prior, const Indices& sittings, Pages pages,
             const Vector& values, const Indices& moved)
    : pages_(std::move(pages)),
      values_(values),
      block_(moved_places(pages_, values.size() / size_of(sittings), moved)),
      normal_(
          prior_times_sites(prior, sittings, pages_, values, moved, block_)) {}

Vector Guide::standardised(Vector values) const {
  const Index size = values.size() / size_of(pages_);
  for_straight_charts(pages_, size, [&](const Chart& chart, Index first) {
    values.segment(first, size) =
        chart.coordinates(values.segment(first, size));
  });
  return normal_.standardised(elements(values, block_));
}

Batch Guide::values_at(Batch standard) const {
  const Batch points = normal_.points_at(std::move(standard));
  Batch values = in_all_lanes(values_);
  for (Index i = 0; i < points.cols(); ++i) {
    values.col(block_[i]) = points.col(i);
  }
  const Index size = values.cols() / size_of(pages_);
  for_straight_charts(pages_, size, [&](const Chart& chart, Index first) {
    values.middleCols(first, size) =
        chart.latents(values.middleCols(first, size));
  });
  return values;
}

PerLane Guide::log_volumes(const Batch& values) const {
  PerLane totals = PerLane::Constant(normal_.log_volume());
  const Index size = values.cols() / size_of(pages_);
  for_straight_charts(pages_, size, [&](const Chart& chart, Index first) {
    totals += chart.log_volumes(values.middleCols(first, size));
  });
  return totals;
}

Likeness::Likeness(const Sittings& sittings, const std::vector<Atlas>& atlases,
                   const PersonPrior& prior, const Indices& own, Index place)
    : sittings_(sittings),
      atlases_(atlases),
      prior_(prior),
      own_(own),
      places_(place == kAllSittings ? first_indices(size_of(own))
                                    : Indices{place}) {}

// A sitting's paged latent is given those that stay, and those that came
// before.
Atlas::Chooser Likeness::chooser(Index place, const Vector& values) const {
  const Atlas& atlas = atlases_[own_[place]];
  if (sittings_.paged() < 0) return {atlas, {0, 1}};
  const Index known = places_.size() == 1 ? size_of(own_) : place;
  const auto [mean, sd] =
      prior_.conditional(sittings_.paged(), own_, place, values, known);
  return {atlas, {mean, sd}};
}

Reading Likeness::read(const Vector& values, const Random& random) const {
  const Index size = sittings_.population().size();
  Reading reading{{}, values, 0};
  for (const Index place : places_) {
    const Atlas& atlas = atlases_[own_[place]];
    const auto latent = values.segment(place * size, size);
    const Opening opening{atlas.draw_page(latent, random),
                          atlas.position(latent)};
    reading.pages.push_back(opening.page);
    reading.log_density += chooser(place, values).log_density(opening);
  }
  return reading;
}

Reading Likeness::draw_reading(Vector values, const Random& random) const {
  const Index size = sittings_.population().size();
  Reading reading{{}, std::move(values), 0};
  for (const Index place : places_) {
    const Atlas::Chooser own = chooser(place, reading.values);
    const Opening opening = own.draw(random);
    if (sittings_.paged() >= 0) {
      reading.values[place * size + sittings_.paged()] = opening.position;
    }
    reading.pages.push_back(opening.page);
    reading.log_density += own.log_density(opening);
  }
  return reading;
}

Guide Likeness::guide(const Reading& reading, const Indices& moved) const {
  Pages pages(own_.size());
  for (Index i = 0; i < size_of(places_); ++i) {
    pages[places_[i]] = &atlases_[own_[places_[i]]].pages()[reading.pages[i]];
  }
  return {prior_, own_, std::move(pages), reading.values, moved};
}

PerLane Likeness::log_densities(const Reading& reading, const Guide& guide,
                                const Batch& standard,
                                const Batch& values) const {
  const Index size = sittings_.population().size();
  PerLane totals =
      reading.log_density + log_students(standard) + guide.log_volumes(values);
  for (Index i = 0; i < size_of(places_); ++i) {
    totals -= atlases_[own_[places_[i]]].log_chances(
        reading.pages[i], values.middleCols(places_[i] * size, size));
  }
  return totals;
}

double Likeness::log_density(const Vector& values, const Random& random) const {
  const Reading reading = read(values, random);
  const Guide own = guide(reading, sittings_.unpaged());
  return log_densities(reading, own, in_all_lanes(own.standardised(values)),
                       in_all_lanes(values))[0];
}

Likeness::Sample Likeness::draw(const Random& random) const {
  const Reading reading = draw_reading(prior_.mean(own_), random);
  const Guide own = guide(reading, sittings_.unpaged());
  const Index cheap = size_of(sittings_.cheap()) * size_of(places_);
  const Cloud cloud(draw_student(own.size(), random), 1, random);
  const Batch standard = cloud.draw(own.size() - cheap, random);
  Batch values = own.values_at(standard);
  const PerLane densities = log_densities(reading, own, standard, values);
  return {std::move(values), densities};
}

}  // namespace funclearn
