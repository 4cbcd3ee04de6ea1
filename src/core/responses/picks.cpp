#include "responses/picks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/optimiser.h"
#include "responses/softmax.h"

namespace funclearn {
namespace {

using Table = Eigen::ArrayXXd;

// It stands for Inf, since Inf times a tie is no number.
constexpr double kSteepest = 1e200;

// Turns each column of exponents into chances, and returns the logs of their
// sums. Each column must hold a 0 or more.
Array normalise(Table& values, const Table& open) {
  // Beyond this, products would overflow or be denormal numbers.
  constexpr double kFarthest = 200;
  Array log_sums = Array::Zero(values.cols());
  if (values.maxCoeff() > kFarthest) {
    log_sums = values.colwise().maxCoeff();
    values.rowwise() -= log_sums.transpose();
  }
  values = values.max(-kFarthest).exp() * open;
  for (Index pick = 0; pick < values.cols(); ++pick) {
    const double sum = values.col(pick).sum();
    values.col(pick) *= 1 / sum;
    log_sums[pick] += std::log(sum);
  }
  return log_sums;
}

// Moves each column so that the given row is 0. A closed candidate gets 0 too,
// so that it never has the largest exponent.
void count_from(Offers& offers, const Indices& rows) {
  for (Table* const table : {&offers.mean, &offers.sd, &offers.distance}) {
    for (Index pick = 0; pick < table->cols(); ++pick) {
      table->col(pick) -= double{(*table)(rows[pick], pick)};
    }
    *table *= offers.open;
  }
}

Table exponents(const Offers& offers, const Vector& parameters) {
  Table scores = offers.mean + parameters[kPickBonus] * offers.sd;
  if (std::isinf(parameters[kPickGamma])) {
    const Array tolerances = 1e-9 * scores.abs().colwise().maxCoeff();
    scores.rowwise() -= scores.colwise().maxCoeff().eval();
    scores = (scores.rowwise() + tolerances.transpose() < 0).select(scores, 0);
    scores = kSteepest * scores - parameters[kPickPull] * offers.distance;
    return scores.rowwise() - scores.colwise().maxCoeff();
  }
  return parameters[kPickGamma] * scores -
         parameters[kPickPull] * offers.distance;
}

// The log-likelihood is concave in the weights of some features, each of which
// is 0 at what was picked.
class LinearPicks {
 public:
  struct Point {
    Vector weights;
    double value;
    Vector gradient;
    Matrix curvature;
  };

  LinearPicks(std::vector<Table> features, Table offset, const Table& open)
      : features_(std::move(features)),
        offset_(std::move(offset)),
        open_(open) {}

  Point at(const Vector& weights) {
    const Index count = weights.size();
    chances_ = offset_;
    for (Index k = 0; k < count; ++k) chances_ += weights[k] * features_[k];
    Point point{weights, -normalise(chances_, open_).sum(), Vector(count),
                Matrix(count, count)};
    Matrix means(chances_.cols(), count);
    for (Index k = 0; k < count; ++k) {
      weighted_ = chances_ * features_[k];
      means.col(k) = weighted_.colwise().sum();
      point.gradient[k] = -means.col(k).sum();
      for (Index j = 0; j <= k; ++j) {
        point.curvature(j, k) = point.curvature(k, j) =
            (weighted_ * features_[j]).sum() - means.col(j).dot(means.col(k));
      }
    }
    // Features may be alike, or the same for every candidate.
    point.curvature.diagonal().array() =
        point.curvature.diagonal().array().max(0) * (1 + 1e-10) + 1e-100;
    return point;
  }

  // By Newton's method, from the start if that beats the lower bounds.
  Point maximise(const Vector& start, const Bounds& bounds, double at_random) {
    constexpr int kMostSteps = 100;
    Point here = at(start.cwiseMax(bounds.lower).cwiseMin(bounds.upper));
    if (!(here.value >= at_random) && here.weights != bounds.lower) {
      here = at(bounds.lower);
    }
    for (int step = 0; step < kMostSteps; ++step) {
      Vector move =
          newton_step(here.gradient, here.curvature,
                      bounds.lower - here.weights, bounds.upper - here.weights);
      const double promised =
          here.gradient.dot(move) - move.dot(here.curvature * move) / 2;
      // So near the summit, the quadratic is exact.
      if (std::abs(promised) < 1e-8) {
        return {
            here.weights + move, std::min(here.value + promised, 0.0), {}, {}};
      }
      Point next = at(here.weights + move);
      for (int halving = 0; !(next.value > here.value); ++halving) {
        if (halving == 40) return here;
        move /= 2;
        next = at(here.weights + move);
      }
      here = std::move(next);
    }
    return here;
  }

 private:
  std::vector<Table> features_;
  Table offset_;
  const Table& open_;
  Table chances_;
  Table weighted_;
};

class PickState : public State {
 public:
  PickState(Offers offers, Indices picked, std::shared_ptr<Vector> start)
      : offers_(std::move(offers)),
        picked_(std::move(picked)),
        log_guesses_(-offers_.open.colwise().sum().log()),
        start_(std::move(start)) {
    count_from(offers_, picked_);
  }

  Vector pointwise(const Vector& parameters) const override {
    Table chances;
    return with_lapses(intended(parameters, chances), parameters[kPickLapse]);
  }

  double total(const Vector& parameters, Vector* gradient) const override {
    Table chances;
    const double lapse = parameters[kPickLapse];
    const Array own = intended(parameters, chances);
    const Array mixed = with_lapses(own, lapse);
    if (gradient == nullptr) return mixed.sum();
    const Array shares = (own - mixed).exp();
    const auto slope = [&](const Table& feature) {
      return -(1 - lapse) *
             ((chances * feature).colwise().sum().transpose() * shares).sum();
    };
    if (std::isfinite(parameters[kPickGamma])) {
      const double by_sd = slope(offers_.sd);
      (*gradient)[kPickGamma] =
          slope(offers_.mean) + parameters[kPickBonus] * by_sd;
      (*gradient)[kPickBonus] = parameters[kPickGamma] * by_sd;
    }
    (*gradient)[kPickPull] = -slope(offers_.distance);
    (*gradient)[kPickLapse] = ((log_guesses_ - mixed).exp() - shares).sum();
    return mixed.sum();
  }

  std::optional<Maximum> solve(const Bounds& bounds) const override {
    if (bounds.upper[kPickLapse] > 0 || bounds.lower[kPickGamma] > 0 ||
        std::isfinite(bounds.upper[kPickGamma]) ||
        std::isinf(bounds.upper[kPickBonus])) {
      return std::nullopt;
    }
    if (!solved_ || bounds.lower != solved_within_.lower ||
        bounds.upper != solved_within_.upper) {
      solved_within_ = bounds;
      solved_ = maximum_within(bounds);
    }
    return solved_;
  }

  Index footprint() const override { return 4 * offers_.mean.size(); }

 private:
  // The log chances of the picks without a lapse.
  Array intended(const Vector& parameters, Table& chances) const {
    chances = exponents(offers_, parameters);
    Array own(chances.cols());
    for (Index pick = 0; pick < own.size(); ++pick) {
      own[pick] = chances(picked_[pick], pick);
    }
    own -= normalise(chances, offers_.open);
    return (own < -std::sqrt(kSteepest)).select(-kInfinity, own);
  }

  Array with_lapses(const Array& own, double lapse) const {
    return own.binaryExpr(log_guesses_, [lapse](double chance, double guess) {
      return with_lapse(chance, lapse, guess);
    });
  }

  // Any gamma and bonus are a sum of the scores at the least and the greatest
  // bonus, with weights of 0 or more.
  Maximum maximum_within(const Bounds& bounds) const {
    const double least = bounds.lower[kPickBonus];
    const double most = offers_.sd.isZero(0) ? least : bounds.upper[kPickBonus];
    const bool pulls = bounds.upper[kPickPull] > bounds.lower[kPickPull];
    std::vector<Table> features{offers_.mean + least * offers_.sd};
    if (most > least) features.emplace_back(offers_.mean + most * offers_.sd);
    const Index scores = size_of(features);
    if (pulls) features.emplace_back(-offers_.distance);
    const Index count = size_of(features);
    Bounds box{Vector::Zero(count), Vector::Constant(count, kInfinity)};
    if (pulls) {
      box.upper[scores] = bounds.upper[kPickPull] - bounds.lower[kPickPull];
    }
    if (start_->size() != count) *start_ = Vector::Zero(count);
    const LinearPicks::Point top =
        LinearPicks(std::move(features),
                    -bounds.lower[kPickPull] * offers_.distance, offers_.open)
            .maximise(*start_, box, log_guesses_.sum());
    *start_ = top.weights.cwiseMax(0);

    Maximum best{bounds.lower, top.value};
    const double gamma = start_->head(scores).sum();
    best.parameters[kPickGamma] = gamma;
    if (gamma > 0) {
      best.parameters[kPickBonus] +=
          (most - least) * (*start_)[scores - 1] / gamma;
    }
    if (pulls) best.parameters[kPickPull] += (*start_)[scores];
    return gamma > 0 ? or_infinite(std::move(best)) : best;
  }

  // Where every pick had the best score, Newton's method only nears the limit.
  Maximum or_infinite(Maximum best) const {
    const Table scores =
        offers_.mean + best.parameters[kPickBonus] * offers_.sd;
    if (scores.maxCoeff() > -1e-9 * scores.minCoeff()) return best;
    Maximum limit = best;
    limit.parameters[kPickGamma] = kInfinity;
    limit.log_likelihood = total(limit.parameters, nullptr);
    return limit.log_likelihood >= best.log_likelihood - kTie ? limit : best;
  }

  Offers offers_;
  Indices picked_;
  Array log_guesses_;
  std::shared_ptr<Vector> start_;
  mutable std::optional<Maximum> solved_;
  mutable Bounds solved_within_;
};

}  // namespace

Offers::Offers(Index candidates, Index picks)
    : mean(candidates, picks),
      sd(candidates, picks),
      distance(candidates, picks),
      open(candidates, picks) {}

Table Offers::chances(const Vector& parameters) const {
  Offers counted = *this;
  Indices first_open(open.cols());
  for (Index pick = 0; pick < open.cols(); ++pick) {
    open.col(pick).maxCoeff(&first_open[pick]);
  }
  count_from(counted, first_open);
  Table result = exponents(counted, parameters);
  normalise(result, open);
  const double lapse = parameters[kPickLapse];
  return (1 - lapse) * result + lapse * (open.rowwise() / open.colwise().sum());
}

StatePtr pick_state(Offers offers, const Indices& picked,
                    std::shared_ptr<Vector> start) {
  return std::make_shared<PickState>(std::move(offers), picked,
                                     std::move(start));
}

}  // namespace funclearn
