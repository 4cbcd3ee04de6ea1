#include "responses/drawings.h"

#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "memo.h"

namespace funclearn {
namespace {

enum DrawingParameter : Index {
  kShare,
  kHandSmoothing,
  kErrorSd,
  kErrorLength,
  kErrorSmoothness,
  kTremorSd,
  kErrorScaling,
  kParameterCount
};

// What the hand's error needs to know of a drawing's bins.
struct Bins {
  explicit Bins(const Drawing& drawing)
      : centres(average_rows(drawing.points.x, drawing.bins)),
        means(average_rows(drawing.points.y, drawing.bins)),
        tremor_shares(means.size()),
        span(drawing.span),
        log_height(std::log(drawing.height)),
        log_width(std::log(drawing.width)) {
    for (Index b = 0; b < means.size(); ++b) {
      tremor_shares[b] =
          1 / static_cast<double>(drawing.bins[b + 1] - drawing.bins[b]);
    }
  }

  KernelInputs centres;
  Vector means;
  Vector tremor_shares;  // of its variance, which averaging leaves
  double span;
  double log_height;
  double log_width;
};

struct Residuals {
  const Bins* bins;
  Vector values;
  Matrix believed;  // covariance
};

Residuals smoothed(const Residuals& drawing, double smoothing) {
  const Bins& bins = *drawing.bins;
  const Matrix smoother =
      hand_smoother(bins.centres.rows(), smoothing * bins.span);
  const Matrix half = smoother * drawing.believed;
  return {&bins, bins.means - smoother * (bins.means - drawing.values),
          half * smoother.transpose()};
}

// With a = C^-1 residuals, the derivative in any parameter is the sum of
// (a a' - C^-1) / 2 times the derivative of C.
double log_density(const Residuals& drawing, const Vector& parameters,
                   Vector* gradient) {
  const Bins& bins = *drawing.bins;
  const double growth =
      std::exp(2 * parameters[kErrorScaling] * bins.log_height);
  const double error_variance = growth * square(parameters[kErrorSd]);
  const double tremor_variance = growth * square(parameters[kTremorSd]);
  const double length = parameters[kErrorLength] *
                        std::exp(parameters[kErrorScaling] * bins.log_width);
  Array slopes;
  const Array correlations = simple_matern(
      parameters[kErrorSmoothness], bins.centres.distances() / length,
      gradient != nullptr ? &slopes : nullptr);
  Matrix covariance = bins.centres.expand(error_variance * correlations);
  covariance.diagonal() += tremor_variance * bins.tremor_shares;
  if (parameters[kShare] > 0) {
    covariance += square(parameters[kShare]) * drawing.believed;
  }
  const std::optional<Cholesky> factor =
      Cholesky::attempt(std::move(covariance), 0);
  const double value =
      factor ? factor->log_density(drawing.values) : -kInfinity;
  if (!std::isfinite(value)) return -kInfinity;
  if (gradient == nullptr) return value;

  const Vector solved = factor->solve(drawing.values);
  const Matrix weights =
      (solved.lazyProduct(solved.transpose()) - factor->inverse()) / 2;
  const Array by_distance = bins.centres.collapse(weights);
  const double by_log_sd =
      2 * error_variance * (by_distance * correlations).sum();
  const double by_log_length = error_variance * (by_distance * slopes).sum();
  const double by_log_tremor =
      2 * tremor_variance * weights.diagonal().dot(bins.tremor_shares);
  if (parameters[kShare] > 0) {
    (*gradient)[kShare] +=
        2 * parameters[kShare] * weights.cwiseProduct(drawing.believed).sum();
  }
  (*gradient)[kErrorSd] += by_log_sd / parameters[kErrorSd];
  (*gradient)[kErrorLength] += by_log_length / parameters[kErrorLength];
  (*gradient)[kTremorSd] += by_log_tremor / parameters[kTremorSd];
  (*gradient)[kErrorScaling] += (by_log_sd + by_log_tremor) * bins.log_height +
                                by_log_length * bins.log_width;
  return value;
}

class DrawingState : public State {
 public:
  explicit DrawingState(std::vector<Residuals> drawings)
      : drawings_(std::move(drawings)) {}

  Vector pointwise(const Vector& parameters) const override {
    Vector result(drawings_.size());
    for (Index i = 0; i < result.size(); ++i) {
      result[i] = log_density(followed(parameters)[i], parameters, nullptr);
    }
    return result;
  }

  double total(const Vector& parameters, Vector* gradient) const override {
    if (gradient != nullptr) gradient->setZero();
    double sum = 0;
    for (const Residuals& drawing : followed(parameters)) {
      sum += log_density(drawing, parameters, gradient);
      if (sum == -kInfinity) break;
    }
    return sum;
  }

  double rmse() const override {
    double squares = 0;
    Index count = 0;
    for (const Residuals& drawing : drawings_) {
      squares += drawing.values.squaredNorm();
      count += drawing.values.size();
    }
    return std::sqrt(squares / static_cast<double>(count));
  }

  Index footprint() const override {
    Index count = 0;
    for (const Residuals& drawing : drawings_) {
      count += drawing.believed.size() + drawing.values.size();
    }
    return 2 * count;
  }

 private:
  // The drawings, around what a hand makes of the beliefs.
  const std::vector<Residuals>& followed(const Vector& parameters) const {
    const double smoothing = parameters[kHandSmoothing];
    if (smoothing == 0) return drawings_;
    if (smoothing != smoothing_) {
      smoothing_ = smoothing;
      smoothed_.clear();
      for (const Residuals& drawing : drawings_) {
        smoothed_.push_back(smoothed(drawing, smoothing));
      }
    }
    return smoothed_;
  }

  std::vector<Residuals> drawings_;
  // A climb keeps one smoothing.
  mutable double smoothing_ = 0;
  mutable std::vector<Residuals> smoothed_;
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
  Index parameter_count() const override { return kParameterCount; }

  StatePtr state(const Vector& setting,
                 const Indices& responses) const override {
    interrupt();
    std::vector<Residuals> residuals;
    residuals.reserve(responses.size());
    for (const Index response : responses) {
      const Index first = alike_[response];
      const auto make = [&] { return believed(drawings_[first], setting); };
      const auto own =
          copies_[first] > 1 ? shared_.get(first, setting, make) : make();
      residuals.push_back({&bins_[response], bins_[response].means - own->mean,
                           own->covariance});
    }
    return std::make_shared<DrawingState>(std::move(residuals));
  }

 private:
  std::shared_ptr<const Moments> believed(const Drawing& drawing,
                                          const Vector& setting) const {
    const Prompt& prompt = prompts_[drawing.prompt];
    const BeliefPtr belief = beliefs_.get(drawing.prompt, setting, [&] {
      return prompt.learner->learn(setting, prompt.points.view());
    });
    // What is drawn is the curve, so observation noise plays no part.
    Moments moments = belief->run_means(drawing.points.x, drawing.bins);
    moments.covariance.diagonal().array() += moments.jitter;
    return std::make_shared<Moments>(std::move(moments));
  }

  std::vector<Prompt> prompts_;
  std::vector<Drawing> drawings_;
  std::vector<Bins> bins_;
  Indices alike_;
  Indices copies_;
  // Many people see the same prompt, and many draw over all of the same place.
  mutable Memo<Belief> beliefs_;
  mutable Memo<Moments> shared_;
};

}  // namespace

Matrix hand_smoother(const VectorView& x, double sd) {
  Matrix smoother(x.size(), x.size());
  for (Index i = 0; i < x.size(); ++i) {
    const Array offsets = (x.array() - x[i]) / sd;
    Array weights = simple_matern(kInfinity, offsets, nullptr);
    weights /= weights.sum();
    const double centre = (weights * offsets).sum();
    // A point with no neighbours has no slope.
    const double spread = (weights * (offsets - centre).square()).sum() + 1e-12;
    smoother.row(i) = weights * (1 - centre * (offsets - centre) / spread);
  }
  return smoother;
}

LikelihoodPtr drawing_likelihood(std::vector<Prompt> prompts,
                                 std::vector<Drawing> drawings) {
  return std::make_shared<DrawingLikelihood>(std::move(prompts),
                                             std::move(drawings));
}

}  // namespace funclearn
