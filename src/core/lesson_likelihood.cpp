#include "lesson_likelihood.h"

#include <algorithm>
#include <cmath>

#include "softmax.h"

namespace funclearn {
namespace {

// The chance of landing in each point's cell (columns) when aiming at each
// candidate (rows). The outer cells reach to infinity.
Matrix landing_chances(const Lesson& lesson, double click_sd) {
  const auto& at = lesson.candidates;
  Matrix result =
      Matrix::Zero(at.size(), static_cast<Index>(lesson.cells.size()));
  const double scale = click_sd * std::sqrt(2.0);
  for (Index k = 0; k < result.cols(); ++k) {
    const Index cell = lesson.cells[k];
    if (click_sd == 0) {
      result(cell, k) = 1;
      continue;
    }
    const double left = cell == 0 ? -kInfinity : (at[cell - 1] + at[cell]) / 2;
    const double right =
        cell == at.size() - 1 ? kInfinity : (at[cell] + at[cell + 1]) / 2;
    for (Index c = 0; c < at.size(); ++c) {
      // Subtracting within the nearer tail keeps small chances accurate.
      const double near = c < cell ? left - at[c] : at[c] - right;
      const double far = c < cell ? right - at[c] : at[c] - left;
      result(c, k) = (std::erfc(near / scale) - std::erfc(far / scale)) / 2;
    }
  }
  return result;
}

// How many orders of the sorted values are indistinguishable.
double equivalent_orders(const std::vector<Index>& sorted) {
  double orders = 1;
  double run = 1;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    run = sorted[i] == sorted[i - 1] ? run + 1 : 1;
    orders *= run;
  }
  return orders;
}

double log_equivalent_orders(std::vector<Index> cells) {
  std::sort(cells.begin(), cells.end());
  return std::log(equivalent_orders(cells));
}

// Softmax without its normaliser. A score of -Inf has weight 0 at any beta.
Array relative_weights(const VectorView& scores, double beta) {
  const Array deficit = scores.array() - scores.maxCoeff();
  if (beta == 0) return (deficit > -kInfinity).cast<double>();
  if (std::isinf(beta)) return (deficit == 0).cast<double>();
  constexpr double kUnderflow = -700;
  const Array exponent = (beta * deficit).max(kUnderflow);
  const Array weights = exponent.exp();
  return (exponent > kUnderflow).select(weights, 0);
}

// For each point, the candidates of a plan from which it could have come.
struct Aim {
  Index member;
  double chance;
};

std::vector<std::vector<Aim>> plausible_aims(const Lesson& lesson,
                                             double click_sd) {
  constexpr double kNegligible = 1e-10;
  const Matrix landing = landing_chances(lesson, click_sd);
  std::vector<std::vector<Aim>> aims(lesson.cells.size());
  for (Index c = 0, member = 0; c < landing.rows(); ++c) {
    if (lesson.scores(c, 0) == -kInfinity) continue;
    for (Index k = 0; k < landing.cols(); ++k) {
      if (landing(c, k) > kNegligible) {
        aims[k].push_back({member, landing(c, k)});
      }
    }
    ++member;
  }
  return aims;
}

// Sums over every way to give each point an aim, like an odometer.
double weight_over_aims(const std::vector<std::vector<Aim>>& aims,
                        const SetSpace& space, const Array& set_weights) {
  const std::size_t n = aims.size();
  const auto none = [](const std::vector<Aim>& each) { return each.empty(); };
  if (std::any_of(aims.begin(), aims.end(), none)) return 0;
  std::vector<std::size_t> digits(n, 0);
  std::vector<Index> set(n);
  double total = 0;
  for (std::size_t turning = 0; turning < n;) {
    double chance = 1;
    for (std::size_t k = 0; k < n; ++k) {
      set[k] = aims[k][digits[k]].member;
      chance *= aims[k][digits[k]].chance;
    }
    std::sort(set.begin(), set.end());
    const double orders = equivalent_orders(set);
    if (space.repeats() || orders == 1) {
      total += chance * orders * set_weights[space.rank(set)];
    }
    for (turning = 0; turning < n && ++digits[turning] == aims[turning].size();
         ++turning) {
      digits[turning] = 0;
    }
  }
  return total;
}

}  // namespace

Vector pick_probabilities(const MatrixView& scores,
                          const LessonParameters& parameters) {
  const Array allowed = relative_weights(scores.col(0), 0);
  Array result = allowed * (parameters.lapse / allowed.sum());
  for (Index s = 0; s < scores.cols(); ++s) {
    const Array weights = relative_weights(scores.col(s), parameters.beta);
    result += weights *
              ((1 - parameters.lapse) * parameters.weights[s] / weights.sum());
  }
  return result;
}

double lesson_log_likelihood(const Lesson& lesson,
                             const LessonParameters& parameters) {
  const Matrix landing = landing_chances(lesson, parameters.click_sd);
  const Index strategies = parameters.weights.size();
  const Index n = landing.cols();
  const auto aiming = [&](Index history) {
    return pick_probabilities(
        lesson.scores.middleCols(history * strategies, strategies), parameters);
  };
  if (lesson.ordered) {
    double sum = 0;
    for (Index k = 0; k < n; ++k) {
      sum += std::log(aiming(k).dot(landing.col(k)));
    }
    return sum;
  }
  // The log chance that each subset of the points is picked first, in any
  // order.
  const Index all = (Index{1} << n) - 1;
  Vector reached = Vector::Constant(all + 1, -kInfinity);
  reached[0] = 0;
  for (Index subset = 0; subset < all; ++subset) {
    const Vector aims = aiming(subset);
    for (Index k = 0; k < n; ++k) {
      const Index next = subset | (Index{1} << k);
      if (next == subset) continue;
      reached[next] = log_add(
          reached[next], reached[subset] + std::log(aims.dot(landing.col(k))));
    }
  }
  return reached[all] - log_equivalent_orders(lesson.cells);
}

double plan_log_likelihood(const Lesson& lesson, const SetSpace& space,
                           const VectorView& set_scores,
                           const LessonParameters& parameters) {
  const Array weights = relative_weights(set_scores, parameters.beta);
  const double weight = weight_over_aims(
      plausible_aims(lesson, parameters.click_sd), space, weights);
  const double log_orders =
      lesson.ordered ? std::lgamma(static_cast<double>(space.size()) + 1)
                     : log_equivalent_orders(lesson.cells);
  return with_lapse(std::log(weight / weights.sum()) - log_orders,
                    parameters.lapse,
                    lesson_log_likelihood(lesson, parameters));
}

}  // namespace funclearn
