#include "responses/predictions.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "memo.h"
#include "responses/softmax.h"

namespace funclearn {
namespace {

// The first three each scale one term of an answer's variance.
constexpr Index kVarianceTerms = 3;
constexpr Index kWildShare = 3;

class PredictionState : public State {
 public:
  PredictionState(Array residuals, Eigen::ArrayX3d terms, Array wild_densities)
      : residuals_(std::move(residuals)),
        terms_(std::move(terms)),
        wild_densities_(std::move(wild_densities)) {
    // A forecast that has run away leaves only the wild answers.
    constexpr double kFarthest = 1e100;
    const auto lost =
        (!(residuals_.abs() < kFarthest && terms_.col(0) < square(kFarthest)))
            .eval();
    residuals_ = lost.select(kFarthest, residuals_);
    terms_.col(0) = lost.select(0, terms_.col(0));
  }

  Vector pointwise(const Vector& parameters) const override {
    const Array variances = variances_for(parameters);
    const Array tame =
        -(residuals_.square() / variances + variances.log() + kLogTwoPi) / 2;
    return tame.binaryExpr(wild_densities_, [&](double own, double wild) {
      return with_lapse(own, parameters[kWildShare], std::log(wild));
    });
  }

  double total(const Vector& parameters, Vector* gradient) const override {
    const double lapse = parameters[kWildShare];
    const Array precisions = variances_for(parameters).inverse();
    const Array squares = residuals_.square() * precisions;
    Array tame_shares = Array::Ones(squares.size());
    double sum = 0;
    if (lapse == 0) {
      sum = pointwise(parameters).sum();
    } else {
      const Array tame =
          (precisions / (2 * kPi)).sqrt() * (-squares / 2).max(-300).exp();
      const Array densities = (1 - lapse) * tame + lapse * wild_densities_;
      sum = sum_of_logs(densities / wild_densities_) + log_wild_sum_;
      if (gradient == nullptr) return sum;
      tame_shares = (1 - lapse) * tame / densities;
      (*gradient)[kWildShare] = ((wild_densities_ - tame) / densities).sum();
    }
    if (gradient != nullptr) {
      double farthest = kInfinity;
      if (lapse > 0) farthest = 600;
      const Array by_variance =
          tame_shares * (squares.min(farthest) - 1) * precisions;
      for (Index k = 0; k < kVarianceTerms; ++k) {
        (*gradient)[k] = parameters[k] * (by_variance * terms_.col(k)).sum();
      }
    }
    return sum;
  }

  double rmse() const override { return std::sqrt(residuals_.square().mean()); }
  Index footprint() const override { return 20 + 5 * residuals_.size(); }

 private:
  Array variances_for(const Vector& parameters) const {
    return square(parameters[0]) * terms_.col(0) +
           square(parameters[1]) * terms_.col(1) +
           square(parameters[2]) * terms_.col(2);
  }

  Array residuals_;
  Eigen::ArrayX3d terms_;
  Array wild_densities_;
  double log_wild_sum_ = wild_densities_.log().sum();
};

class PredictionLikelihood : public Likelihood {
 public:
  PredictionLikelihood(std::vector<Run> runs,
                       std::vector<Prediction> predictions)
      : runs_(std::move(runs)), predictions_(std::move(predictions)) {
    for (const Run& run : runs_) gaps_.push_back(gaps_to_feedback(run));
  }

  Index response_count() const override { return size_of(predictions_); }
  Index parameter_count() const override { return kVarianceTerms + 1; }

  StatePtr state(const Vector& setting,
                 const Indices& responses) const override {
    Array residuals(responses.size());
    Eigen::ArrayX3d terms(responses.size(), kVarianceTerms);
    Array wild_densities(responses.size());
    std::shared_ptr<const Marginals> believed;
    Index run = -1;
    for (Index i = 0; i < residuals.size(); ++i) {
      const Prediction& prediction = predictions_[responses[i]];
      if (prediction.turn.run != run) {
        run = prediction.turn.run;
        believed = beliefs_.get(run, setting, [&] {
          return std::make_shared<Marginals>(
              believed_answers(setting, runs_[run]));
        });
      }
      const Index asked = prediction.turn.asked;
      residuals[i] = prediction.answer - believed->mean[asked];
      terms.row(i) << square(believed->sd[asked]), 1, square(gaps_[run][asked]);
      wild_densities[i] = 1 / prediction.wild_range;
    }
    return std::make_shared<PredictionState>(
        std::move(residuals), std::move(terms), std::move(wild_densities));
  }

 private:
  std::vector<Run> runs_;
  std::vector<Prediction> predictions_;
  std::vector<Vector> gaps_;
  mutable Memo<Marginals> beliefs_{4'000'000};  // many people meet the same run
};

}  // namespace

Marginals believed_answers(const Vector& setting, const Run& run) {
  RunningBelief belief(setting);
  belief.start(run);
  Marginals result{Vector(run.asked.size()), Vector(run.asked.size())};
  // Rows with no feedback between them are answered together.
  Indices waiting;
  Index answered = 0;
  for (Index row = 0; answered < size_of(run.asked); ++row) {
    if (row % 256 == 0) interrupt();
    if (run.asked[answered + size_of(waiting)] == row) {
      waiting.push_back(run.at[row]);
    }
    if (!waiting.empty() &&
        (!std::isnan(run.y[row]) || row == run.asked.back())) {
      const Marginals now = belief.marginals(waiting);
      result.mean.segment(answered, size_of(waiting)) = now.mean;
      result.sd.segment(answered, size_of(waiting)) = now.sd;
      answered += size_of(waiting);
      waiting.clear();
    }
    belief.see(run, row);
  }
  return result;
}

Vector gaps_to_feedback(const Run& run) {
  const double span = run.places.maxCoeff() - run.places.minCoeff();
  Vector gaps = Vector::Zero(size_of(run.asked));
  std::set<double> shown{-kInfinity, kInfinity};
  for (Index row = 0, next = 0; span > 0 && next < gaps.size(); ++row) {
    const double x = run.x(row);
    if (run.asked[next] == row) {
      const auto above = shown.lower_bound(x);
      const double gap = std::min(*above - x, x - *std::prev(above));
      gaps[next++] = std::isinf(gap) ? 0 : gap / span;
    }
    if (!std::isnan(run.y[row])) shown.insert(x);
  }
  return gaps;
}

LikelihoodPtr prediction_likelihood(std::vector<Run> runs,
                                    std::vector<Prediction> predictions) {
  return std::make_shared<PredictionLikelihood>(std::move(runs),
                                                std::move(predictions));
}

}  // namespace funclearn
