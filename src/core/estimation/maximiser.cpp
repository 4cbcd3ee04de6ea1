#include "estimation/maximiser.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// Scans and hops only tell hills apart, so their climbs may end this short.
constexpr double kRough = 0.02;
// A point of a scan, or the end of a hop, may lie this far below its summit.
constexpr double kSlack = 6;
// Nothing this far below the best is on the side of a higher hill.
constexpr double kHopeless = 40;
// A gain of less is no new hill.
constexpr double kWorthwhile = 0.05;
// A hill that comes this near the best shows that the likelihood is rugged.
constexpr double kNear = 3;
constexpr Index kMostPolished = 4;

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

// One of the response's parameters, at a value that may lie on another hill.
struct Restart {
  Index axis;
  double value;
};

std::vector<Restart> restarts_of(const Space& space) {
  std::vector<Restart> restarts;
  for (Index k = space.setting_size; k < space.size(); ++k) {
    const Axis& axis = space.axes[k];
    if (axis.values.size() < 2) continue;
    for (Index i = 0; i < axis.values.size(); ++i) {
      restarts.push_back({k, axis.values[i]});
    }
    if (axis.most == kInfinity) restarts.push_back({k, kInfinity});
  }
  return restarts;
}

// Whether no valley lies on the straight way from a point to a higher one. Each
// candidate of a discrete parameter makes a model with hills of its own.
bool leads_up_to(Surface& surface, const Space& space, const Estimate& low,
                 const Estimate& high) {
  // A bent ridge, or a rough climb, leaves a dip of about this depth.
  constexpr double kShallow = 0.2;
  if (low.log_likelihood > high.log_likelihood + kWorthwhile) return false;
  Indices differing;
  for (Index k = 0; k < space.size(); ++k) {
    if (low.values[k] == high.values[k]) continue;
    if (!space.axes[k].continuous) return false;
    differing.push_back(k);
  }
  for (const double share : {0.2, 0.5}) {
    Vector between = low.values;
    for (const Index k : differing) {
      const Axis& axis = space.axes[k];
      between[k] = axis.value_at((1 - share) * axis.position(low.values[k]) +
                                 share * axis.position(high.values[k]));
    }
    const double height = surface.at(space, between).log_likelihood;
    if (height < low.log_likelihood - kShallow) return false;
  }
  return true;
}

// Point `number` of a sequence that fills the unit cube evenly, in any number
// of dimensions: each advances by the root of its own prime.
Vector even_shares(Index dimensions, Index number) {
  const auto is_prime = [](Index n) {
    for (Index factor = 2; factor * factor <= n; ++factor) {
      if (n % factor == 0) return false;
    }
    return true;
  };
  Vector shares(dimensions);
  Index prime = 1;
  for (Index k = 0; k < dimensions; ++k) {
    while (!is_prime(++prime)) {
    }
    const double stride = std::sqrt(static_cast<double>(prime));
    shares[k] = std::fmod(0.5 + static_cast<double>(number) * stride, 1);
  }
  return shares;
}

// The value that lies a `share` of the way through those where a hill may be.
double scattered_value(const Space& space, Index k, double share) {
  const Axis& axis = space.axes[k];
  // A setting keeps to its grid, whose costly states the scans have made.
  if (k < space.setting_size || !axis.continuous) {
    const auto count = static_cast<double>(axis.values.size());
    return axis.values[static_cast<Index>(share * count)];
  }
  constexpr double kReach = 2;  // beyond the declared starts
  // Many hills lie at an end of a range, so the ends get a share of their own.
  constexpr double kOvershoot = 0.5;
  const double least =
      std::max(axis.position(axis.values.minCoeff()) - kReach, -kOvershoot);
  const double most = std::min(axis.position(axis.values.maxCoeff()) + kReach,
                               axis.last_position() + kOvershoot);
  return axis.value_at(least + share * (most - least));
}

class Maximiser {
 public:
  // Hills within the `margin` of the best are wanted too, and a climb is given
  // up where it ends more than `slack` below those.
  Maximiser(Surface& surface, const Space& space, double margin,
            double slack = kSlack)
      : surface_(surface), space_(space), margin_(margin), slack_(slack) {}

  void keep(const Estimate& top) {
    tops_.push_back(top);
    if (best_.values.size() == 0 || is_higher(top, best_)) best_ = top;
  }

  // `inner` is the top of a model that this one contains.
  void search(const std::optional<Estimate>& inner) {
    keep(climb({space_.starts()}));
    if (inner) {
      keep(*inner);
      keep(climb(*inner));
      keep(climb(with_setting({space_.starts()}, setting_of(*inner))));
    }
    unscanned_.push_back(best_);
    explore_new_hills(inner);
  }

  // Hops for as long as it finds hills that earn more.
  void hop_about(const std::optional<Estimate>& inner) {
    while (hops_ < hops_earned()) {
      hop();
      explore_new_hills(inner);
    }
    polish();
  }

  // No climb leads from one candidate to another, so each candidate also starts
  // from the top of any `inner` model.
  void restart(const std::optional<Estimate>& inner) {
    const Estimate top = best_;
    if (top.is_solved) return;
    for (const auto& [k, value] : restarts_of(space_)) {
      if (!are_close(space_, top.with(k, value), top, space_.size(), 0.5)) {
        restart_at(top, k, value);
      }
      if (inner && !space_.axes[k].continuous) {
        restart_at(with_setting(*inner, setting_of(top)), k, value);
      }
    }
  }

  void hop() {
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
          keep(polished(there));
        }
      }
    }
  }

  const Estimate& best() const { return best_; }
  const std::vector<Estimate>& tops() const { return tops_; }
  const std::vector<Estimate>& visited() const { return visited_; }

 private:
  Vector setting_of(const Estimate& estimate) const {
    return estimate.values.head(space_.setting_size);
  }

  Index free_settings() const {
    return std::count_if(space_.axes.begin(),
                         space_.axes.begin() + space_.setting_size,
                         [](const Axis& axis) { return axis.is_free(); });
  }

  // With more settings than two, scans and polishes are costly, and their lines
  // cover little of the space.
  bool has_many_settings() const { return free_settings() > 2; }

  // So many hills earn hops, and twice as many are scanned.
  Index most_hills() const {
    return has_many_settings() ? std::max<Index>(8 / free_settings(), 1) : 12;
  }

  // Nothing below this can matter.
  double floor() const { return best_.log_likelihood - margin_ - slack_; }

  Estimate climb(const Estimate& from) {
    return surface_.climb(space_, off_plateaus(space_, from),
                          {kRough, floor()});
  }

  Estimate polished(const Estimate& from) {
    const Effort effort{kRough / 10, floor() + slack_ / 2};
    return higher(from, surface_.climb_all(space_, from, effort));
  }

  void explore_new_hills(const std::optional<Estimate>& inner) {
    while (!unscanned_.empty()) {
      const Estimate hill = std::move(unscanned_.back());
      unscanned_.pop_back();
      const bool is_best = !is_higher(best_, hill);
      if (++scans_ <= 2 * most_hills() || is_best) explore(hill, inner);
    }
  }

  void explore(const Estimate& hill, const std::optional<Estimate>& inner) {
    const Estimate before = best_;
    scan_lines(hill);
    polish();
    const bool has_risen =
        best_.log_likelihood > before.log_likelihood + kWorthwhile;
    const bool has_new_lines =
        free_settings() > 1 &&
        !are_close(space_, hill, best_, space_.setting_size, 0.5);
    if (has_risen && has_new_lines) {
      unscanned_.push_back(best_);
    } else if (has_risen || !is_higher(before, hill)) {
      restart(inner);
    }
  }

  // Works outwards from the setting number `first`.
  std::vector<Estimate> scan(const Estimate& origin,
                             const std::vector<Vector>& settings, Index first) {
    std::vector<Estimate> line(settings.size());
    const auto reach = [&](Index i, const Estimate& from) {
      line[i] = climb(with_setting(from, settings[i]));
      best_ = higher(best_, line[i]);
      visited_.push_back(line[i]);
    };
    reach(first, origin);
    for (Index i = first + 1; i < size_of(line); ++i) reach(i, line[i - 1]);
    for (Index i = first - 1; i >= 0; --i) reach(i, line[i + 1]);
    return line;
  }

  void scan_lines(const Estimate& origin) {
    const std::vector<Vector> candidates =
        space_.candidate_settings(origin.values);
    if (candidates.size() > 1) {
      const auto own =
          std::find(candidates.begin(), candidates.end(), setting_of(origin));
      // Fitted values come from outside, and need not be among the candidates.
      const Index first =
          own == candidates.end() ? 0 : own - candidates.begin();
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

  // Of a level stretch, only the first point counts.
  void note_peaks(const std::vector<Estimate>& line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const bool rises = i == 0 || is_higher(line[i], line[i - 1]);
      const bool falls =
          i + 1 == line.size() || !is_higher(line[i + 1], line[i]);
      if (rises && falls) peaks_.push_back(line[i]);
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
    Estimate end =
        higher(held, surface_.climb(space_, held, {kRough, floor()}));
    end.is_solved = false;  // or only with that parameter held
    visit(end);
  }

  // Once the response's parameters are solved, scans may leave nothing out.
  Indices hopping_axes() const {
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

  Index hops_earned() const {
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

  bool is_on_known_hill(const Estimate& point) {
    const auto is_above = [&](const Estimate& hill) {
      return leads_up_to(surface_, space_, point, hill);
    };
    return is_above(best_) ||
           std::any_of(hills_.begin(), hills_.end(), is_above);
  }

  // Whether a top is on the best's hill, but for its choice among candidates.
  bool is_twin_of_best(const Estimate& top) {
    Vector values = top.values;
    for (Index k = 0; k < space_.size(); ++k) {
      if (!space_.axes[k].continuous) values[k] = best_.values[k];
    }
    return values != top.values &&
           leads_up_to(surface_, space_, surface_.at(space_, values), best_);
  }

  // Notes where a climb ended, and its hill if that is new.
  void visit(const Estimate& end) {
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

  Surface& surface_;
  const Space& space_;
  double margin_;
  double slack_;
  Estimate best_;
  std::vector<Estimate> visited_;  // by scans and hops, before any polish
  std::vector<Estimate> peaks_;    // that are yet to be polished
  std::vector<Estimate> tops_;     // several of which may share a hill
  std::vector<Estimate> hills_;    // other than the best's, that hops found
  std::vector<Estimate> unscanned_;
  Index near_hills_ = 1;
  Index scans_ = 0;
  Index hops_ = 0;
};

Maximiser searched(Surface& surface, const Space& space, double margin,
                   const std::optional<Vector>& fitted) {
  std::optional<Estimate> inner;
  if (const std::optional<Space> plain = space.plain()) {
    Maximiser simpler(surface, *plain, 0);
    simpler.search(std::nullopt);
    inner = simpler.best();
    inner->is_solved = false;
  }
  Maximiser maximiser(surface, space, margin);
  if (fitted) maximiser.keep(surface.at(space, *fitted));
  maximiser.search(inner);
  maximiser.hop_about(inner);
  maximiser.look_closer();
  return maximiser;
}

// The tops whose summits may come within the margin, highest first.
std::vector<Estimate> high_tops(const Space& space, const Maximiser& maximiser,
                                double margin) {
  // A rough climb may have ended this far below its summit.
  constexpr double kShortfall = 0.5;
  const double floor = maximiser.best().log_likelihood - margin - kShortfall;
  std::vector<Estimate> tops = distinct(space, maximiser.tops());
  while (tops.back().log_likelihood < floor) tops.pop_back();
  return tops;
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

Survey survey(Surface& surface, const Space& space) {
  const Maximiser maximiser = searched(surface, space, 0, std::nullopt);
  if (maximiser.best().log_likelihood == -kInfinity) return {maximiser.best()};

  std::vector<Estimate> rivals;
  for (const Estimate& top : high_tops(space, maximiser, 0)) {
    rivals.push_back(surface.summit(space, top));
  }
  rivals = distinct(space, rivals);
  Survey result{rivals[0]};
  for (const Estimate& point : maximiser.visited()) {
    if (point.log_likelihood < result.best.log_likelihood - 1) continue;
    const Estimate level =
        with_setting(result.best, point.values.head(space.setting_size));
    rivals.push_back(surface.at(space, level.values));
  }
  settle_ties(space, rivals, result);
  return result;
}

Relief relief(Surface& surface, const Space& space, double margin,
              const std::optional<Vector>& fitted) {
  const Maximiser maximiser = searched(surface, space, margin, fitted);
  Relief result{{}, maximiser.visited()};
  std::vector<Estimate>& summits = result.summits;
  for (const Estimate& top : high_tops(space, maximiser, margin)) {
    const auto is_above = [&](const Estimate& summit) {
      return leads_up_to(surface, space, top, summit);
    };
    if (std::any_of(summits.begin(), summits.end(), is_above)) continue;
    // Every drop counts from the highest, so that alone needs full precision.
    const bool is_fitted = fitted && top.values == *fitted;
    summits.push_back(summits.empty() && !is_fitted
                          ? surface.summit(space, top)
                          : higher(top, surface.climb(space, top, {1e-4})));
  }
  std::stable_sort(summits.begin(), summits.end(), is_higher);
  result.visited.insert(result.visited.end(), maximiser.tops().begin(),
                        maximiser.tops().end());
  return result;
}

Estimate after_hops(Surface& surface, const Space& space, const Estimate& top,
                    Index hops) {
  // The settings are near their best already, so a polish has little to add.
  constexpr double kLittleSlack = 1.5;
  Maximiser maximiser(surface, space, 0, kLittleSlack);
  maximiser.keep(top);
  if (size_of(restarts_of(space)) <= hops) maximiser.restart(std::nullopt);
  for (Index hop = 0; hop < hops; ++hop) maximiser.hop();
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
