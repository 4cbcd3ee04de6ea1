#include "estimation/maximiser.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// Scans and restarts only tell hills apart, so their climbs may end this short.
constexpr double kRough = 0.02;
// A point of a scan may lie this far below the top of its hill.
constexpr double kSlack = 6;
// Nothing this far below the best is on the side of a higher hill.
constexpr double kHopeless = 40;
// A gain of less is not worth another round.
constexpr double kWorthwhile = 0.05;
constexpr Index kMostPolished = 4;
constexpr Index kScatteredForEachSetting = 12;
constexpr int kMostRounds = 6;

bool is_higher(const Estimate& a, const Estimate& b) {
  return a.log_likelihood > b.log_likelihood;
}

Estimate with_setting(const Estimate& from, const Vector& setting) {
  Estimate moved{from.values, -kInfinity, from.curvature};
  moved.values.head(setting.size()) = setting;
  return moved;
}

// Whether two points differ, along the first `count` axes, by less than
// `steps`.
bool are_close(const Space& space, const Estimate& a, const Estimate& b,
               Index count, double steps) {
  for (Index k = 0; k < count; ++k) {
    const Axis& axis = space.axes[k];
    const bool close = axis.continuous
                           ? std::abs(axis.position(a.values[k]) -
                                      axis.position(b.values[k])) < steps
                           : a.values[k] == b.values[k];
    if (!close) return false;
  }
  return true;
}

// Along a flat direction, climbs end far apart at one height.
bool share_hill(const Space& space, const Estimate& a, const Estimate& b) {
  const bool are_level =
      std::abs(a.log_likelihood - b.log_likelihood) < kWorthwhile;
  const auto alike = [&](Index k) {
    return space.axes[k].continuous || a.values[k] == b.values[k];
  };
  const Indices axes = first_indices(space.size());
  return std::all_of(axes.begin(), axes.end(), alike) &&
         are_close(space, a, b, are_level ? space.setting_size : space.size(),
                   0.5);
}

// Highest first, with one estimate for each hill.
std::vector<Estimate> distinct(const Space& space,
                               std::vector<Estimate> estimates) {
  std::stable_sort(estimates.begin(), estimates.end(), is_higher);
  std::vector<Estimate> kept;
  for (const Estimate& estimate : estimates) {
    const auto same = [&](const Estimate& other) {
      return share_hill(space, estimate, other);
    };
    if (std::none_of(kept.begin(), kept.end(), same)) kept.push_back(estimate);
  }
  return kept;
}

// Near its limits a parameter has next to no slope, and would stay there even
// where it is needed again.
Estimate off_plateaus(const Space& space, Estimate from) {
  for (const Index k :
       space.continuous_axes(space.setting_size, space.size())) {
    const Axis& axis = space.axes[k];
    const double least =
        axis.logged ? axis.values.minCoeff() / 10 : axis.lower + axis.unit / 30;
    const double most = axis.logged ? 100 * axis.values.maxCoeff() : axis.upper;
    from.values[k] = std::clamp(from.values[k], least, most);
  }
  return from;
}

// The values of one of the response's parameters that may lie on other hills.
std::vector<double> restart_values(const Axis& axis) {
  if (axis.values.size() < 2) return {};
  std::vector<double> values(axis.values.data(),
                             axis.values.data() + axis.values.size());
  if (axis.most == kInfinity) values.push_back(kInfinity);
  return values;
}

// Point `number` of a sequence that fills the settings' ranges evenly, in any
// number of dimensions: each advances by the root of its own prime.
Vector scattered_setting(const Space& space, Index number) {
  Vector setting(space.setting_size);
  Index prime = 1;
  for (Index k = 0; k < setting.size(); ++k) {
    const auto is_prime = [](Index n) {
      for (Index factor = 2; factor * factor <= n; ++factor) {
        if (n % factor == 0) return false;
      }
      return true;
    };
    while (!is_prime(++prime)) {
    }
    const double share =
        std::fmod(0.5 + static_cast<double>(number) *
                            std::sqrt(static_cast<double>(prime)),
                  1);
    const Vector& values = space.axes[k].values;
    setting[k] =
        values[static_cast<Index>(share * static_cast<double>(values.size()))];
  }
  return setting;
}

class Maximiser {
 public:
  Maximiser(Surface& surface, const Space& space, double margin)
      : surface_(surface), space_(space), margin_(margin) {}

  // `inner` is the top of a model that this one contains.
  void search(const std::optional<Estimate>& inner) {
    Estimate origin = climb({space_.starts()});
    if (inner) {
      keep(*inner);
      origin =
          higher(climb(*inner),
                 climb(with_setting({space_.starts()}, setting_of(*inner))));
    }
    keep(origin);
    if (inner) add_each_alone(*inner);
    scan_lines(origin);
    scatter();
    polish();
    for (int round = 0; round < kMostRounds; ++round) {
      const Estimate before = best_;
      restart(before, inner);
      const bool has_new_hill =
          best_.log_likelihood > before.log_likelihood + kWorthwhile;
      const bool has_new_lines =
          free_settings() > 1 &&
          !are_close(space_, origin, best_, space_.setting_size, 0.5);
      if (!has_new_hill && !has_new_lines) break;
      origin = best_;
      scan_lines(origin);
      polish();
      if (!has_new_hill &&
          best_.log_likelihood < before.log_likelihood + kWorthwhile) {
        break;
      }
    }
  }

  // A rough likelihood may have a narrow peak between the scanned values.
  void look_closer() {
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
        if (there.log_likelihood > origin.log_likelihood + kWorthwhile) {
          keep(higher(there, surface_.climb_all(space_, there, {kRough / 10})));
        }
      }
    }
  }

  void search_around(const Estimate& top) {
    keep(top);
    restart(top, std::nullopt);
  }

  const Estimate& best() const { return best_; }
  const std::vector<Estimate>& tops() const { return tops_; }
  const std::vector<Estimate>& scanned() const { return scanned_; }

 private:
  Vector setting_of(const Estimate& estimate) const {
    return estimate.values.head(space_.setting_size);
  }

  Index free_settings() const {
    return std::count_if(space_.axes.begin(),
                         space_.axes.begin() + space_.setting_size,
                         [](const Axis& axis) { return axis.is_free(); });
  }

  // Nothing below this can matter.
  double floor() const { return best_.log_likelihood - margin_ - kSlack; }

  Estimate climb(const Estimate& from) {
    return surface_.climb(space_, off_plateaus(space_, from),
                          {kRough, floor()});
  }

  void keep(const Estimate& top) {
    tops_.push_back(top);
    if (best_.values.size() == 0 || is_higher(top, best_)) best_ = top;
  }

  // Works outwards from the setting number `first`.
  std::vector<Estimate> scan(const Estimate& origin,
                             const std::vector<Vector>& settings, Index first) {
    std::vector<Estimate> line(settings.size());
    const auto visit = [&](Index i, const Estimate& from) {
      line[i] = climb(with_setting(from, settings[i]));
      best_ = higher(best_, line[i]);
      scanned_.push_back(line[i]);
    };
    visit(first, origin);
    for (Index i = first + 1; i < size_of(line); ++i) visit(i, line[i - 1]);
    for (Index i = first - 1; i >= 0; --i) visit(i, line[i + 1]);
    return line;
  }

  void scan_lines(const Estimate& origin) {
    const std::vector<Vector> candidates =
        space_.candidate_settings(origin.values);
    if (candidates.size() > 1) {
      const auto own =
          std::find(candidates.begin(), candidates.end(), setting_of(origin));
      for (Estimate& each :
           scan(origin, candidates, own - candidates.begin())) {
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

  // Of a level stretch, only the first point counts.
  void note_peaks(const std::vector<Estimate>& line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const bool rises = i == 0 || is_higher(line[i], line[i - 1]);
      const bool falls =
          i + 1 == line.size() || !is_higher(line[i + 1], line[i]);
      if (rises && falls) peaks_.push_back(line[i]);
    }
  }

  void scatter() {
    if (!space_.has_continuous_setting() || free_settings() < 2) return;
    for (Index i = 0; i < kScatteredForEachSetting * free_settings(); ++i) {
      peaks_.push_back(
          climb(with_setting(best_, scattered_setting(space_, i))));
      best_ = higher(best_, peaks_.back());
    }
  }

  // The highest peaks are climbed even if they lie low, since a narrow hill may
  // have been met far down its side.
  void polish() {
    keep(best_);
    Index climbed = 0;
    for (const Estimate& peak : distinct(space_, std::exchange(peaks_, {}))) {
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

  // Holds one parameter at a value while the others follow, and then lets go.
  void restart_at(const Estimate& from, Index axis, double value) {
    const Estimate start = off_plateaus(space_, from).with(axis, value);
    const Estimate held = surface_.climb(space_.holding(axis, value), start,
                                         {10 * kRough, floor()});
    const Effort effort{kRough, floor()};
    Estimate freed = higher(held, surface_.climb(space_, held, effort));
    const auto is_known = [&](const Estimate& top) {
      return share_hill(space_, freed, top);
    };
    if (freed.log_likelihood > floor() &&
        std::none_of(tops_.begin(), tops_.end(), is_known)) {
      freed = higher(freed, surface_.climb_all(space_, freed, effort));
    }
    keep(freed);
  }

  // Two habits can stand in for each other, and moving either alone does not
  // lead from one's hill to the other's. So each is also tried by itself, in
  // full, in the `inner` model, and any new hill is scanned.
  void add_each_alone(const Estimate& inner) {
    for (Index k = space_.setting_size; k < space_.size(); ++k) {
      const Axis& axis = space_.axes[k];
      if (!axis.plainest || !axis.continuous || axis.values.size() < 2) {
        continue;
      }
      const Estimate top = climb(inner.with(k, axis.values.maxCoeff()));
      keep(top);
      const auto is_known = [&](const Estimate& other) {
        return share_hill(space_, top, other);
      };
      if (std::none_of(tops_.begin(), tops_.end() - 1, is_known)) {
        scan_lines(top);
      }
    }
  }

  // Each candidate of a discrete parameter makes a model of its own, with hills
  // of its own. So each also starts from the top of the `inner` model.
  void restart(const Estimate& top, const std::optional<Estimate>& inner) {
    if (top.is_solved) return;
    for (Index k = space_.setting_size; k < space_.size(); ++k) {
      for (const double value : restart_values(space_.axes[k])) {
        if (!are_close(space_, top.with(k, value), top, space_.size(), 0.5)) {
          restart_at(top, k, value);
        }
        if (inner && !space_.axes[k].continuous) {
          restart_at(with_setting(*inner, setting_of(top)), k, value);
        }
      }
    }
  }

  Surface& surface_;
  const Space& space_;
  double margin_;
  Estimate best_;
  std::vector<Estimate> scanned_;
  std::vector<Estimate> peaks_;  // that are yet to be polished
  std::vector<Estimate> tops_;
};

// The tops that may come within the margin, to full precision.
std::vector<Estimate> summits_of(Surface& surface, const Space& space,
                                 const Maximiser& maximiser, double margin) {
  // A rough climb may have ended this far below its summit.
  constexpr double kShortfall = 0.5;
  const double floor = maximiser.best().log_likelihood - margin;
  std::vector<Estimate> summits;
  for (const Estimate& top : distinct(space, maximiser.tops())) {
    if (top.log_likelihood < floor - kShortfall) break;
    summits.push_back(surface.summit(space, top));
  }
  summits = distinct(space, summits);
  const double lowest = summits[0].log_likelihood - margin - kTie;
  while (summits.back().log_likelihood < lowest) summits.pop_back();
  return summits;
}

void settle_ties(const Space& space, const std::vector<Estimate>& rivals,
                 Survey& result) {
  const Estimate top = result.best;
  const Index size = space.setting_size;
  for (const Estimate& rival : rivals) {
    if (rival.log_likelihood < top.log_likelihood - kTie ||
        are_close(space, rival, top, size, 0.05)) {
      continue;
    }
    result.identified = false;
    const double* const held = result.best.values.data();
    if (std::lexicographical_compare(rival.values.data(),
                                     rival.values.data() + size, held,
                                     held + size)) {
      result.best = rival;
    }
  }
}

}  // namespace

Survey survey(Surface& surface, const Space& space, double margin) {
  std::optional<Estimate> inner;
  if (const std::optional<Space> plain = space.plain()) {
    Maximiser simpler(surface, *plain, 0);
    simpler.search(std::nullopt);
    inner = simpler.best();
    inner->is_solved = false;
  }
  Maximiser maximiser(surface, space, margin);
  maximiser.search(inner);
  maximiser.look_closer();
  if (maximiser.best().log_likelihood == -kInfinity) return {maximiser.best()};

  const std::vector<Estimate> summits =
      summits_of(surface, space, maximiser, margin);
  Survey result{summits[0], true, summits};
  std::vector<Estimate> rivals = summits;
  for (const Estimate& point : maximiser.scanned()) {
    if (point.log_likelihood < result.best.log_likelihood - 1) continue;
    const Estimate level =
        with_setting(result.best, point.values.head(space.setting_size));
    rivals.push_back(surface.at(space, level.values));
  }
  settle_ties(space, rivals, result);
  return result;
}

Estimate restarted(Surface& surface, const Space& space, const Estimate& top) {
  Maximiser maximiser(surface, space, 0);
  maximiser.search_around(top);
  return maximiser.best();
}

std::optional<std::vector<Survey>> solve_everyone(
    const Likelihood& likelihood, const Space& space,
    const std::vector<Indices>& people) {
  if (space.has_continuous_setting()) return std::nullopt;
  const std::vector<Vector> settings = space.candidate_settings(space.starts());
  const auto solved =
      likelihood.solve(settings, people, space.parameter_bounds());
  if (!solved) return std::nullopt;
  std::vector<Survey> results;
  for (const GridMaximum& each : *solved) {
    Vector values(space.size());
    values.head(space.setting_size) = settings[each.setting];
    values.tail(each.maximum.parameters.size()) = each.maximum.parameters;
    results.push_back({{values, each.maximum.log_likelihood}, each.identified});
  }
  return results;
}

}  // namespace funclearn
