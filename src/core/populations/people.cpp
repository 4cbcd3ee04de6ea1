#include "populations/people.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// The share of a cell's moves that keep to their page.
constexpr double kStaying = 0.2;

// Mostly a fresh draw, but shorter steps lead out of places that the pages
// describe badly.
double any_stride(const Random& random) {
  const double which = random.uniform();
  return which < 0.5 ? 1 : std::exp(-4 * (which - 0.5));
}

}  // namespace

People::People(Cells& cells, Matrix latent, const std::vector<Atlas>& atlases,
               const Random& random)
    : cells_(cells),
      atlases_(atlases),
      random_(random),
      latent_(std::move(latent)),
      log_likelihoods_(cells.size()) {
  for (Index cell = 0; cell < cells.size(); ++cell) {
    log_likelihoods_[cell] = cells.log_likelihood(cell, latent_.col(cell));
  }
}

Vector People::log_likelihoods_at(const Indices& cells, const Vector& values) {
  const Index size = latent_.rows();
  Vector result(cells.size());
  for (Index i = 0; i < size_of(cells); ++i) {
    const auto own = values.segment(i * size, size);
    bool alike = true;
    for (Index k = 0; k < size && alike; ++k) {
      alike = cells_.are_alike(cells[i], k, own[k], latent_(k, cells[i]));
    }
    result[i] = alike ? log_likelihoods_[cells[i]]
                      : cells_.log_likelihood(cells[i], own);
  }
  return result;
}

void People::set_all(const Indices& cells, const Vector& values,
                     const Vector& log_likelihoods) {
  const Index size = latent_.rows();
  for (Index i = 0; i < size_of(cells); ++i) {
    latent_.col(cells[i]) = values.segment(i * size, size);
    log_likelihoods_[cells[i]] = log_likelihoods[i];
  }
}

Indices People::draw_pages(const Indices& cells) const {
  Indices pages;
  pages.reserve(cells.size());
  for (const Index cell : cells) {
    pages.push_back(atlases_[cell].draw_page(latent_.col(cell), random_));
  }
  return pages;
}

double People::log_chance(const Indices& cells, const Indices& pages,
                          const Vector& values) const {
  const Index size = latent_.rows();
  double total = 0;
  for (Index i = 0; i < size_of(pages); ++i) {
    total +=
        atlases_[cells[i]].log_chance(pages[i], values.segment(i * size, size));
  }
  return total;
}

Pages People::pages_of(const Indices& cells, const Indices& pages) const {
  Pages result(cells.size());
  for (Index i = 0; i < size_of(cells); ++i) {
    result[i] = &atlases_[cells[i]].pages()[pages[i]];
  }
  return result;
}

bool People::attempt(const Indices& cells, const PersonPrior& prior,
                     const Vector& proposed, double log_ratio) {
  const Vector log_likelihoods = log_likelihoods_at(cells, proposed);
  log_ratio += prior.log_density(cells, proposed) -
               prior.log_density(cells, stacked(latent_, cells)) +
               log_likelihoods.sum() - elements(log_likelihoods_, cells).sum();
  if (!random_.accepts(log_ratio)) return false;
  set_all(cells, proposed, log_likelihoods);
  return true;
}

Vector People::stepped(const Vector& values, const Guide& from, const Guide& to,
                       double stride, double& log_ratio) const {
  const Vector here = from.standardised(values);
  const Vector there = step_student(here, stride, random_);
  Vector proposed = to.values_at(there);
  log_ratio += from.log_volume(values) + log_student(here) -
               to.log_volume(proposed) - log_student(there);
  return proposed;
}

// The cell at some `place` among a participant's, to any page of its atlas.
bool People::move_cell(const Indices& cells, const PersonPrior& prior,
                       Index place) {
  const Index cell = cells[place];
  const Index size = latent_.rows();
  const Atlas& atlas = atlases_[cell];
  const Vector values = stacked(latent_, cells);
  const Atlas::Chooser chooser(
      atlas,
      position_prior(cells_, prior, cells, place, values, size_of(cells)));
  const Opening from{atlas.draw_page(latent_.col(cell), random_),
                     atlas.position(latent_.col(cell))};
  const bool stays = random_.uniform() < kStaying;
  const Opening to = chooser.draw_within(
      stays ? from.page : chooser.draw_page(random_), random_);
  double log_ratio = chooser.log_density(from) - chooser.log_density(to) -
                     atlas.log_chance(from.page, latent_.col(cell));
  if (!stays) {
    log_ratio += std::log(chooser.chance(from.page) / chooser.chance(to.page));
  }

  const auto guide_at = [&](Opening opening) {
    Pages pages(cells.size());
    pages[place] = &atlas.pages()[opening.page];
    Vector given = values;
    if (cells_.paged() >= 0) {
      given[place * size + cells_.paged()] = opening.position;
    }
    return Guide(prior, cells, std::move(pages), given, cells_.guided());
  };
  if (!std::isfinite(log_ratio + to.position)) return false;
  const Vector proposed = stepped(values, guide_at(from), guide_at(to),
                                  any_stride(random_), log_ratio);
  if (!proposed.allFinite()) return false;
  log_ratio += atlas.log_chance(to.page, proposed.segment(place * size, size));
  return attempt(cells, prior, proposed, log_ratio);
}

// On the pages where they are.
void People::move_all_cells(const Indices& cells, const PersonPrior& prior) {
  const Vector values = stacked(latent_, cells);
  const Indices pages = draw_pages(cells);
  const Guide guide(prior, cells, pages_of(cells, pages), values,
                    cells_.guided());
  double log_ratio = -log_chance(cells, pages, values);
  const Vector proposed =
      stepped(values, guide, guide, any_stride(random_), log_ratio);
  if (!proposed.allFinite()) return;
  attempt(cells, prior, proposed,
          log_ratio + log_chance(cells, pages, proposed));
}

void People::place(const Indices& cells, const PersonPrior& prior) {
  constexpr int kDraws = 5;
  const Likeness likeness(cells_, atlases_, prior, cells);
  double best = -kInfinity;
  for (int i = 0; i < kDraws; ++i) {
    const Vector values = likeness.draw(random_).values;
    if (!values.allFinite()) continue;
    const Vector log_likelihoods = log_likelihoods_at(cells, values);
    const double height =
        log_likelihoods.sum() + prior.log_density(cells, values);
    if (height <= best) continue;
    best = height;
    set_all(cells, values, log_likelihoods);
  }
}

void People::redraw(const Indices& cells, const PersonPrior& prior) {
  const Likeness likeness(cells_, atlases_, prior, cells);
  const Likeness::Sample sample = likeness.draw(random_);
  if (!sample.values.allFinite()) return;
  attempt(cells, prior, sample.values,
          likeness.log_density(stacked(latent_, cells), random_) -
              sample.log_density);
}

// The proposal leaves the prior unchanged, along one latent of all the cells or
// of one. It needs no site, so it can reach another hill or candidate.
void People::leap(const Indices& cells, const PersonPrior& prior, Index which,
                  double stride) {
  const Index size = latent_.rows();
  const Vector values = stacked(latent_, cells);
  Vector direction = Vector::Zero(values.size());
  const Index only = random_.index(2 * size_of(cells));
  for (Index i = 0; i < size_of(cells); ++i) {
    if (only == i || only >= size_of(cells)) direction[i * size + which] = 1;
  }
  const Vector pull = prior.precision(size_of(cells)).lazyProduct(direction);
  const double sd = 1 / std::sqrt(direction.dot(pull));
  const double here = sd * pull.dot(values - prior.mean(cells));
  const double there =
      std::sqrt(1 - square(stride)) * here + stride * random_.normal();
  attempt(cells, prior, values + sd * (there - here) * direction,
          (square(there) - square(here)) / 2);
}

double People::move(const Indices& cells, const PersonPrior& prior, Index times,
                    const Vector& efforts) {
  const Index size = latent_.rows();
  double taken = 0;
  for (Index i = 0; i < times; ++i) {
    for (Index place = 0; place < size_of(cells); ++place) {
      if (move_cell(cells, prior, place)) ++taken;
    }
    if (cells.size() > 1) move_all_cells(cells, prior);
  }
  if (cells.size() > 1) redraw(cells, prior);

  // With conditions, combs move a cell only against its participant's offset.
  const Population& population = cells_.population();
  for (Index which = 0; which < size && population.has_conditions(); ++which) {
    const bool has_no_pages =
        population.latents[which].is_discrete() && which != cells_.paged();
    const Index count = has_no_pages ? 2 : times_at(efforts[which], random_);
    for (Index i = 0; i < count; ++i) {
      leap(cells, prior, which, any_stride(random_));
    }
  }
  return taken / static_cast<double>(times * size_of(cells));
}

}  // namespace funclearn
