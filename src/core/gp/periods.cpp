#include "gp/periods.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace funclearn {
namespace {

std::vector<double> multiples_of(double period, const DataScales& scales) {
  std::vector<double> multiples;
  for (const double times : {2, 3, 4}) {
    if (times * period < scales.span) multiples.push_back(times * period);
  }
  return multiples;
}

std::vector<double> fractions_of(double period, const DataScales& scales) {
  std::vector<double> fractions;
  for (const double parts : {2, 3, 4, 5}) {
    if (period / parts >= 2 * scales.step) fractions.push_back(period / parts);
  }
  return fractions;
}

// From one cycle across the points to half a cycle a point, in tenths.
void add_every_period(const DataScales& scales, Index points,
                      std::vector<double>& periods) {
  for (Index tenths = 10; tenths <= 5 * points; ++tenths) {
    periods.push_back(10 * scales.span / static_cast<double>(tenths));
  }
}

// On even points, a period of 2.5 steps pairs the same points as one of 5. It
// is an alias, which claims to know the curve between them. This is the least
// multiple that is a whole number of steps, if the period itself is not.
std::optional<double> whole_multiple(double period, const DataScales& scales) {
  for (int times = 1; times <= 8; ++times) {
    const double multiple = times * period;
    const double steps = multiple / scales.step;
    const double drift =
        std::abs(steps - std::round(steps)) * scales.span / multiple;
    if (drift >= 0.1 || multiple > scales.span / 2) continue;
    if (times == 1) break;
    return std::round(steps) * scales.step;
  }
  return std::nullopt;
}

}  // namespace

GpEstimate with_best_period(GpEstimate best, Index period,
                            const GpClimber& climber,
                            const EstimationPrompt& prompt, Periods tried) {
  const bool thorough = tried == Periods::kAll;
  constexpr Index kMostPointsToScan = 150;
  const DataScales& scales = prompt.scales();
  const Index points = prompt.points().size();
  const auto climb_from = [&](const std::vector<double>& periods, Index climbs,
                              double floor) {
    if (periods.empty()) return GpEstimate{best.values};
    // A climb may creep for long before it rises, so a thorough one never gives
    // up.
    const ClimbGoal goal{kRoughTolerance, thorough ? -kInfinity : floor};
    Vector start = best.values;
    // With next to no noise, a period that is slightly off would look hopeless.
    double& noise_sd = start[start.size() - 1];
    noise_sd = std::max(noise_sd, 0.1 * scales.sd);
    StartingPoints starts{start.replicate(1, size_of(periods)),
                          first_indices(size_of(periods))};
    for (Index j = 0; j < size_of(periods); ++j) {
      starts.values(period, j) = periods[j];
    }
    return climber.climb_best(starts, climbs, goal);
  };
  // What a plainer period may lose and still be preferred.
  const double allowance = std::log(static_cast<double>(points));

  std::vector<double> rivals = multiples_of(best.values[period], scales);
  if (thorough && points <= kMostPointsToScan) {
    add_every_period(scales, points, rivals);
  }
  const GpEstimate rival =
      climb_from(rivals, thorough ? 6 : 1, best.log_likelihood);
  if (rival.log_likelihood > best.log_likelihood + 1e-6) best = rival;

  // A multiple of the true period fits as well, and may fit a little better by
  // chance.
  const GpEstimate shorter =
      climb_from(fractions_of(best.values[period], scales), thorough ? 2 : 1,
                 best.log_likelihood - allowance);
  if (std::isfinite(shorter.log_likelihood)) {
    const bool is_shorter = shorter.values[period] < 0.75 * best.values[period];
    const double needed = best.log_likelihood - (is_shorter ? allowance : 0);
    if (shorter.log_likelihood > needed) best = shorter;
  }

  if (const auto whole = whole_multiple(best.values[period], scales)) {
    const GpEstimate fundamental =
        climb_from({*whole}, 1, best.log_likelihood - allowance);
    if (fundamental.log_likelihood > best.log_likelihood - allowance) {
      best = fundamental;
    }
  }
  return best;
}

}  // namespace funclearn
