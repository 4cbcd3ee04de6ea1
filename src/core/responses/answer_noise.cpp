#include "responses/answer_noise.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "responses/softmax.h"

namespace funclearn {
namespace {

// The share of wild answers that land on each end of a scale.
constexpr double kWildAtEnd = 0.01;

// The log of the chance that a standard normal number exceeds z.
double log_tail(double z) {
  constexpr double kUnderflow = 35;
  if (z < kUnderflow) return std::log(std::erfc(z / std::sqrt(2.0)) / 2);
  const double inverse = 1 / square(z);
  return -(square(z) + kLogTwoPi) / 2 - std::log(z) +
         std::log1p(inverse * (3 * inverse - 1));
}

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

AnswerNoise::Part AnswerNoise::part(double weight, double stretch,
                                    const Array& residuals,
                                    const Array& log_sds,
                                    const Array& sides) const {
  Part result{weight, {}, residuals / (square(stretch) * variances_), {}};
  result.by_log_sd = residuals * result.by_mean - 1;
  result.likelihoods =
      -(result.by_log_sd + 1 + kLogTwoPi) / 2 - log_sds - std::log(stretch);
  for (Index i = 0; i < sides.size(); ++i) {
    if (sides[i] == 0) continue;
    const double sd = stretch * std::sqrt(variances_[i]);
    const double z = sides[i] * residuals[i] / sd;
    result.likelihoods[i] = log_tail(z);
    const double hazard =
        z > 1e3
            ? z
            : std::exp(-(square(z) + kLogTwoPi) / 2 - result.likelihoods[i]);
    result.by_mean[i] = hazard * sides[i] / sd;
    result.by_log_sd[i] = hazard * z;
  }
  return result;
}

AnswerNoise::AnswerNoise(const Array& residuals, Array variances,
                         const Array& sides, const Array& log_wilds,
                         const Vector& parameters)
    : lapse_(parameters[kAnswerLapse]),
      slip_(parameters[kAnswerSlip]),
      variances_(std::move(variances)) {
  const Array log_sds = variances_.log() / 2;
  usual_ = part((1 - lapse_) * (1 - slip_), 1, residuals, log_sds, sides);
  slipped_ =
      part((1 - lapse_) * slip_, kSlipStretch, residuals, log_sds, sides);
  largest_.setConstant(residuals.size(), -kInfinity);
  if (usual_.weight > 0) largest_ = usual_.likelihoods;
  if (slipped_.weight > 0) largest_ = largest_.max(slipped_.likelihoods);
  if (lapse_ > 0) largest_ = largest_.max(log_wilds);
  const auto relative = [this](const Array& logs) -> Array {
    constexpr double kFarthest = 600;
    return (logs - largest_).max(-kFarthest).min(kFarthest / 2).exp();
  };
  usual_.likelihoods = relative(usual_.likelihoods);
  slipped_.likelihoods = relative(slipped_.likelihoods);
  wild_ = relative(log_wilds);
  mixed_ = usual_.weight * usual_.likelihoods +
           slipped_.weight * slipped_.likelihoods + lapse_ * wild_;
}

double AnswerNoise::total() const {
  return largest_.sum() + sum_of_logs(mixed_);
}

Array AnswerNoise::by_mean() const {
  return (usual_.weight * usual_.likelihoods * usual_.by_mean +
          slipped_.weight * slipped_.likelihoods * slipped_.by_mean) /
         mixed_;
}

Array AnswerNoise::by_variance() const {
  return (usual_.weight * usual_.likelihoods * usual_.by_log_sd +
          slipped_.weight * slipped_.likelihoods * slipped_.by_log_sd) /
         (2 * variances_ * mixed_);
}

Array AnswerNoise::by_lapse() const {
  const auto tame =
      (1 - slip_) * usual_.likelihoods + slip_ * slipped_.likelihoods;
  return (wild_ - tame) / mixed_;
}

Array AnswerNoise::by_slip() const {
  return (1 - lapse_) * (slipped_.likelihoods - usual_.likelihoods) / mixed_;
}

}  // namespace funclearn
