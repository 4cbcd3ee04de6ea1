#include "responses/drawings.h"

#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "memo.h"
#include "responses/rough_drawings.h"

namespace funclearn {
namespace {

// With a = C^-1 residuals, the derivative in any parameter is w a' times that
// of the mean, plus the sum of (w a a' - C^-1) / 2 times that of C. The weight
// w is below 1 for a careless drawing.
double log_density(const Believed& drawing, const Smoother& smoother,
                   const Vector& parameters, Vector* gradient) {
  const Bins& bins = *drawing.bins;
  const Hand hand(parameters, bins.picture);
  const double share = parameters[kShare];
  const Vector centred = drawing.moments->mean.array() - bins.picture.level;
  const Vector smoothed = smoother.apply(centred);
  const Vector residuals = bins.means - hand.damped(smoothed);

  Array slopes;
  const Array wander =
      hand.wander(bins.centres, gradient != nullptr ? &slopes : nullptr);
  Matrix covariance = bins.centres.expand(wander);
  covariance.diagonal() += hand.tremor_variance * bins.tremor_shares;
  Matrix half;
  Matrix sampled;
  if (share > 0) {
    half = smoother.apply(drawing.moments->covariance);
    sampled = smoother.apply(half.transpose());
    covariance += square(share * hand.gain) * sampled;
  }
  const std::optional<Cholesky> factor =
      Cholesky::attempt(std::move(covariance), 0);
  if (!factor) return -kInfinity;
  const Stretched stretched(factor->whiten(residuals).squaredNorm(),
                            residuals.size(), parameters[kUnevenness]);
  const double value = stretched.log_density - factor->log_sd_sum();
  if (!std::isfinite(value)) return -kInfinity;
  if (gradient == nullptr) return value;

  (*gradient)[kUnevenness] += stretched.by_unevenness;
  const Vector solved = factor->solve(residuals);
  const Vector by_mean = stretched.care * solved;
  const Matrix weights =
      (by_mean.lazyProduct(solved.transpose()) - factor->inverse()) / 2;
  const Array by_distance = bins.centres.collapse(weights);
  const double by_log_sd = 2 * (by_distance * wander).sum();
  const double by_log_length = (by_distance * slopes).sum();
  const double by_log_tremor =
      2 * hand.tremor_variance * weights.diagonal().dot(bins.tremor_shares);
  (*gradient)[kErrorSd] += by_log_sd / parameters[kErrorSd];
  (*gradient)[kErrorLength] += by_log_length / parameters[kErrorLength];
  (*gradient)[kTremorSd] += by_log_tremor / parameters[kTremorSd];
  (*gradient)[kErrorScaling] +=
      (by_log_sd + by_log_tremor) * std::log(bins.picture.height) +
      by_log_length * std::log(bins.picture.width);

  const double by_sampled = share > 0 ? weights.cwiseProduct(sampled).sum() : 0;
  (*gradient)[kShare] += 2 * share * square(hand.gain) * by_sampled;
  (*gradient)[kDamping] -=
      by_mean.dot(smoothed) + 2 * square(share) * hand.gain * by_sampled;
  if (parameters[kHandSmoothing] == 0) return value;
  double by_log_smoothing =
      hand.gain * by_mean.dot(smoother.slopes() * centred);
  if (share > 0) {
    by_log_smoothing += 2 * square(share * hand.gain) *
                        (weights * smoother.slopes()).cwiseProduct(half).sum();
  }
  (*gradient)[kHandSmoothing] += by_log_smoothing / parameters[kHandSmoothing];
  return value;
}

class DrawingState : public State {
 public:
  explicit DrawingState(std::vector<Believed> drawings)
      : drawings_(std::move(drawings)) {}

  Vector pointwise(const Vector& parameters) const override {
    return log_densities(parameters, nullptr);
  }

  double total(const Vector& parameters, Vector* gradient) const override {
    if (gradient != nullptr) gradient->setZero();
    return log_densities(parameters, gradient).sum();
  }

  PerLane rough_totals(const Batch& parameters) const override {
    return rough_log_density(drawings_, parameters);
  }

  double rmse() const override {
    double squares = 0;
    Index count = 0;
    for (const Believed& drawing : drawings_) {
      squares += (drawing.bins->means - drawing.moments->mean).squaredNorm();
      count += drawing.bins->means.size();
    }
    return std::sqrt(squares / static_cast<double>(count));
  }

  Index footprint() const override {
    Index count = 0;
    for (const Believed& drawing : drawings_) {
      count += drawing.moments->footprint() / drawing.moments.use_count() + 20;
    }
    return count;
  }

 private:
  Vector log_densities(const Vector& parameters, Vector* gradient) const {
    Vector result(drawings_.size());
    Smoother smoother;
    for (Index i = 0; i < result.size(); ++i) {
      const Bins& bins = *drawings_[i].bins;
      if (i == 0 || !bins.lie_like(*drawings_[i - 1].bins)) {
        smoother = Smoother(bins.centres.rows().col(0),
                            parameters[kHandSmoothing] * bins.picture.span,
                            gradient != nullptr);
      }
      result[i] = log_density(drawings_[i], smoother, parameters, gradient);
    }
    return result;
  }

  std::vector<Believed> drawings_;
};

// For each drawing, the first that has the same prompt, x and bins.
Indices first_alike(const std::vector<Drawing>& drawings) {
  std::map<std::tuple<Index, std::vector<double>, Starts>, Index> firsts;
  Indices result;
  for (const Drawing& drawing : drawings) {
    const Vector& x = drawing.points.x;
    const std::vector<double> places(x.data(), x.data() + x.size());
    result.push_back(firsts
                         .try_emplace({drawing.prompt, places, drawing.bins},
                                      size_of(result))
                         .first->second);
  }
  return result;
}

class DrawingLikelihood : public Likelihood {
 public:
  DrawingLikelihood(std::vector<Prompt> prompts, std::vector<Drawing> drawings)
      : prompts_(std::move(prompts)),
        drawings_(std::move(drawings)),
        bins_(drawings_.begin(), drawings_.end()),
        alike_(first_alike(drawings_)),
        copies_(drawings_.size()) {
    for (const Index first : alike_) ++copies_[first];
  }

  Index response_count() const override { return size_of(drawings_); }
  Index parameter_count() const override { return kDrawingParameterCount; }
  bool has_rough_totals() const override { return true; }

  StatePtr state(const Vector& setting,
                 const Indices& responses) const override {
    interrupt();
    std::vector<Believed> drawings;
    drawings.reserve(responses.size());
    for (const Index response : responses) {
      const Index first = alike_[response];
      const auto make = [&] { return believed(drawings_[first], setting); };
      const auto own =
          copies_[first] > 1 ? shared_.get(first, setting, make) : make();
      drawings.push_back({&bins_[response], own});
    }
    return std::make_shared<DrawingState>(std::move(drawings));
  }

 private:
  std::shared_ptr<const BinMoments> believed(const Drawing& drawing,
                                             const Vector& setting) const {
    const Prompt& prompt = prompts_[drawing.prompt];
    const BeliefPtr belief = beliefs_.get(drawing.prompt, setting, [&] {
      return prompt.learner->learn(setting, prompt.points);
    });
    // What is drawn is the curve, so observation noise plays no part.
    Moments moments = belief->run_means(drawing.points.x, drawing.bins);
    moments.covariance.diagonal().array() += moments.jitter;
    return std::make_shared<BinMoments>(std::move(moments));
  }

  std::vector<Prompt> prompts_;
  std::vector<Drawing> drawings_;
  std::vector<Bins> bins_;
  Indices alike_;
  Indices copies_;
  // Many people see the same prompt, and many draw over all of the same place.
  mutable Memo<Belief> beliefs_;
  mutable Memo<BinMoments> shared_;
};

}  // namespace

LikelihoodPtr drawing_likelihood(std::vector<Prompt> prompts,
                                 std::vector<Drawing> drawings) {
  return std::make_shared<DrawingLikelihood>(std::move(prompts),
                                             std::move(drawings));
}

}  // namespace funclearn
