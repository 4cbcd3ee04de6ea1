#include "populations/guide.h"

#include <cmath>
#include <utility>

namespace funclearn {
namespace {

Indices moved_places(const Pages& pages, Index size, const Indices& moved) {
  Indices block;
  block.reserve(pages.size() * moved.size());
  for (Index place = 0; place < size_of(pages); ++place) {
    if (pages[place] == nullptr) continue;
    for (const Index which : moved) block.push_back(place * size + which);
  }
  return block;
}

Normal prior_times_sites(const PersonPrior& prior, const Indices& cells,
                         const Pages& pages, const Vector& values,
                         const Indices& moved, const Indices& block) {
  const Index size = values.size() / size_of(cells);
  const Matrix& tight = prior.precision(size_of(cells));
  Vector away = prior.mean(cells);
  away = values - away;
  Matrix precision = submatrix(tight, block);
  Vector gradient(block.size());
  Index first = 0;
  for (Index place = 0; place < size_of(pages); ++place) {
    if (pages[place] == nullptr) continue;
    const Site& site = pages[place]->site;
    const auto own = values.segment(place * size, size);
    for (Index j = 0; j < size_of(moved); ++j) {
      gradient[first + j] = site.shift[moved[j]] -
                            site.precision.col(moved[j]).dot(own) -
                            tight.col(block[first + j]).dot(away);
      for (Index i = j; i < size_of(moved); ++i) {
        precision(first + i, first + j) += site.precision(moved[i], moved[j]);
      }
    }
    first += size_of(moved);
  }
  return {elements(values, block), std::move(gradient), std::move(precision)};
}

// Calls `visit` with each straight chart and its cell's part of the values.
template <typename Values, typename Visit>
void for_straight_charts(const Pages& pages, Values& values,
                         const Visit& visit) {
  const Index size = values.size() / size_of(pages);
  for (Index place = 0; place < size_of(pages); ++place) {
    if (pages[place] != nullptr && pages[place]->chart.is_straight()) {
      visit(pages[place]->chart, values.segment(place * size, size));
    }
  }
}

}  // namespace

Guide::Guide(const PersonPrior& prior, const Indices& cells, Pages pages,
             const Vector& values, const Indices& moved)
    : pages_(std::move(pages)),
      values_(values),
      block_(moved_places(pages_, values.size() / size_of(cells), moved)),
      normal_(prior_times_sites(prior, cells, pages_, values, moved, block_)) {}

Vector Guide::standardised(Vector values) const {
  for_straight_charts(pages_, values, [](const Chart& chart, auto own) {
    own = chart.coordinates(own);
  });
  return normal_.standardised(elements(values, block_));
}

Vector Guide::values_at(Vector standard) const {
  Vector values =
      with_elements(values_, block_, normal_.point_at(std::move(standard)));
  for_straight_charts(pages_, values, [](const Chart& chart, auto own) {
    own = chart.latent(own);
  });
  return values;
}

double Guide::log_volume(const Vector& values) const {
  double total = normal_.log_volume();
  for_straight_charts(pages_, values, [&](const Chart& chart, auto own) {
    total += chart.log_volume(own);
  });
  return total;
}

Logistic position_prior(const Cells& cells, const PersonPrior& prior,
                        const Indices& own, Index place, const Vector& values,
                        Index known) {
  if (cells.paged() < 0) return {0, 1};
  const auto [mean, sd] =
      prior.conditional(cells.paged(), own, place, values, known);
  return {mean, sd};
}

Likeness::Likeness(const Cells& cells, const std::vector<Atlas>& atlases,
                   const PersonPrior& prior, const Indices& own)
    : cells_(cells), atlases_(atlases), prior_(prior), own_(own) {}

Atlas::Chooser Likeness::chooser(Index place, const Vector& values) const {
  return {atlases_[own_[place]],
          position_prior(cells_, prior_, own_, place, values, place)};
}

Likeness::Sample Likeness::draw(const Random& random) const {
  const Index size = cells_.population().size();
  Sample sample{prior_.mean(own_), 0};
  Indices numbers;
  Pages pages;
  for (Index place = 0; place < size_of(own_); ++place) {
    const Atlas::Chooser own = chooser(place, sample.values);
    const Opening opening = own.draw_within(own.draw_page(random), random);
    if (cells_.paged() >= 0) {
      sample.values[place * size + cells_.paged()] = opening.position;
    }
    sample.log_density +=
        std::log(own.chance(opening.page)) + own.log_density(opening);
    numbers.push_back(opening.page);
    pages.push_back(&atlases_[own_[place]].pages()[opening.page]);
  }
  const Guide guide(prior_, own_, std::move(pages), sample.values,
                    cells_.unpaged());
  const Vector standard = draw_student(guide.size(), random);
  sample.values = guide.values_at(standard);
  if (!sample.values.allFinite()) return sample;
  sample.log_density += log_student(standard) + guide.log_volume(sample.values);
  for (Index place = 0; place < size_of(own_); ++place) {
    sample.log_density -= atlases_[own_[place]].log_chance(
        numbers[place], sample.values.segment(place * size, size));
  }
  return sample;
}

double Likeness::log_density(const Vector& values, const Random& random) const {
  const Index size = cells_.population().size();
  double total = 0;
  Pages pages;
  for (Index place = 0; place < size_of(own_); ++place) {
    const Atlas& atlas = atlases_[own_[place]];
    const auto latent = values.segment(place * size, size);
    const Index page = atlas.draw_page(latent, random);
    const Atlas::Chooser own = chooser(place, values);
    total += std::log(own.chance(page)) +
             own.log_density({page, atlas.position(latent)}) -
             atlas.log_chance(page, latent);
    pages.push_back(&atlas.pages()[page]);
  }
  const Guide guide(prior_, own_, std::move(pages), values, cells_.unpaged());
  return total + log_student(guide.standardised(values)) +
         guide.log_volume(values);
}

}  // namespace funclearn
