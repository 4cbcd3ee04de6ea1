#include <cmath>
#include <utility>

#include "solvers/solver.h"

// A Matern curve with nu = kOrder - 1/2 is Markov in its height and its first
// kOrder - 1 derivatives (Hartikainen and Sarkka 2010). So a Kalman filter
// factors its covariance, and one pass back (de Jong 1989) gives the rest.
// Distances are in units of lengthscale / sqrt(2 nu), and the variance is 1.

namespace funclearn {
namespace {

template <int kOrder>
class StateSpaceFactor : public ScaleFactor {
 public:
  // A point whose height is not `seen` only marks a place to be smoothed.
  StateSpaceFactor(const VectorView& x, const std::vector<bool>& seen,
                   const VectorView& parameters, const Noise& noise)
      : ScaleFactor(parameters, noise), x_(x), noise_(noise) {
    const double rate = std::sqrt(2.0 * kOrder - 1) / lengthscale();
    const double noise_share = diagonal() / variance();
    Square explained = Square::Zero();
    steps_.reserve(x.size());
    for (Index i = 0; i < x.size(); ++i) {
      const double distance =
          i == 0 ? 0 : std::min(rate * (x[i] - x[i - 1]), kFarthest);
      const Square moved = transition(distance);
      explained = moved * explained * moved.transpose();
      const State link = prior_link() - explained.col(0);
      const double precision = seen[i] ? 1 / (link[0] + noise_share) : 0;
      steps_.push_back({distance, moved, explained, link, precision});
      explained += precision * link * link.transpose();
      if (seen[i]) log_sd_sum_ += std::log(variance() / precision) / 2;
    }
  }

  double log_sd_sum() const override { return log_sd_sum_; }

  Matrix whiten(Matrix columns) const override {
    for (Index k = 0; k < columns.cols(); ++k) {
      interrupt();
      filter(columns.col(k), [&](Index i, const State& /*mean*/,
                                 double surprise) {
        columns(i, k) = surprise * std::sqrt(steps_[i].precision / variance());
      });
    }
    return columns;
  }

  Vector solve(const Vector& residuals) const override {
    Vector result(residuals.size());
    look_back(residuals, [&](Index i, const Hindsight& at) {
      result[i] = at.solved / variance();
    });
    return result;
  }

  std::optional<Marginals> smooth(const Vector& residuals,
                                  const VectorView& new_x) const override {
    Vector both(x_.size() + new_x.size());
    both << x_, new_x;
    Indices order = first_indices(both.size());
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return both[a] < both[b]; });
    std::vector<bool> seen;
    Vector values = Vector::Zero(both.size());
    for (Index i = 0; i < both.size(); ++i) {
      seen.push_back(order[i] < x_.size());
      if (seen[i]) values[i] = residuals[order[i]];
    }
    const StateSpaceFactor merged(elements(both, order), seen,
                                  Eigen::Vector2d(lengthscale(), variance()),
                                  noise_);
    Marginals result{Vector(new_x.size()), Vector(new_x.size())};
    merged.look_back(values, [&](Index i, const Hindsight& at) {
      if (seen[i]) return;
      const State& link = merged.steps_[i].link;
      const double left = link[0] - link.dot(at.curvature * link);
      result.mean[order[i] - x_.size()] = at.mean[0] + link.dot(at.pull);
      result.sd[order[i] - x_.size()] =
          std::sqrt(variance() * std::max(left, 0.0));
    });
    return result;
  }

 private:
  using State = Eigen::Matrix<double, kOrder, 1>;
  using Square = Eigen::Matrix<double, kOrder, kOrder>;

  // Beyond this, products would be denormal numbers, which are slow.
  static constexpr double kFarthest = 150;

  // What the filter knows of a point from those before it.
  struct Step {
    double distance;  // from the last point
    Square transition;
    Square explained;  // of the state's prior covariance
    State link;        // the state's covariance with the height
    double precision;  // of the noisy height, or 0 where it is not seen
  };

  // What the points from one on say about the state there.
  struct Hindsight {
    State mean;        // as the earlier points predicted it
    State pull;        // the log density's slope in that mean
    Square curvature;  // and its curvature
    double solved;     // the point's entry of C^-1 residuals
    double inverse;    // and of the diagonal of C^-1
  };

  // The state's derivative. Its polynomial is (s + 1)^kOrder.
  static Square drift() {
    Square result = Square::Zero();
    double binomial = 1;
    for (int k = 0; k < kOrder; ++k) {
      if (k > 0) result(k - 1, k) = 1;
      result(kOrder - 1, k) -= binomial;
      binomial *= static_cast<double>(kOrder - k) / (k + 1);
    }
    return result;
  }
  // The series of exp(distance * (drift + I)) ends by its third term.
  static Square transition(double distance) {
    const Square step = distance * (drift() + Square::Identity());
    return std::exp(-distance) * (Square::Identity() + step + step * step / 2);
  }
  static State prior_link() {
    return Eigen::Vector3d(1, 0, -1.0 / 3).head<kOrder>();
  }

  // Calls visit(i, predicted mean, residual from it) for each point in turn.
  template <typename Visit>
  void filter(const VectorView& values, const Visit& visit) const {
    State mean = State::Zero();
    for (Index i = 0; i < values.size(); ++i) {
      const Step& step = steps_[i];
      mean = step.transition * mean;
      const double surprise = values[i] - mean[0];
      visit(i, mean, surprise);
      mean += step.precision * surprise * step.link;
    }
  }

  // Calls visit(i, hindsight) for each point, from the last one back.
  template <typename Visit>
  void look_back(const Vector& values, const Visit& visit) const {
    std::vector<State> means(values.size());
    filter(values, [&](Index i, const State& mean, double /*surprise*/) {
      means[i] = mean;
    });
    Hindsight at{State::Zero(), State::Zero(), Square::Zero(), 0, 0};
    for (Index i = values.size() - 1; i >= 0; --i) {
      const Step& step = steps_[i];
      const State gain = step.precision * step.link;
      const State bent = at.curvature * gain;
      at.mean = means[i];
      at.solved = step.precision * (values[i] - at.mean[0]) - gain.dot(at.pull);
      at.inverse = step.precision + gain.dot(bent);
      at.pull[0] += at.solved;
      at.curvature.col(0) -= bent;
      at.curvature.row(0) -= bent.transpose();
      at.curvature(0, 0) += at.inverse;
      visit(i, at);
      at.pull = step.transition.transpose() * at.pull;
      at.curvature =
          step.transition.transpose() * at.curvature * step.transition;
    }
  }

  Slopes slopes(const Vector& residuals) const override {
    const Vector scaled = residuals / std::sqrt(variance());
    Slopes result{0, 0, 0};
    look_back(scaled, [&](Index i, const Hindsight& at) {
      const Step& step = steps_[i];
      const Square weights = at.pull * at.pull.transpose() - at.curvature;
      result.log_lengthscale +=
          step.distance *
          (weights.cwiseProduct(drift() * step.explained).sum() -
           at.pull.dot(drift() * at.mean));
      result.diagonal += (square(at.solved) - at.inverse) / (2 * variance());
      result.squares += step.precision * square(scaled[i] - at.mean[0]);
    });
    return result;
  }

  Vector x_;
  Noise noise_;
  std::vector<Step> steps_;
  double log_sd_sum_ = 0;
};

template <int kOrder>
Solver state_space_solver(Vector x) {
  return [x = std::move(x)](const VectorView& parameters, const Noise& noise,
                            Matrix& columns) -> FactorPtr {
    auto factor = std::make_unique<StateSpaceFactor<kOrder>>(
        x, std::vector<bool>(x.size(), true), parameters, noise);
    if (!std::isfinite(factor->log_sd_sum())) return nullptr;
    columns = factor->whiten(std::move(columns));
    return factor;
  };
}

}  // namespace

Solver matern_solver(double nu, Vector x) {
  if (nu == 0.5) return state_space_solver<1>(std::move(x));
  if (nu == 1.5) return state_space_solver<2>(std::move(x));
  return state_space_solver<3>(std::move(x));
}

}  // namespace funclearn
