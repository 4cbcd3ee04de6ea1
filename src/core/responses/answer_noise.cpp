#include "responses/answer_noise.h"

#include <algorithm>
#include <cmath>

namespace funclearn {
namespace {

// The share of wild answers that land on each end of a scale.
constexpr double kWildAtEnd = 0.01;

double wild_share_at(double end) { return std::isfinite(end) ? kWildAtEnd : 0; }

}  // namespace

double log_wild(double answer, double width, Scale scale) {
  if (scale.side(answer) != 0) return std::log(kWildAtEnd);
  const double at_ends =
      wild_share_at(scale.lower) + wild_share_at(scale.upper);
  return std::log((1 - at_ends) / width);
}

double draw_answer(Expected<double> expected, const Vector& parameters,
                   Scale scale, Scale wild, const Random& random) {
  if (random.uniform() < parameters[kAnswerLapse]) {
    const double where = random.uniform();
    if (where < wild_share_at(scale.lower)) return scale.lower;
    if (1 - where < wild_share_at(scale.upper)) return scale.upper;
    return wild.lower + (wild.upper - wild.lower) * random.uniform();
  }
  double sd = std::sqrt(expected.variance);
  if (random.uniform() < parameters[kAnswerSlip]) sd *= kSlipStretch;
  return std::clamp(expected.mean + sd * random.normal(), scale.lower,
                    scale.upper);
}

}  // namespace funclearn
