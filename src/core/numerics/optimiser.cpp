#include "numerics/optimiser.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "linalg/gaussian.h"

// BFGS on the coordinates that are not pressed against the box, with steps
// projected onto it (Bertsekas 1982).

namespace funclearn {
namespace {

constexpr double kLongestStep = 3;

struct Point {
  Vector position;
  double value;
  Vector gradient;
};

class Climber {
 public:
  Climber(const Objective& objective, const Vector& lower, const Vector& upper)
      : objective_(objective), lower_(lower), upper_(upper) {}

  Point at(const Vector& position) const {
    Point point{position.cwiseMax(lower_).cwiseMin(upper_), 0,
                Vector::Zero(position.size())};
    point.value = objective_(point.position, &point.gradient);
    if (!std::isfinite(point.value) || !point.gradient.allFinite()) {
      point.value = -kInfinity;
    }
    return point;
  }

  // Backs off until the value rises enough, and goes on while it rises steeply.
  std::optional<Point> advance(const Point& from, const Vector& step) const {
    const double slope = from.gradient.dot(step);
    double length = std::min(1.0, kLongestStep / step.cwiseAbs().maxCoeff());
    for (int attempt = 0; attempt < 20; ++attempt) {
      Point next = at(from.position + length * step);
      const double gain = next.value - from.value;
      if (gain > 1e-4 * length * slope) {
        return attempt == 0
                   ? extend(std::move(next), length * step, length * slope)
                   : next;
      }
      const double vertex = length * slope / (2 * (length * slope - gain));
      length *= std::clamp(vertex, 0.1, 0.5);
      if (length * slope < 1e-13) break;
    }
    return std::nullopt;
  }

 private:
  Point extend(Point reached, Vector step, double slope) const {
    while (reached.gradient.dot(step) > 0.9 * slope &&
           3 * step.cwiseAbs().maxCoeff() < kLongestStep) {
      step *= 3;
      slope *= 3;
      Point further = at(reached.position + step);
      if (!(further.value > reached.value)) break;
      reached = std::move(further);
    }
    return reached;
  }

  const Objective& objective_;
  const Vector& lower_;
  const Vector& upper_;
};

// Powell's damping keeps the matrix positive definite where the objective is
// not concave.
void learn_curvature(Matrix& curvature, const Vector& step, Vector fall) {
  const Vector expected = curvature * step;
  const double assumed = step.dot(expected);
  const double observed = step.dot(fall);
  if (observed < 0.2 * assumed) {
    const double share = 0.8 * assumed / (assumed - observed);
    fall = share * fall + (1 - share) * expected;
  }
  curvature += fall * fall.transpose() / step.dot(fall) -
               expected * expected.transpose() / assumed;
}

// The Newton step, with any coordinate that it would take past its `least` or
// `most` moved to that wall and held there. It is 0 unless the curvature is
// positive definite.
Vector newton_step(const Vector& gradient, const Matrix& curvature,
                   const Vector& least, const Vector& most) {
  const Index size = gradient.size();
  Vector held_step = Vector::Zero(size);
  Array moves = ((gradient.array() > 0 || least.array() < 0) &&
                 (gradient.array() < 0 || most.array() > 0))
                    .cast<double>();
  for (;;) {
    Matrix reduced =
        moves.matrix().asDiagonal() * curvature * moves.matrix().asDiagonal();
    reduced.diagonal().array() += 1 - moves;
    const std::optional<Cholesky> factor = Cholesky::attempt(reduced, 0);
    if (!factor) return Vector::Zero(size);
    Vector step =
        held_step +
        factor->solve(moves * (gradient - curvature * held_step).array());
    const Array inside = step.cwiseMax(least).cwiseMin(most);
    Index first = 0;
    const Array share =
        (inside == step.array()).select(1, inside / step.array());
    if (!(share.minCoeff(&first) < 1)) return step;
    moves[first] = 0;
    held_step[first] = inside[first];
  }
}

struct Promise {
  Vector step;
  double gain;
};

// By the first of the curvatures that leads upwards.
Promise promising_step(Quadratic& here, const Vector& least,
                       const Vector& most) {
  // Some directions may be flat, or alike.
  const Array ridge = 1e-7 / (most - least).array().square().max(1e-7) + 1e-100;
  for (Matrix& curvature : here.curvatures) {
    auto diagonal = curvature.diagonal().array();
    diagonal = diagonal.max(0) * (1 + 1e-11) + ridge;
    const Vector step = newton_step(here.gradient, curvature, least, most);
    const double gain =
        here.gradient.dot(step) - step.dot(curvature * step) / 2;
    if (gain > 0) return {step, gain};
  }
  return {Vector::Zero(least.size()), 0};
}

}  // namespace

Top newton_climb(const std::function<Quadratic(const Vector&)>& objective,
                 const Vector& start, const Top& fallback, const Vector& lower,
                 const Vector& upper, double tolerance, double floor) {
  constexpr int kMostSteps = 100;
  // A climb seldom gains more than this many times what a step promises.
  constexpr double kOutlook = 4;
  constexpr int kMostHalvings = 40;
  const auto inside = [&](const Vector& position) -> Vector {
    return position.cwiseMax(lower).cwiseMin(upper);
  };
  Vector position = inside(start);
  Quadratic here = objective(position);
  if (!(here.value >= fallback.value)) {
    position = inside(fallback.position);
    here = objective(position);
  }
  for (int step = 0; step < kMostSteps; ++step) {
    Promise promise = promising_step(here, lower - position, upper - position);
    if (promise.gain < tolerance ||
        here.value + kOutlook * promise.gain < floor) {
      break;
    }
    Quadratic next = objective(inside(position + promise.step));
    for (int halving = 0; !(next.value > here.value); ++halving) {
      if (halving == kMostHalvings || promise.gain < 1e-12) {
        return {position, here.value};
      }
      promise = {promise.step / 2, promise.gain / 2};
      next = objective(inside(position + promise.step));
    }
    position = inside(position + promise.step);
    here = std::move(next);
  }
  return {position, here.value};
}

Vector maximise_in_box(const Objective& objective, Vector position,
                       const Vector& lower, const Vector& upper,
                       double tolerance, Matrix* kept_curvature, double floor) {
  constexpr int kMostSteps = 300;
  // A climb seldom gains more than this many times its last step's gain.
  constexpr double kOutlook = 30;
  const Climber climber(objective, lower, upper);
  Point here = climber.at(position);
  if (position.size() == 0 || here.value == -kInfinity) return position;
  const auto cautious = [&here] {
    const Index size = here.position.size();
    return Matrix(std::max(1.0, here.gradient.norm()) *
                  Matrix::Identity(size, size));
  };
  bool learned = kept_curvature != nullptr && kept_curvature->size() > 0;
  Matrix curvature = learned ? *kept_curvature : cautious();
  // One small gain may be the fault of the curvature, so it takes two.
  for (int step = 0, small_gains = 0; step < kMostSteps && small_gains < 2;
       ++step) {
    const Vector direction = newton_step(
        here.gradient, curvature, lower - here.position, upper - here.position);
    std::optional<Point> next;
    if (here.gradient.dot(direction) > 1e-3 * tolerance) {
      next = climber.advance(here, direction);
    }
    if (!next) {
      if (!learned) break;
      curvature = cautious();
      learned = false;
      ++small_gains;
      continue;
    }
    const double gain = next->value - here.value;
    const bool is_small =
        gain < tolerance || next->value + kOutlook * gain < floor;
    small_gains = is_small ? small_gains + 1 : 0;
    learn_curvature(curvature, next->position - here.position,
                    here.gradient - next->gradient);
    learned = true;
    if (kept_curvature != nullptr) *kept_curvature = curvature;
    here = std::move(*next);
  }
  return here.position;
}

}  // namespace funclearn
