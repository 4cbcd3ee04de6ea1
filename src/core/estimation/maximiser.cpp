#include "estimation/maximiser.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "estimation/hills.h"
#include "estimation/starts.h"

namespace funclearn {
namespace {

// These three are in units of log-likelihood.
// Scans and hops only tell hills apart, so their climbs may end this short.
constexpr double kRough = 0.02;
// Nothing this far below the best is on the side of a higher hill.
constexpr double kHopeless = 40;
// A hill that comes this near the best shows that the likelihood is rugged.
constexpr double kNear = 3;

// So many of the highest peaks are polished, however low they lie.
constexpr Index kMostPolished = 4;

}  // namespace

void Maximiser::keep(const Estimate& top) {
  tops_.push_back(top);
  if (best_.values.size() == 0 || is_higher(top, best_)) best_ = top;
}

void Maximiser::set_out(const std::optional<Estimate>& inner) {
  keep(climb({space_.starts()}));
  if (inner) {
    keep(*inner);
    keep(climb(*inner));
    keep(climb(Estimate{space_.starts()}.with_setting(setting_of(*inner))));
  }
  unscanned_.push_back(best_);
  explore_new_hills(inner);
}

void Maximiser::hop_about(const std::optional<Estimate>& inner) {
  while (hops_ < hops_earned()) {
    hop();
    explore_new_hills(inner);
  }
  polish();
}

void Maximiser::restart(const std::optional<Estimate>& inner) {
  const Estimate top = best_;
  if (top.is_solved) return;
  for (const auto& [k, value] : restarts_of(space_)) {
    if (!are_close(space_, top.with(k, value), top, space_.size(), 0.5)) {
      restart_at(top, k, value);
    }
    if (inner && !space_.axes[k].continuous) {
      restart_at(inner->with_setting(setting_of(top)), k, value);
    }
  }
}

void Maximiser::hop() {
  // Scans have tried the settings, so those move less often than the rest.
  const double setting_chance = best_.is_solved ? 1 : 0.4;
  const Indices axes = hopping_axes();
  const Index count = size_of(axes);
  const Vector shares = even_shares(2 * count + 1, ++hops_);
  const double chance = 0.2 + 0.8 * shares[2 * count];
  Estimate start{best_.values};
  for (Index i = 0; i < count; ++i) {
    const Index k = axes[i];
    const bool is_setting = k < space_.setting_size;
    if (shares[2 * i] < chance * (is_setting ? setting_chance : 1)) {
      start.values[k] = scattered_value(space_, k, shares[2 * i + 1]);
    }
  }
  if (start.values != best_.values) visit(climb(start));
}

void Maximiser::look_closer() {
  constexpr int kParts = 4;  // of a step of the scan
  for (const Index k : space_.continuous_axes(0, space_.setting_size)) {
    const Axis& axis = space_.axes[k];
    const Estimate origin = best_;
    for (int part = 1 - kParts; part < kParts; ++part) {
      const double position =
          axis.position(origin.values[k]) + part / double{kParts};
      if (part == 0 || position < 0 || position > axis.last_position()) {
        continue;
      }
      const Estimate there = climb(origin.with(k, axis.value_at(position)));
      if (there.log_likelihood > origin.log_likelihood + kLeastGain) {
        keep(polished(there));
      }
    }
  }
}

Vector Maximiser::setting_of(const Estimate& estimate) const {
  return estimate.values.head(space_.setting_size);
}

Index Maximiser::free_settings() const {
  return std::count_if(space_.axes.begin(),
                       space_.axes.begin() + space_.setting_size,
                       [](const Axis& axis) { return axis.is_free(); });
}

Index Maximiser::most_hills() const {
  return has_many_settings() ? std::max<Index>(8 / free_settings(), 1) : 12;
}

Estimate Maximiser::climb(const Estimate& from) {
  return surface_.climb(space_, off_plateaus(space_, from), {kRough, floor()});
}

Estimate Maximiser::polished(const Estimate& from) {
  const Effort effort{kRough / 10, floor() + slack_ / 2};
  return higher(from, surface_.climb_all(space_, from, effort));
}

void Maximiser::explore_new_hills(const std::optional<Estimate>& inner) {
  while (!unscanned_.empty()) {
    const Estimate hill = std::move(unscanned_.back());
    unscanned_.pop_back();
    const bool is_best = !is_higher(best_, hill);
    if (++scans_ <= 2 * most_hills() || is_best) explore(hill, inner);
  }
}

void Maximiser::explore(const Estimate& hill,
                        const std::optional<Estimate>& inner) {
  const Estimate before = best_;
  scan_lines(hill);
  polish();
  const bool has_risen =
      best_.log_likelihood > before.log_likelihood + kLeastGain;
  const bool has_new_lines =
      free_settings() > 1 &&
      !are_close(space_, hill, best_, space_.setting_size, 0.5);
  if (has_risen && has_new_lines) {
    unscanned_.push_back(best_);
  } else if (has_risen || !is_higher(before, hill)) {
    restart(inner);
  }
}

std::vector<Estimate> Maximiser::scan(const Estimate& origin,
                                      const std::vector<Vector>& settings,
                                      Index first) {
  std::vector<Estimate> line(settings.size());
  const auto reach = [&](Index i, const Estimate& from) {
    line[i] = climb(from.with_setting(settings[i]));
    best_ = higher(best_, line[i]);
    visited_.push_back(line[i]);
  };
  reach(first, origin);
  for (Index i = first + 1; i < size_of(line); ++i) reach(i, line[i - 1]);
  for (Index i = first - 1; i >= 0; --i) reach(i, line[i + 1]);
  return line;
}

void Maximiser::scan_lines(const Estimate& origin) {
  const std::vector<Vector> candidates =
      space_.candidate_settings(origin.values);
  if (candidates.size() > 1) {
    const auto own =
        std::find(candidates.begin(), candidates.end(), setting_of(origin));
    // Fitted values come from outside, and need not be among the candidates.
    const Index first = own == candidates.end() ? 0 : own - candidates.begin();
    for (Estimate& each : scan(origin, candidates, first)) {
      peaks_.push_back(std::move(each));
    }
  }
  for (const Index k : space_.continuous_axes(0, space_.setting_size)) {
    const Vector& grid = space_.axes[k].values;
    std::vector<Vector> settings(grid.size(), setting_of(origin));
    for (Index i = 0; i < grid.size(); ++i) settings[i][k] = grid[i];
    Index nearest = 0;
    (grid.array() - origin.values[k]).abs().minCoeff(&nearest);
    note_peaks(scan(origin, settings, nearest));
  }
}

void Maximiser::note_peaks(const std::vector<Estimate>& line) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool rises = i == 0 || is_higher(line[i], line[i - 1]);
    const bool falls = i + 1 == line.size() || !is_higher(line[i + 1], line[i]);
    if (rises && falls) peaks_.push_back(line[i]);
  }
}

// The highest peaks are climbed even if they lie low, since a narrow hill may
// have been met far down its side.
void Maximiser::polish() {
  keep(best_);
  Index climbed = 0;
  for (const Estimate& peak :
       one_for_each_hill(space_, std::exchange(peaks_, {}))) {
    if (peak.log_likelihood < floor() - kHopeless) break;
    const bool is_near = peak.log_likelihood > floor();
    if (!space_.has_continuous_setting()) {
      if (is_near) keep(peak);
    } else if (climbed++ < kMostPolished || (is_near && margin_ > 0)) {
      const Effort effort{kRough / 10, floor()};
      keep(higher(peak, surface_.climb_all(space_, peak, effort)));
    }
  }
}

void Maximiser::restart_at(const Estimate& from, Index axis, double value) {
  const Estimate start = off_plateaus(space_, from).with(axis, value);
  const Estimate held = surface_.climb(space_.holding(axis, value), start,
                                       {10 * kRough, floor()});
  Estimate end = higher(held, surface_.climb(space_, held, {kRough, floor()}));
  end.is_solved = false;  // or only with that parameter held
  visit(end);
}

// Once the response's parameters are solved, scans may leave nothing out.
Indices Maximiser::hopping_axes() const {
  const bool is_covered =
      free_settings() < 2 || !space_.has_continuous_setting();
  if (best_.is_solved && is_covered) return {};
  const Index end = best_.is_solved ? space_.setting_size : space_.size();
  Indices axes;
  for (Index k = 0; k < end; ++k) {
    if (space_.axes[k].is_free()) axes.push_back(k);
  }
  return axes;
}

Index Maximiser::hops_earned() const {
  const Index axes = size_of(hopping_axes());
  if (axes == 0) return 0;
  Index for_each_hill = 18 + 3 * axes / 2;
  if (has_many_settings()) {
    for_each_hill += 8 * (free_settings() - 2);
  } else if (hills_.empty()) {
    return for_each_hill / 2;
  }
  return for_each_hill * std::min(near_hills_, most_hills());
}

bool Maximiser::is_on_known_hill(const Estimate& point) {
  const auto is_above = [&](const Estimate& hill) {
    return leads_up_to(surface_, space_, point, hill);
  };
  return is_above(best_) || std::any_of(hills_.begin(), hills_.end(), is_above);
}

bool Maximiser::is_twin_of_best(const Estimate& top) {
  Vector values = top.values;
  for (Index k = 0; k < space_.size(); ++k) {
    if (!space_.axes[k].continuous) values[k] = best_.values[k];
  }
  return values != top.values &&
         leads_up_to(surface_, space_, surface_.at(space_, values), best_);
}

void Maximiser::visit(const Estimate& end) {
  if (!(end.log_likelihood > floor())) return;
  visited_.push_back(end);
  if (is_on_known_hill(end)) {
    if (is_higher(end, best_)) keep(end);
    return;
  }
  // With many settings a polish is costly, so lower ends wait their turn.
  const Index costliness = 1 + free_settings() / 3;
  const double rise = slack_ / static_cast<double>(costliness);
  if (end.log_likelihood + rise < best_.log_likelihood - margin_) {
    peaks_.push_back(end);
    return;
  }
  const Estimate top = polished(end);
  if (!is_on_known_hill(top)) {
    hills_.push_back(is_higher(top, best_) ? best_ : top);
    const double depth = best_.log_likelihood - top.log_likelihood;
    if (depth < std::max(margin_, kNear)) {
      const bool is_apart = !is_twin_of_best(top);
      if (is_apart) ++near_hills_;
      if (is_apart || depth < 0) unscanned_.push_back(top);
    }
  }
  keep(top);
}

Maximiser maximised(Surface& surface, const Space& space, double margin,
                    const std::optional<Vector>& fitted) {
  std::optional<Estimate> inner;
  if (const std::optional<Space> plain = space.plain()) {
    Maximiser simpler(surface, *plain, 0);
    simpler.set_out(std::nullopt);
    inner = simpler.best();
    inner->is_solved = false;
  }
  Maximiser maximiser(surface, space, margin);
  if (fitted) maximiser.keep(surface.at(space, *fitted));
  maximiser.set_out(inner);
  maximiser.hop_about(inner);
  maximiser.look_closer();
  return maximiser;
}

}  // namespace funclearn
