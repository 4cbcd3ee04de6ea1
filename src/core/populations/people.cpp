#include "populations/people.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// A chi-squared number with twice so many degrees of freedom.
double even_chi_squared(Index halves, const Random& random) {
  double sum = 0;
  for (Index i = 0; i < halves; ++i) sum -= 2 * std::log(random.uniform());
  return sum;
}

}  // namespace

void Stride::learn(bool accepted) {
  constexpr double kWantedRate = 0.3;
  const double surprise = static_cast<double>(accepted) - kWantedRate;
  tries = std::min(tries + 1, 200.0);
  size = std::min(size * std::exp(2 * surprise / std::sqrt(tries + 3)), 1.0);
}

People::People(Cells& cells, Matrix latent, std::vector<Atlas> atlases,
               const Random& random)
    : cells_(cells),
      random_(random),
      latent_(std::move(latent)),
      log_likelihoods_(cells.size()),
      atlases_(std::move(atlases)),
      continuous_(cells.population().continuous()),
      participant_strides_(cells.population().participants.size()),
      cell_strides_(cells.size()) {
  atlases_.resize(cells.size());
}

void People::place(Index participant) {
  for (const Index cell : cells_of(participant)) {
    interrupt();
    if (atlases_[cell].is_empty()) {
      // This page belongs to no stretch, and the first revision drops it.
      atlases_[cell] =
          Atlas(cells_, {{first_site(cells_, cell), {}, kInfinity, 1e-6}});
    }
    log_likelihoods_[cell] = cells_.log_likelihood(cell, latent_.col(cell));
  }
}

const Atlas::Page& People::page_of(Index cell, bool local) const {
  const Atlas& atlas = atlases_[cell];
  return atlas.pages()[local ? atlas.page_at(latent_.col(cell)) : 0];
}

Site People::joint_site(const Indices& cells, bool local) const {
  const Index size = latent_.rows();
  const Index total = size * size_of(cells);
  Site joint{Matrix::Zero(total, total), Vector(total)};
  for (Index i = 0; i < size_of(cells); ++i) {
    const Site& site = page_of(cells[i], local).site;
    joint.precision.block(i * size, i * size, size, size) = site.precision;
    joint.shift.segment(i * size, size) = site.shift;
  }
  return joint;
}

Vector People::log_likelihoods_at(const Indices& cells, const Vector& values) {
  const Index size = latent_.rows();
  Vector result(cells.size());
  for (Index i = 0; i < size_of(cells); ++i) {
    const auto own = values.segment(i * size, size);
    bool alike = true;
    for (Index k = 0; k < size && alike; ++k) {
      alike = cells_.are_alike(k, own[k], latent_(k, cells[i]));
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

// In standard units, the step leaves a Student t unchanged. At a stride of 1 it
// is a fresh draw, and at a small one a random walk of the right shape.
Vector People::proposal(Vector values, const Indices& block, const Normal& from,
                        const Normal& to, double stride,
                        double& log_ratio) const {
  const Index size = size_of(block);
  const auto df = static_cast<double>(3 * size + 4);
  const auto log_student = [&](const Vector& standard) {
    return -(df + static_cast<double>(size)) / 2 *
           std::log1p(standard.squaredNorm() / df);
  };
  const Vector here = from.standardised(elements(values, block));
  const double scale = std::sqrt((df + here.squaredNorm()) /
                                 even_chi_squared(2 * size + 2, random_));
  // Short steps now and then lead out of places that the sites describe badly.
  if (random_.uniform() < 0.2) stride /= 3;
  const Vector there = std::sqrt(1 - square(stride)) * here +
                       stride * scale * random_.normals(size);
  log_ratio +=
      from.log_peak() + log_student(here) - to.log_peak() - log_student(there);
  const Vector moved = to.point_at(there);
  for (Index i = 0; i < size; ++i) values[block[i]] = moved[i];
  return values;
}

// The continuous latents of the cell at some `place` among a participant's, to
// any page of its atlas.
void People::move_cell(const Indices& cells, const PersonPrior& prior,
                       Index place, bool tuning) {
  const Index cell = cells[place];
  const Index size = latent_.rows();
  const Atlas& atlas = atlases_[cell];
  const Vector values = stacked(latent_, cells);
  const Indices block = stacked_places(continuous_, size, {place});
  const auto guide_on = [&](Index page) {
    Site site{Matrix::Zero(values.size(), values.size()),
              Vector::Zero(values.size())};
    const Site own = atlas.framed_site(page);
    site.precision.block(place * size, place * size, size, size) =
        own.precision;
    site.shift.segment(place * size, size) = own.shift;
    return prior.guide(cells, site, values, block);
  };
  const Index from = atlas.page_at(latent_.col(cell));
  const Index to = atlas.draw_page(from, random_);
  const Normal guide = guide_on(from);
  double log_ratio = std::log(atlas.chance(to, from) / atlas.chance(from, to));
  Stride& stride = cell_strides_[cell];
  const Chart& old_chart = atlas.pages()[from].chart;
  const Chart& chart = atlas.pages()[to].chart;
  Vector proposed = values;
  proposed.segment(place * size, size) =
      old_chart.coordinates(latent_.col(cell));
  proposed = proposal(proposed, block, guide, to == from ? guide : guide_on(to),
                      stride.size, log_ratio);
  auto own = proposed.segment(place * size, size);
  own = chart.latent(own);
  // The way back starts from the page that it lands on.
  if (!own.allFinite() || atlas.page_at(own) != to) return;
  log_ratio += old_chart.log_volume(latent_.col(cell)) - chart.log_volume(own);
  const bool accepted = attempt(cells, prior, proposed, log_ratio);
  if (tuning && to == from) stride.learn(accepted);
}

void People::move_all_cells(Index participant, const PersonPrior& prior,
                            bool tuning) {
  const Indices& cells = cells_of(participant);
  const Vector values = stacked(latent_, cells);
  const Indices block = stacked_places(continuous_, latent_.rows(),
                                       first_indices(size_of(cells)));
  const Normal guide =
      prior.guide(cells, joint_site(cells, false), values, block);
  Stride& stride = participant_strides_[participant];
  double log_ratio = 0;
  const Vector proposed =
      proposal(values, block, guide, guide, stride.size, log_ratio);
  const bool accepted = attempt(cells, prior, proposed, log_ratio);
  if (tuning) stride.learn(accepted);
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

void People::move(Index participant, const PersonPrior& prior, bool tuning) {
  const Indices& cells = cells_of(participant);
  const Index size = latent_.rows();
  if (!continuous_.empty()) {
    for (Index place = 0; place < size_of(cells); ++place) {
      // A ridge that bends takes more moves.
      const Index moves =
          std::min<Index>(size_of(atlases_[cells[place]].pages()), 4);
      for (Index i = 0; i < moves; ++i) move_cell(cells, prior, place, tuning);
    }
    if (cells.size() > 1) move_all_cells(participant, prior, tuning);
  }

  const Index lucky = random_.index(size);
  for (Index which = 0; which < size; ++which) {
    const bool discrete = cells_.population().latents[which].is_discrete();
    if (discrete || which == lucky) leap(cells, prior, which, 1);
    if (discrete) leap(cells, prior, which, std::exp(-2.5 * random_.uniform()));
  }
  if (!tuning) return;
  for (const Index cell : cells) atlases_[cell].note_visit(latent_.col(cell));
}

void People::revise_atlases(Index participant, Distribution distribution) {
  // Within a narrow population, the likelihood's curvature could not be seen.
  const Population& population = cells_.population();
  for (Index k = 0; k < population.size(); ++k) {
    double& sd = distribution.spreads[k].between;
    sd = std::max(sd, population.latents[k].spread * 0.75);
  }
  const PersonPrior prior(population, distribution);
  constexpr double kLongStride = 0.95;
  for (const Index cell : cells_of(participant)) {
    const bool serves = cell_strides_[cell].size > kLongStride &&
                        cell_strides_[cell].tries > 30;
    atlases_[cell].revise(cells_, cell, latent_.col(cell), prior.site({cell}),
                          serves, random_);
  }
}

}  // namespace funclearn
