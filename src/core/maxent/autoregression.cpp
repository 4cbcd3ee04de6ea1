#include "maxent/autoregression.h"

#include <algorithm>
#include <cmath>

#include "linalg/gaussian.h"
#include "linalg/least_squares.h"

namespace funclearn {
namespace {

// Both are relative to the size of the data, so that units change nothing.
constexpr double kRelativeRidge = 1e-9;
constexpr double kRelativeFloor = 1e-8;

double root_mean_square(const VectorView& y) {
  const double largest = y.cwiseAbs().maxCoeff();
  if (largest == 0) return 1;
  if (largest < 1e-100) {
    throw Error("The values of `y` are all below 1e-100. Rescale them.");
  }
  return y.norm() / std::sqrt(static_cast<double>(y.size()));
}

// The size of a series. With an intercept, its origin must not count, except
// where its spread is no more than rounding error.
double scale_of(const VectorView& y, bool intercept) {
  const double size = root_mean_square(y);
  if (!intercept) return size;
  const double sd = std::sqrt((y.array() - y.mean()).square().mean());
  return std::max(sd, 1e-6 * size);
}

// Regresses a series on its past. The intercept's column comes first, so that
// the last column is always the longest lag.
class LagRegression {
 public:
  LagRegression(const VectorView& y, Index window, bool intercept)
      : level_(intercept ? y.mean() : 0),
        y_(y.array() - level_),
        window_(window),
        intercept_(intercept),
        scale_(scale_of(y, intercept)),
        solver_(window + (intercept ? 1 : 0),
                kRelativeRidge * scale_ *
                    std::sqrt(static_cast<double>(y.size()))) {
    constexpr Index kRowsAtOnce = 128;
    for (Index t = window; t < y.size(); t += kRowsAtOnce) {
      if (t > window) interrupt();
      const Index rows = std::min(kRowsAtOnce, y.size() - t);
      const Index first_lag = intercept ? 1 : 0;
      Matrix block(first_lag + window + 1, rows);
      block.topRows(first_lag).setConstant(scale_);
      for (Index r = 0; r < rows; ++r) {
        block.col(r).segment(first_lag, window) =
            y_.segment(t + r - window, window).reverse();
      }
      block.row(first_lag + window) = y_.segment(t, rows);
      solver_.add_rows(block);
    }
  }

  Index window() const { return window_; }

  // `values` holds the lags, oldest first, and then the target.
  void add(const VectorView& values, double constant) {
    if (intercept_) solver_.next_row()[0] = constant * scale_;
    solver_.next_row().tail(window_) = values.head(window_).reverse();
    solver_.add_row(values[window_]);
  }

  // A shorter window has one column fewer and one row more.
  void shorten() {
    solver_.drop_last_column();
    --window_;
    add(y_.head(window_ + 1), 1);
  }

  Autoregression solve() const {
    const Vector solution = solver_.solve();
    const auto rows = static_cast<double>(y_.size() - window_);
    return model(solution,
                 std::sqrt(solver_.residual_squares(solution) / rows));
  }

  Autoregression draw(const Random& random) const {
    const Vector solution = solver_.solve();
    const Index spare_rows =
        std::max<Index>(y_.size() - window_ - solution.size(), 1);
    const double sigma =
        std::sqrt(solver_.residual_squares(solution) /
                  random.chi_squared(static_cast<double>(spare_rows)));
    return model(solution + solver_.solution_error(
                                sigma * random.normals(solution.size())),
                 sigma);
  }

 private:
  Autoregression model(const Vector& solution, double sigma) const {
    Autoregression result{solution.tail(window_), 0,
                          std::max(sigma, kRelativeFloor * scale_)};
    if (intercept_) {
      result.intercept =
          solution[0] * scale_ + level_ * (1 - result.weights.sum());
    }
    return result;
  }

  double level_;
  Vector y_;  // less the level
  Index window_;
  bool intercept_;
  double scale_;
  RidgeLeastSquares solver_;
};

std::vector<Autoregression> fit_least_squares(const VectorView& y,
                                              const std::vector<Index>& windows,
                                              bool intercept) {
  constexpr Index kLongWindow = 100;
  std::vector<Autoregression> fits(windows.size());
  LagRegression regression(y, windows.back(), intercept);
  for (std::size_t k = windows.size(); k-- > 0;) {
    if (windows[k] > kLongWindow) interrupt();
    while (regression.window() > windows[k]) regression.shorten();
    fits[k] = regression.solve();
  }
  return fits;
}

std::vector<Autoregression> fit_burg(const VectorView& y,
                                     const std::vector<Index>& windows,
                                     bool intercept) {
  const double floor = sd_floor(y, intercept);
  const double level = intercept ? y.mean() : 0;
  Vector forward = y.array() - level;
  Vector backward = forward;
  double variance = forward.squaredNorm() / static_cast<double>(y.size());
  Vector weights = Vector::Zero(windows.back());
  std::vector<Autoregression> fits;
  for (Index order = 1; order <= windows.back(); ++order) {
    interrupt();
    const Index rows = y.size() - order;
    const Vector ahead = forward.tail(rows);
    const Vector behind = backward.head(rows);
    const double energy = ahead.squaredNorm() + behind.squaredNorm();
    const bool exhausted = energy <= square(floor) * static_cast<double>(rows);
    const double reflection = exhausted ? 0 : 2 * ahead.dot(behind) / energy;
    forward = ahead - reflection * behind;
    backward = behind - reflection * ahead;
    weights.head(order - 1) -=
        (reflection * weights.head(order - 1).reverse()).eval();
    weights[order - 1] = reflection;
    variance *= std::max(0.0, 1 - square(reflection));
    if (order == windows[fits.size()]) {
      fits.push_back({weights.head(order), level * (1 - weights.sum()),
                      std::max(std::sqrt(variance), floor)});
    }
  }
  return fits;
}

}  // namespace

double sd_floor(const VectorView& y, bool intercept) {
  return kRelativeFloor * scale_of(y, intercept);
}

Autoregression draw_autoregression(const VectorView& y, Index window,
                                   bool intercept, const Random& random) {
  return LagRegression(y, window, intercept).draw(random);
}

std::vector<Autoregression> fit_autoregressions(
    const VectorView& y, const std::vector<Index>& windows,
    const ArEstimator& estimator) {
  return estimator.method == ArMethod::kBurg
             ? fit_burg(y, windows, estimator.intercept)
             : fit_least_squares(y, windows, estimator.intercept);
}

Autoregression fit_uncertain_series(const Vector& mean, const Matrix& scatter,
                                    bool intercept) {
  LagRegression regression(mean, scatter.rows() - 1, intercept);
  if (scatter.trace() > 0) {
    const Cholesky root(scatter, 1e-9 * scatter.trace());
    for (Index j = 0; j < scatter.cols(); ++j) {
      regression.add(root.lower().col(j), 0);
    }
  }
  return regression.solve();
}

}  // namespace funclearn
