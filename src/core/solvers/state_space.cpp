#include <cmath>
#include <numeric>
#include <utility>

#include "linalg/running_product.h"
#include "solvers/solver.h"

// A Matern curve with nu = order - 1/2 is Markov in its height and its first
// order - 1 derivatives (Hartikainen and Sarkka 2010). A sum of such curves is
// Markov in all of theirs together, which make up the `state`. So a Kalman
// filter factors its covariance, and one pass back (de Jong 1989) gives the
// rest. Heights are in units of the sum's SD, and each term's distances in
// units of its lengthscale / sqrt(2 nu).

namespace funclearn {
namespace {

// Beyond this many units, products would be denormal numbers, which are slow.
constexpr double kFarthest = 150;

// The derivative of one term's state. Its polynomial is (s + 1)^order.
Matrix drift_of(int order) {
  Matrix drift = Matrix::Zero(order, order);
  double binomial = 1;
  for (int k = 0; k < order; ++k) {
    if (k > 0) drift(k - 1, k) = 1;
    drift(order - 1, k) -= binomial;
    binomial *= static_cast<double>(order - k) / (k + 1);
  }
  return drift;
}

// `kSize` is at least the size of the state, whose spare places stay 0.
template <int kSize>
class StateSpaceFactor : public Factor {
 public:
  // A point whose height is not `seen` only marks a place to be smoothed.
  StateSpaceFactor(const std::vector<int>& orders, const Vector& x,
                   const std::vector<bool>& seen, const VectorView& parameters,
                   const Noise& noise)
      : orders_(orders),
        x_(x),
        parameters_(parameters),
        noise_(noise),
        size_(
            std::max(kSize, std::accumulate(orders.begin(), orders.end(), 0))),
        height_(State::Zero(size_)) {
    lay_out_terms();
    State prior_link = State::Zero(size_);
    for (const Term& term : terms_) prior_link += term.prior_link;
    const double noise_share = noise.diagonal(variance_) / variance_;
    Square explained = Square::Zero(size_, size_);
    RunningProduct variances;
    steps_.resize(x.size());
    for (Index i = 0; i < x.size(); ++i) {
      Step& step = steps_[i];
      step.transition = transition(gap_before(i));
      step.explained =
          step.transition * explained * step.transition.transpose();
      step.link = prior_link - step.explained * height_;
      const double surprise_variance = height_.dot(step.link) + noise_share;
      step.precision = seen[i] ? 1 / surprise_variance : 0;
      explained =
          step.explained + step.precision * step.link * step.link.transpose();
      if (seen[i]) variances.multiply(std::max(surprise_variance, 0.0));
    }
    const auto count = std::count(seen.begin(), seen.end(), true);
    log_sd_sum_ =
        (variances.log() + static_cast<double>(count) * std::log(variance_)) /
        2;
  }

  double jitter() const override { return noise_.jitter(variance_); }
  double log_sd_sum() const override { return log_sd_sum_; }

  Matrix whiten(Matrix columns) const override {
    Array scales(columns.rows());
    for (Index i = 0; i < scales.size(); ++i) scales[i] = steps_[i].precision;
    scales = (scales / variance_).sqrt();
    for (Index k = 0; k < columns.cols(); ++k) {
      if (k % 16 == 15) interrupt();
      filter(columns.col(k),
             [&](Index i, const State& /*mean*/, double surprise) {
               columns(i, k) = surprise * scales[i];
             });
    }
    return columns;
  }

  Vector solve(const Vector& residuals) const override {
    Vector result(residuals.size());
    look_back(residuals, [&](Index i, const Hindsight& at) {
      result[i] = at.solved / variance_;
    });
    return result;
  }

  Vector gradient(const Vector& residuals) const override {
    // Both have a place for each of the state's, which add up term by term.
    State by_rate = State::Zero(size_);
    State by_prior_link = State::Zero(size_);
    double by_diagonal = 0;
    Square drift = Square::Zero(size_, size_);
    for (const Term& term : terms_) drift += term.drift;
    look_back(
        residuals / std::sqrt(variance_), [&](Index i, const Hindsight& at) {
          const Square weights = at.pull * at.pull.transpose() - at.curvature;
          const Square widening = drift * steps_[i].explained;
          by_rate +=
              gap_before(i) * (weights.cwiseProduct(widening).rowwise().sum() -
                               at.pull.cwiseProduct(drift * at.mean));
          by_prior_link += at.by_prior_link;
          by_diagonal += (square(at.solved) - at.inverse) / 2;
        });
    by_diagonal /= variance_;

    Vector result(parameters_.size() + 1);
    for (Index t = 0; t < size_of(terms_); ++t) {
      const Term& term = terms_[t];
      const double by_log_lengthscale = term.rate * term.places.dot(by_rate);
      const double by_log_variance = term.prior_link.dot(by_prior_link);
      result[2 * t] = by_log_lengthscale / parameters_[2 * t];
      result[2 * t + 1] = by_log_variance / parameters_[2 * t + 1] +
                          by_diagonal * noise_.diagonal_by_variance(variance_);
    }
    result[parameters_.size()] = by_diagonal * noise_.diagonal_by_sd(variance_);
    return result;
  }

  std::optional<Marginals> smooth(const Vector& residuals,
                                  const InputsView& new_x) const override {
    const Index count = x_.size();
    Vector both(count + new_x.rows());
    both << x_, one_input(new_x, "A linear-time solver");
    Indices order = first_indices(both.size());
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return both[a] < both[b]; });
    std::vector<bool> seen;
    Vector values = Vector::Zero(both.size());
    for (Index i = 0; i < both.size(); ++i) {
      seen.push_back(order[i] < count);
      if (seen[i]) values[i] = residuals[order[i]];
    }
    const Vector merged_x = elements(both, order);
    const StateSpaceFactor merged(orders_, merged_x, seen, parameters_, noise_);
    Marginals result{Vector(new_x.rows()), Vector(new_x.rows())};
    merged.look_back(values, [&](Index i, const Hindsight& at) {
      if (seen[i]) return;
      const State& link = merged.steps_[i].link;
      const double left = height_.dot(link) - link.dot(at.curvature * link);
      result.mean[order[i] - count] = height_.dot(at.mean) + link.dot(at.pull);
      result.sd[order[i] - count] = std::sqrt(variance_ * std::max(left, 0.0));
    });
    return result;
  }

 private:
  using State = Eigen::Matrix<double, kSize, 1>;
  using Square = Eigen::Matrix<double, kSize, kSize>;

  // One of the Materns. Its vectors and matrices are 0 at the others' places.
  struct Term {
    double rate;       // its units of distance in one of x
    State places;      // 1 at each of its own
    State prior_link;  // the state's prior covariance with its height
    Square drift;
    Square shift;           // drift + I, whose third power is 0
    Square half_of_square;  // of the shift
  };

  // What the filter knows of a point from those before it.
  struct Step {
    Square transition;  // of the state, from the last point
    Square explained;   // of the state's prior covariance
    State link;         // the state's covariance with the height
    double precision;   // of the noisy height, or 0 where it is not seen
  };

  // What the points from one on say about the state there.
  struct Hindsight {
    State mean;           // as the earlier points predicted it
    State pull;           // the log density's slope in that mean
    Square curvature;     // and its curvature
    State by_prior_link;  // this point's part of the slope in that link
    double solved;        // the point's entry of C^-1 residuals
    double inverse;       // and of the diagonal of C^-1
  };

  void lay_out_terms() {
    for (Index t = 0; t < size_of(orders_); ++t) {
      variance_ += parameters_[2 * t + 1];
    }
    Index first = 0;
    for (Index t = 0; t < size_of(orders_); ++t) {
      const int order = orders_[t];
      const double share = parameters_[2 * t + 1] / variance_;
      Term term;
      term.rate = std::sqrt(2.0 * order - 1) / parameters_[2 * t];
      term.places = State::Zero(size_);
      term.places.segment(first, order).setOnes();
      term.prior_link = State::Zero(size_);
      term.prior_link.segment(first, order) =
          share * Eigen::Vector3d(1, 0, -1.0 / 3).head(order);
      term.drift = Square::Zero(size_, size_);
      term.drift.block(first, first, order, order) = drift_of(order);
      term.shift = term.drift + Square(term.places.asDiagonal());
      term.half_of_square = term.shift * term.shift / 2;
      terms_.push_back(std::move(term));
      height_[first] = 1;
      first += order;
    }
  }

  double gap_before(Index i) const { return i == 0 ? 0 : x_[i] - x_[i - 1]; }

  // exp(distance * drift), whose series in the shift ends by its third term.
  Square transition(double gap) const {
    Square result = Square::Zero(size_, size_);
    for (const Term& term : terms_) {
      const double distance = term.rate * gap;
      if (distance > kFarthest) continue;
      const double decay = std::exp(-distance);
      result +=
          decay * distance * (term.shift + distance * term.half_of_square);
      result.diagonal() += decay * term.places;
    }
    return result;
  }

  // Calls visit(i, predicted mean, residual from it) for each point in turn.
  template <typename Visit>
  void filter(const VectorView& values, const Visit& visit) const {
    State mean = State::Zero(size_);
    for (Index i = 0; i < values.size(); ++i) {
      const Step& step = steps_[i];
      mean = step.transition * mean;
      const double surprise = values[i] - height_.dot(mean);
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
    const State none = State::Zero(size_);
    Hindsight at{none, none, Square::Zero(size_, size_), none, 0, 0};
    for (Index i = values.size() - 1; i >= 0; --i) {
      const Step& step = steps_[i];
      const State gain = step.precision * step.link;
      const State bent = at.curvature * gain;
      at.mean = means[i];
      const double surprise = values[i] - height_.dot(at.mean);
      at.solved = step.precision * surprise - gain.dot(at.pull);
      at.inverse = step.precision + gain.dot(bent);
      at.by_prior_link = at.solved * at.pull + bent +
                         (square(at.solved) - at.inverse) / 2 * height_;
      at.pull += at.solved * height_;
      at.curvature += (at.inverse * height_ - bent) * height_.transpose() -
                      height_ * bent.transpose();
      visit(i, at);
      at.pull = step.transition.transpose() * at.pull;
      at.curvature =
          step.transition.transpose() * at.curvature * step.transition;
    }
  }

  const std::vector<int>& orders_;
  const Vector& x_;
  Vector parameters_;
  Noise noise_;
  Index size_;
  State height_;  // 1 at each term's height, so that it adds them up
  double variance_ = 0;
  std::vector<Term> terms_;
  std::vector<Step> steps_;
  double log_sd_sum_ = 0;
};

template <int kSize>
Solver solver_of_size(const std::vector<int>& orders, Vector x) {
  std::vector<bool> seen(x.size(), true);
  return [orders, x = std::move(x), seen = std::move(seen)](
             const VectorView& parameters, const Noise& noise) -> FactorPtr {
    auto factor = std::make_unique<StateSpaceFactor<kSize>>(orders, x, seen,
                                                            parameters, noise);
    if (!std::isfinite(factor->log_sd_sum())) return nullptr;
    return factor;
  };
}

}  // namespace

// Matrices whose size is known when they are compiled are many times quicker.
Solver state_space_solver(const std::vector<int>& orders, Vector x) {
  const int size = std::accumulate(orders.begin(), orders.end(), 0);
  if (size == 1) return solver_of_size<1>(orders, std::move(x));
  if (size == 2) return solver_of_size<2>(orders, std::move(x));
  if (size == 3) return solver_of_size<3>(orders, std::move(x));
  if (size <= 6) return solver_of_size<6>(orders, std::move(x));
  return solver_of_size<Eigen::Dynamic>(orders, std::move(x));
}

}  // namespace funclearn
