#include "estimation/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

constexpr double kRough = 0.02;
// A rough climb may end this far below its summit.
constexpr double kSlack = 3;
// No other candidate will save a hill that is this much lower.
constexpr double kFarBehind = 30;

bool is_higher(const Estimate& a, const Estimate& b) {
  return a.log_likelihood > b.log_likelihood;
}

const Estimate& highest(const std::vector<Estimate>& estimates) {
  return *std::min_element(estimates.begin(), estimates.end(), is_higher);
}

Vector with_value(Vector values, Index axis, double value) {
  values[axis] = value;
  return values;
}

Vector with_setting(Vector values, const Vector& setting) {
  values.head(setting.size()) = setting;
  return values;
}

Vector first_values(const Space& space) {
  Vector values(space.size());
  for (Index k = 0; k < space.size(); ++k) {
    values[k] = space.axes[k].values[space.axes[k].first];
  }
  return values;
}

// Moves each parameter but `kept` to whichever of its starts is best.
Estimate best_start(Surface& surface, const Space& space, const Vector& values,
                    Index kept) {
  Estimate best = surface.at(space, values);
  for (Index k = space.setting_size; k < space.size(); ++k) {
    const Axis& axis = space.axes[k];
    if (k == kept || !axis.continuous || axis.values.size() < 2) continue;
    for (Index i = 0; i < axis.values.size(); ++i) {
      best = higher(
          best, surface.at(space, with_value(best.values, k, axis.values[i])));
    }
  }
  return best;
}

bool are_close(const Space& space, const Estimate& a, const Estimate& b) {
  for (Index k = 0; k < space.size(); ++k) {
    const Axis& axis = space.axes[k];
    const bool close = axis.continuous
                           ? std::abs(axis.position(a.values[k]) -
                                      axis.position(b.values[k])) < 0.5
                           : a.values[k] == b.values[k];
    if (!close) return false;
  }
  return true;
}

// Highest first, with one estimate for each hill.
std::vector<Estimate> distinct(const Space& space,
                               std::vector<Estimate> estimates) {
  std::stable_sort(estimates.begin(), estimates.end(), is_higher);
  std::vector<Estimate> kept;
  for (const Estimate& estimate : estimates) {
    const auto same = [&](const Estimate& other) {
      return are_close(space, estimate, other);
    };
    if (std::none_of(kept.begin(), kept.end(), same)) kept.push_back(estimate);
  }
  return kept;
}

// Rough summits at one setting: from the given values, and from each hill's
// start.
std::vector<Estimate> climb_hills(Surface& surface, const Space& space,
                                  const Vector& values) {
  std::vector<Estimate> found{surface.climb(
      space, best_start(surface, space, values, -1).values, kRough)};
  for (Index k = space.setting_size; k < space.size(); ++k) {
    const Axis& axis = space.axes[k];
    if (!axis.hills) continue;
    for (Index i = 0; i < axis.values.size(); ++i) {
      const Estimate start = best_start(
          surface, space, with_value(found[0].values, k, axis.values[i]), k);
      if (!are_close(space, start, found[0])) {
        found.push_back(surface.climb(space, start.values, kRough));
      }
    }
    if (axis.most == kInfinity) {
      const Space held = space.holding(k, kInfinity);
      const Estimate start = best_start(
          surface, held, with_value(found[0].values, k, kInfinity), k);
      found.push_back(surface.climb(held, start.values, kRough));
    }
  }
  return distinct(space, found);
}

// Adds rough summits for the other candidates of each discrete parameter. It
// walks outwards from the one held, for as long as that may pay.
std::vector<Estimate> with_other_candidates(Surface& surface,
                                            const Space& space,
                                            std::vector<Estimate> found,
                                            double margin) {
  for (Index k = space.setting_size; k < space.size(); ++k) {
    const Vector& candidates = space.axes[k].values;
    if (space.axes[k].continuous || candidates.size() == 1) continue;
    const double floor = highest(found).log_likelihood - margin - kFarBehind;
    const double first_held = highest(found).values[k];
    for (const Estimate& origin : distinct(space, found)) {
      if (origin.log_likelihood < floor) break;
      const Index held = (candidates.array() < origin.values[k]).count();
      for (const Index way : {-1, 1}) {
        Estimate last = origin;
        for (Index i = held + way; i >= 0 && i < candidates.size(); i += way) {
          found.push_back(surface.climb(
              space, with_value(last.values, k, candidates[i]), kRough));
          if (found.back().log_likelihood <
              last.log_likelihood - margin - kSlack) {
            break;
          }
          last = found.back();
        }
      }
    }
    // The walk may have strayed onto a better hill, which the candidates behind
    // it have not tried.
    const Estimate best = highest(found);
    if (best.values[k] != first_held) {
      found.push_back(
          surface.climb(space, with_value(best.values, k, first_held), kRough));
    }
  }
  return distinct(space, found);
}

// The best response parameters at each setting of the grid.
class GridSearch {
 public:
  GridSearch(Surface& surface, const Space& space, double margin)
      : surface_(surface),
        space_(space),
        margin_(margin),
        settings_(space.settings()),
        cells_(settings_.size()),
        climbed_(settings_.size()),
        explored_(settings_.size()) {
    const Vector start = first_values(space);
    if (surface.solve(space, with_setting(start, settings_[0]))) {
      for (Index g = 0; g < size_of(cells_); ++g) {
        cells_[g] = surface.summit(space, with_setting(start, settings_[g]));
      }
      for (const Index g : peaks()) summits_.push_back(cells_[g]);
      return;
    }
    probe(start);
    if (cells_.size() > 1) {
      for (const Estimate& hill :
           climb_hills(surface, space, highest(cells_).values)) {
        probe(hill.values);
      }
    }
    while (explore_peaks()) {
    }
    if (space.has_continuous_setting() && space.has_discrete_parameter()) {
      explore_slopes();
    }
  }

  const std::vector<Estimate>& cells() const { return cells_; }
  const std::vector<Estimate>& summits() const { return summits_; }

  // Tries one set of response parameters at every setting.
  void probe(const Vector& values) {
    for (Index g = 0; g < size_of(cells_); ++g) {
      const Estimate there =
          surface_.at(space_, with_setting(values, settings_[g]));
      if (cells_[g].values.size() > 0 && !is_higher(there, cells_[g])) continue;
      if (there.log_likelihood > cells_[g].log_likelihood + 1) {
        climbed_[g] = false;
      }
      cells_[g] = there;
    }
  }

 private:
  // Climbs the most promising settings, until the next is too far behind to
  // gain as the last did.
  void climb_promising() {
    double reach = 0;
    for (;;) {
      Index next = -1;
      for (Index g = 0; g < size_of(cells_); ++g) {
        if (!climbed_[g] && (next < 0 || is_higher(cells_[g], cells_[next]))) {
          next = g;
        }
      }
      const double top = highest(cells_).log_likelihood;
      if (next < 0 ||
          cells_[next].log_likelihood + reach < top - margin_ - 2 * kSlack) {
        return;
      }
      const double before = cells_[next].log_likelihood;
      cells_[next] = higher(
          cells_[next], surface_.climb(space_, cells_[next].values, kRough));
      if (cells_[next].log_likelihood > top + kSlack) {
        probe(Vector(cells_[next].values));
      } else {
        reach = std::max(reach, 2 * (cells_[next].log_likelihood - before));
      }
      climbed_[next] = true;
    }
  }

  // Searches the peaks in full. True if that found a hill which might change
  // the order of the settings.
  bool explore_peaks() {
    if (cells_.size() > 1) climb_promising();
    const Indices found = peaks();
    return std::any_of(found.begin(), found.end(), [&](Index g) {
      if (explored_[g]) return false;
      const Estimate best = explore(g);
      if (best.log_likelihood <= cells_[g].log_likelihood + 0.5) return false;
      probe(best.values);
      climbed_[g] = true;
      return true;
    });
  }

  // A candidate can stand in for a setting, as a smoothing hand does for a long
  // length scale. So a slope under one candidate may be a peak under another.
  void explore_slopes() {
    constexpr Index kMostExplored = 6;
    Indices order = first_indices(size_of(cells_));
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) {
      return is_higher(cells_[a], cells_[b]);
    });
    order.resize(std::min(size_of(order), kMostExplored));
    for (const Index g : order) {
      if (!explored_[g]) cells_[g] = higher(cells_[g], explore(g));
    }
  }

  // Finds the summits at one setting, and returns the highest.
  Estimate explore(Index g) {
    explored_[g] = true;
    const std::vector<Estimate> found = with_other_candidates(
        surface_, space_, climb_hills(surface_, space_, cells_[g].values),
        margin_);
    summits_.insert(summits_.end(), found.begin(), found.end());
    summits_.push_back(cells_[g]);
    return found[0];
  }

  // The settings near the best in height that no neighbour along a continuous
  // axis beats, highest first. A grid point may lie far below its summit.
  Indices peaks() const {
    const bool refined = space_.has_continuous_setting();
    const double floor =
        highest(cells_).log_likelihood - margin_ - (refined ? 10 : kSlack);
    Indices found;
    for (Index g = 0; g < size_of(cells_); ++g) {
      if (cells_[g].log_likelihood >= floor && is_peak(g)) found.push_back(g);
    }
    std::stable_sort(found.begin(), found.end(), [&](Index a, Index b) {
      return is_higher(cells_[a], cells_[b]);
    });
    if (margin_ == 0 && found.size() > 3) found.resize(3);
    return found;
  }

  // Of a level stretch, only the first point counts.
  bool is_peak(Index g) const {
    for (Index k = 0, stride = 1; k < space_.setting_size;
         stride *= space_.axes[k++].values.size()) {
      const Axis& axis = space_.axes[k];
      if (!axis.continuous) continue;
      const Index place = g / stride % axis.values.size();
      if (place > 0 && !is_higher(cells_[g], cells_[g - stride])) return false;
      if (place + 1 < axis.values.size() &&
          is_higher(cells_[g + stride], cells_[g])) {
        return false;
      }
    }
    return true;
  }

  Surface& surface_;
  const Space& space_;
  double margin_;
  std::vector<Vector> settings_;
  std::vector<Estimate> cells_;
  std::vector<bool> climbed_;
  std::vector<bool> explored_;
  std::vector<Estimate> summits_;
};

// A flexible response can stand in for a learner whose setting is a little off,
// and so hide a summit that lies between the grid's points. This climbs the
// setting while the response is held plain.
std::optional<Estimate> plain_summit(Surface& surface, const Space& space,
                                     Vector values) {
  Space held = space;
  bool declared = false;
  for (Index k = space.setting_size; k < space.size(); ++k) {
    const Axis& axis = space.axes[k];
    declared |= axis.plainest.has_value();
    values[k] = axis.plainest.value_or(axis.values[axis.first]);
    held = held.holding(k, values[k]);
  }
  if (!declared) return std::nullopt;
  Estimate best{values};
  for (const Vector& setting : space.settings()) {
    best = higher(best, surface.at(held, with_setting(values, setting)));
  }
  return surface.joint_summit(space,
                              surface.joint_summit(held, best.values).values);
}

// The hills and candidates that were best at a grid point may not be once the
// setting has moved. So they are sought afresh, as if it had been held there.
Estimate explored_again(Surface& surface, const Space& space, Estimate best) {
  for (;;) {
    const Vector fresh =
        with_setting(first_values(space), best.values.head(space.setting_size));
    std::vector<Estimate> hills = climb_hills(surface, space, fresh);
    hills.push_back(best);
    const Estimate found = with_other_candidates(surface, space, hills, 0)[0];
    if (!(found.log_likelihood > best.log_likelihood + 0.01)) return best;
    best = higher(found, surface.joint_summit(space, found.values));
  }
}

void settle_ties(const Space& space, const std::vector<Estimate>& rivals,
                 Survey& result) {
  const Estimate top = result.best;
  const Index size = space.setting_size;
  for (const Estimate& rival : rivals) {
    if (rival.log_likelihood < top.log_likelihood - kTie) continue;
    bool apart = false;
    for (Index k = 0; k < size; ++k) {
      const Axis& axis = space.axes[k];
      apart |= axis.continuous ? std::abs(axis.position(rival.values[k]) -
                                          axis.position(top.values[k])) >
                                     0.002 * axis.position(kInfinity)
                               : rival.values[k] != top.values[k];
    }
    if (!apart) continue;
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
  GridSearch grid(surface, space, margin);
  Survey result{highest(grid.cells()), true, {}};
  if (result.best.log_likelihood == -kInfinity) return result;

  const bool refined = space.has_continuous_setting();
  std::vector<Estimate> summits = distinct(space, grid.summits());
  std::vector<Vector> refined_settings;
  const double floor = summits[0].log_likelihood - margin - kSlack;
  for (Estimate& summit : summits) {
    // Each peak of the grid gets one climb, however low it starts.
    const Vector setting = summit.values.head(space.setting_size);
    const bool first =
        std::find(refined_settings.begin(), refined_settings.end(), setting) ==
        refined_settings.end();
    if (summit.log_likelihood < floor && !(refined && first)) continue;
    refined_settings.push_back(setting);
    const Estimate reached = surface.joint_summit(space, summit.values);
    if (reached.log_likelihood > summit.log_likelihood - kTie) summit = reached;
  }
  if (refined && space.has_discrete_parameter()) {
    const Estimate first = highest(summits);
    const Estimate plain =
        plain_summit(surface, space, first.values).value_or(first);
    summits.push_back(explored_again(surface, space, first));
    if (!are_close(space, plain, first) &&
        plain.log_likelihood > first.log_likelihood - kFarBehind) {
      summits.push_back(explored_again(surface, space, plain));
    }
  }
  result.summits = distinct(space, summits);
  result.best = result.summits[0];
  const auto too_low = [&](const Estimate& summit) {
    return summit.log_likelihood < result.best.log_likelihood - margin - kTie;
  };
  result.summits.erase(
      std::find_if(result.summits.begin(), result.summits.end(), too_low),
      result.summits.end());

  std::vector<Estimate> rivals = result.summits;
  for (const Estimate& cell : grid.cells()) {
    if (cell.log_likelihood < floor) continue;
    const Estimate level = surface.at(
        space,
        with_setting(result.best.values, cell.values.head(space.setting_size)));
    rivals.push_back(level.log_likelihood >= cell.log_likelihood - kTie ? level
                                                                        : cell);
  }
  settle_ties(space, rivals, result);
  return result;
}

std::vector<Survey> maximise(const Likelihood& likelihood, const Space& space,
                             const std::vector<Indices>& people,
                             const Progress& done) {
  std::vector<Survey> results;
  results.reserve(people.size());
  if (!space.has_continuous_setting()) {
    const std::vector<Vector> settings = space.settings();
    if (const auto solved =
            likelihood.solve(settings, people, space.parameter_bounds())) {
      for (const GridMaximum& each : *solved) {
        Vector values(space.size());
        values.tail(each.maximum.parameters.size()) = each.maximum.parameters;
        results.push_back({{with_setting(values, settings[each.setting]),
                            each.maximum.log_likelihood},
                           each.identified,
                           {}});
      }
      return results;
    }
  }
  for (const Indices& responses : people) {
    Surface surface(likelihood, responses);
    results.push_back(survey(surface, space, 0));
    done();
  }
  return results;
}

}  // namespace funclearn
