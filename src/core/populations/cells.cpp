#include "populations/cells.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// About 400 MB of states and as much of nodes, for all the cells together.
constexpr Index kBudget = 50'000'000;
// A node's key has this many places for each of up to four latents.
constexpr std::uint64_t kPlaces = 1U << 16U;
constexpr double kReach = 30'000;

// Through values at -1, 0, 1 and 2. It would overshoot beside a step, so it may
// pass them only by as much as a smooth peak can.
double cubic(const std::array<double, 4>& values, double at) {
  const double result =
      at * (at - 1) * ((at + 1) * values[3] - (at - 2) * values[0]) / 6 +
      (at + 1) * (at - 2) * ((at - 1) * values[1] - at * values[2]) / 2;
  return std::min(result, std::max(values[1], values[2]) + 0.25);
}

}  // namespace

Cells::Cells(LikelihoodPtr likelihood, Space space,
             std::vector<Indices> responses, Population population,
             const Matrix& peaks, Vector held)
    : likelihood_(std::move(likelihood)),
      space_(std::move(space)),
      responses_(std::move(responses)),
      population_(std::move(population)),
      held_(std::move(held)),
      origins_(peaks),
      steps_(peaks),
      states_(kBudget) {
  Indices costly;
  bool keyed = peaks.cols() <= 4;
  for (Index which = 0; which < peaks.cols(); ++which) {
    keyed &= axis_of(which).values.size() < static_cast<Index>(kPlaces);
    if (!axis_of(which).continuous) {
      if (axis_of(which).values.size() > block_rows_) {
        widest_ = which;
        block_rows_ = axis_of(which).values.size();
      }
      continue;
    }
    interpolated_.push_back(which);
    if (population_.latents[which].axis < space_.setting_size) {
      costly.push_back(which);
    }
  }
  if (likelihood_->has_quick_states() && interpolated_.size() > 2) {
    interpolated_.clear();
  } else if (keyed && interpolated_.size() <= 3) {
    tables_.resize(responses_.size());
  } else {
    interpolated_ = costly.size() <= 2 ? costly : Indices();
  }
  for (Index cell = 0; cell < size(); ++cell) {
    for (const Index which : interpolated_) {
      const double step = lattice_step(cell, which, peaks.row(cell));
      steps_(cell, which) = step;
      // Cells then have nodes in common, and so share their learners' beliefs.
      origins_(cell, which) = std::round(peaks(cell, which) / step);
    }
  }
}

const Axis& Cells::axis_of(Index which) const {
  return space_.axes[population_.latents[which].axis];
}

Index Cells::candidate(Index which, double latent) const {
  const Vector& cuts = population_.latents[which].cuts;
  return std::upper_bound(cuts.data(), cuts.data() + cuts.size(), latent) -
         cuts.data();
}

bool Cells::are_alike(Index which, double first, double second) const {
  return axis_of(which).continuous
             ? first == second
             : candidate(which, first) == candidate(which, second);
}

double Cells::value(Index which, double latent) const {
  const Axis& axis = axis_of(which);
  if (!axis.continuous) return axis.values[candidate(which, latent)];
  // Weights are relative to the last, and are scaled to their sum afterwards.
  if (axis.weight) return std::exp(latent);
  const Link link = population_.latents[which].link;
  if (link == Link::kLogit) {
    return axis.least + (axis.most - axis.least) / (1 + std::exp(-latent));
  }
  return std::clamp(link == Link::kLog ? std::exp(latent) : latent, axis.least,
                    axis.most);
}

double Cells::exact(Index cell, const Vector& latent) {
  Vector values = held_;
  for (Index which = 0; which < latent.size(); ++which) {
    values[population_.latents[which].axis] = value(which, latent[which]);
  }
  const Vector setting = values.head(space_.setting_size);
  const double total =
      states_
          .get(cell, setting,
               [&] { return likelihood_->state(setting, responses_[cell]); })
          ->total(
              space_.normalised(values).tail(values.size() - setting.size()),
              nullptr);
  return std::isnan(total) ? -kInfinity : total;
}

double Cells::lattice_step(Index cell, Index which, const Vector& peak) {
  constexpr int kMostHalvings = 10;
  const double top = exact(cell, peak);
  const auto drop = [&](double distance) {
    return top -
           exact(cell, peak + distance * Vector::Unit(peak.size(), which));
  };
  double step = population_.latents[which].spread / 3;
  for (int i = 0; i < kMostHalvings && drop(step) + drop(-step) > 1; ++i) {
    step /= 2;
  }
  return step;
}

double Cells::at_node(Index cell, std::uint64_t key) {
  if (tables_.empty()) return exact(cell, node_);
  auto& table = tables_[cell];
  const auto [block, is_new] = table.try_emplace(key / kBlockSize);
  if (is_new) block->second.setConstant(block_rows_, kBlockSize, std::nan(""));
  double& known = block->second(row_, static_cast<Index>(key % kBlockSize));
  if (std::isnan(known)) known = exact(cell, node_);
  return known;
}

// Along one latent after another. NaN where the lattice gives no answer.
// NOLINTNEXTLINE(misc-no-recursion)
double Cells::interpolate(Index cell, Index depth, std::uint64_t key,
                          const Vector& latent) {
  if (depth == size_of(interpolated_)) return at_node(cell, key);
  const Index which = interpolated_[depth];
  const double step = steps_(cell, which);
  const double first = std::floor(latent[which] / step) - 1;
  const double place = first - origins_(cell, which);
  if (!(std::abs(place) < kReach)) return std::nan("");
  std::array<double, 4> values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    node_[which] = (first + static_cast<double>(i)) * step;
    values[i] = interpolate(
        cell, depth + 1,
        key * kPlaces + static_cast<std::uint64_t>(place + kReach) + i, latent);
    if (!std::isfinite(values[i])) return std::nan("");
  }
  return cubic(values, latent[which] / step - first - 1);
}

double Cells::log_likelihood(Index cell, const Vector& latent) {
  const Index block_footprint =
      8 + block_rows_ * static_cast<Index>(kBlockSize);
  if (is_cheap() &&
      size_of(tables_[cell]) * block_footprint * size() > kBudget) {
    tables_[cell].clear();
  }
  std::uint64_t key = 0;
  for (Index which = 0; which < latent.size(); ++which) {
    if (which == widest_) {
      row_ = candidate(which, latent[which]);
    } else if (!axis_of(which).continuous) {
      key = key * kPlaces + candidate(which, latent[which]);
    }
  }
  node_ = latent;
  const double interpolated = interpolate(cell, 0, key, latent);
  return std::isnan(interpolated) ? exact(cell, latent) : interpolated;
}

}  // namespace funclearn
