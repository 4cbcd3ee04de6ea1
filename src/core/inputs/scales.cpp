#include "inputs/scales.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "inputs/distance.h"

namespace funclearn {
namespace {

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + size_of(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  if (values.size() % 2 == 1) return *middle;
  return (*std::max_element(values.begin(), middle) + *middle) / 2;
}

// From each point to the next different one on its curve.
std::vector<double> steps_along(const InputsView& x, const Starts& curves) {
  std::vector<double> steps;
  for (Index curve = 0; curve + 1 < size_of(curves); ++curve) {
    for (Index i = curves[curve] + 1; i < curves[curve + 1]; ++i) {
      const double step = distance_between(x, i - 1, i);
      if (step > 0) steps.push_back(step);
    }
  }
  return steps;
}

Vector without_missing(Vector values) {
  double* const first = values.data();
  const auto is_missing = [](double value) { return std::isnan(value); };
  return values.head(std::remove_if(first, first + values.size(), is_missing) -
                     first);
}

}  // namespace

double usable_sd(const VectorView& heights) {
  if (heights.size() == 0) return 1;
  // The mean of equal heights may differ from them by a rounding error.
  if (heights.minCoeff() == heights.maxCoeff()) {
    return heights[0] != 0 ? std::abs(heights[0]) : 1;
  }
  const Vector deviations = heights.array() - heights.mean();
  return deviations.stableNorm() /
         std::sqrt(static_cast<double>(heights.size() - 1));
}

DataScales scales_of(const Points& points, const Starts& curves,
                     std::optional<double> prior_mean) {
  DataScales scales{};
  scales.centre = (points.x.minCoeff() + points.x.maxCoeff()) / 2;
  const double span = span_of(points.x);
  scales.span = span > 0 ? span : 1;
  const std::vector<double> steps = steps_along(points.x, curves);
  scales.step = steps.empty() ? scales.span : median_of(steps);

  const Vector heights = without_missing(points.y);
  scales.level = heights.size() > 0 ? heights.mean() : prior_mean.value_or(0);
  scales.sd = usable_sd(heights);
  scales.measure_variance_from(prior_mean.value_or(scales.level));
  return scales;
}

}  // namespace funclearn
