#include "learners/maxent_learner.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "learners/maxent_predict.h"
#include "learners/relearner.h"

namespace funclearn {
namespace {

class MaxEntLearner : public Learner {
 public:
  MaxEntLearner(ArEstimator estimator, Indices windows, Index slot)
      : estimator_(estimator), windows_(std::move(windows)), slot_(slot) {}

  BeliefPtr learn(const Vector& setting, const Curve& seen) const override {
    return belief_from(distinct_points(seen), windows_for(setting));
  }

  // The window grows with the points, until it is the person's own.
  FollowerPtr follow(const Vector& setting,
                     const Vector& places) const override {
    const auto afresh = [this, setting](const Curve& seen) {
      const Points points = distinct_points(seen);
      Indices windows = windows_for(setting);
      for (Index& window : windows) {
        window = std::min(
            window, longest_window(points.x.size(), estimator_.intercept));
      }
      windows.erase(std::unique(windows.begin(), windows.end()), windows.end());
      return belief_from(points, std::move(windows));
    };
    return relearner({afresh, points_for(1), true}, places);
  }

  Index fewest_points() const override {
    return points_for(windows_.empty() ? 1 : windows_.back());
  }

 private:
  Index points_for(Index window) const {
    return 2 * window + (estimator_.intercept ? 2 : 1);
  }

  Indices windows_for(const Vector& setting) const {
    return slot_ < 0 ? windows_ : Indices{static_cast<Index>(setting[slot_])};
  }

  BeliefPtr belief_from(const Points& points, Indices windows) const {
    if ((windows.empty() ? 1 : windows.back()) >
        longest_window(points.x.size(), estimator_.intercept)) {
      throw Error("A `window` is too long for a prompt.");
    }
    GriddedSeries series(points.x, points.y, estimator_.intercept);
    if (windows.empty()) {
      windows = default_windows(series, estimator_.intercept);
    }
    Index best = 0;
    if (windows.size() > 1) {
      window_chances(series, windows, estimator_).maxCoeff(&best);
    }
    MaxEntFit fit = fit_maxent(series, windows[best], estimator_);
    return std::make_shared<MaxEntBelief>(std::move(series), std::move(fit));
  }

  ArEstimator estimator_;
  Indices windows_;
  Index slot_;
};

}  // namespace

Index longest_window(Index points, bool intercept) {
  return (points - (intercept ? 2 : 1)) / 2;
}

Points distinct_points(const Curve& seen) {
  const Index n = seen.x.size();
  if (n == 0 ||
      (seen.x.tail(n - 1).array() > seen.x.head(n - 1).array()).all()) {
    return {seen.x, seen.y};
  }
  std::map<double, std::vector<double>> heights;
  for (Index i = 0; i < n; ++i) heights[seen.x[i]].push_back(seen.y[i]);
  Points result{Vector(heights.size()), Vector(heights.size())};
  Index i = 0;
  for (const auto& [x, y] : heights) {
    result.x[i] = x;
    result.y[i++] = Eigen::Map<const Vector>(y.data(), size_of(y)).mean();
  }
  return result;
}

// Uneven points pin down fewer weights than even ones, and AIC does not notice.
Indices default_windows(const GriddedSeries& series, bool intercept) {
  const Index n = series.y.size();
  Index longest = std::min<Index>(longest_window(n, intercept), 200);
  if (series.unknown_count() > 0) {
    longest = std::min(longest, static_cast<Index>(10 * std::log10(n)));
  }
  if (!series.grid.exact) {
    longest = std::min(longest, std::max<Index>(n / 10, 1));
  }
  Indices windows(longest);
  std::iota(windows.begin(), windows.end(), 1);
  return windows;
}

LearnerPtr maxent_learner(ArEstimator estimator, Indices windows, Index slot) {
  return std::make_shared<MaxEntLearner>(estimator, std::move(windows), slot);
}

}  // namespace funclearn
