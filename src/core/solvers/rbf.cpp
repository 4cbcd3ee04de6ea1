#include <cmath>
#include <utility>

#include "linalg/band_cholesky.h"
#include "solvers/solver.h"

// Where few points lie within a length scale, an RBF covariance is banded.
// Where many do, it has low rank: the curve is a sum of Gaussian bumps on a
// lattice, and the precision of their weights is banded. So at any length scale
// there is a band of about 22 to factor, for at most a column a point.

namespace funclearn {
namespace {

// In length scales: the distance at which the correlation is 3e-16.
constexpr double kReach = 8.45;

// What the two ways of factoring share.
class RbfFactor : public Factor {
 public:
  double jitter() const final { return noise_.jitter(variance_); }

  Vector gradient(const Vector& residuals) const final {
    const Slopes at = slopes(residuals);
    // Scaling the variance and the diagonal together scales the whole of C.
    const double by_size =
        (at.squares - static_cast<double>(residuals.size())) / 2;
    const double by_kernel_size = by_size - diagonal() * at.diagonal;
    const double by_variance =
        jitter() > 0 ? by_size / variance_ : by_kernel_size / variance_;
    return Eigen::Vector3d(at.log_lengthscale / lengthscale_, by_variance,
                           noise_.diagonal_by_sd(variance_) * at.diagonal);
  }

 protected:
  // Of the log density.
  struct Slopes {
    double log_lengthscale;
    double diagonal;
    double squares;  // of the whitened residuals
  };

  RbfFactor(const VectorView& parameters, const Noise& noise)
      : lengthscale_(parameters[0]), variance_(parameters[1]), noise_(noise) {}

  virtual Slopes slopes(const Vector& residuals) const = 0;
  double lengthscale() const { return lengthscale_; }
  double variance() const { return variance_; }
  double diagonal() const { return noise_.diagonal(variance_); }

 private:
  double lengthscale_;
  double variance_;
  Noise noise_;
};

class BandedFactor : public RbfFactor {
 public:
  BandedFactor(const Vector& x, Index width, const VectorView& parameters,
               const Noise& noise)
      : RbfFactor(parameters, noise),
        by_lengthscale_(Matrix::Zero(width + 1, x.size())) {
    Matrix band = by_lengthscale_;
    for (Index j = 0; j < x.size(); ++j) {
      band(0, j) = variance();
      for (Index d = 1; d <= width && j + d < x.size(); ++d) {
        const double squared = square((x[j + d] - x[j]) / lengthscale());
        if (squared > square(kReach)) break;
        band(d, j) = variance() * std::exp(-squared / 2);
        by_lengthscale_(d, j) = band(d, j) * squared;
      }
    }
    factor_ = BandCholesky::attempt(band, diagonal());
  }

  bool valid() const { return factor_.has_value(); }
  double log_sd_sum() const override { return factor_->log_sd_sum(); }
  Matrix whiten(Matrix columns) const override {
    for (Index k = 0; k < columns.cols(); ++k) {
      interrupt();
      columns.col(k) = factor_->whiten(columns.col(k));
    }
    return columns;
  }
  Vector solve(const Vector& residuals) const override {
    return factor_->solve(residuals);
  }

 private:
  Slopes slopes(const Vector& residuals) const override {
    const Vector solved = solve(residuals);
    Matrix weights = -factor_->inverse_band();
    for (Index j = 0; j < solved.size(); ++j) {
      const Index count = std::min(weights.rows(), solved.size() - j);
      weights.col(j).head(count) += solved[j] * solved.segment(j, count);
    }
    return {trace_of_product(weights, by_lengthscale_) / 2,
            weights.row(0).sum() / 2, solved.dot(residuals)};
  }

  Matrix by_lengthscale_;  // the band's derivative in the log length scale
  std::optional<BandCholesky> factor_;
};

// The correlation is an integral over u of two bumps exp(-(x - u)^2), in length
// scales. The trapezoid rule with this step gets it to 1e-15.
constexpr double kStep = 0.375;
constexpr Index kBumps = 32;                // that reach one point
constexpr Index kOwnBump = kBumps / 2 - 1;  // the last at or before the point
constexpr Index kOverlap = 22;  // how many later bumps each one overlaps

using Bumps = Eigen::Array<double, kBumps, 1>;

// From the own bump to each of the others, in length scales.
Bumps bump_places() {
  return kStep * Bumps::LinSpaced(-kOwnBump, kBumps - 1 - kOwnBump);
}

// In lattice steps. No bump reaches across a longer gap than the number that
// reach a point, so such a gap is shortened.
double steps_between(double from, double to, double lengthscale) {
  return std::min<double>((to - from) / (kStep * lengthscale), kBumps);
}

// C = B B' + diagonal * I, where B has a row of bumps' heights for each point.
// The weights' precision A = B'B + diagonal * I is factored in its place.
class BumpFactor : public RbfFactor {
 public:
  BumpFactor(const Vector& x, const VectorView& parameters, const Noise& noise)
      : RbfFactor(parameters, noise),
        first_(x.size(), 0),
        offsets_(Vector::Zero(x.size())),
        heights_(kBumps, x.size()) {
    place(x);
    Matrix sums = Matrix::Zero(count(), 2);
    for (Index i = 0; i < x.size(); ++i) {
      add_products(sums, i, heights_.col(i), heights_.col(i));
    }
    gram_ = spread(sums);
    factor_ = BandCholesky::attempt(gram_, diagonal());
  }

  bool valid() const { return factor_.has_value(); }
  double log_sd_sum() const override {
    return factor_->log_sd_sum() + spare() * std::log(diagonal()) / 2;
  }
  // The misfits over their SD, and then the weights. Their squares are least at
  // the best weights, so the weights' rounding error hardly counts.
  Matrix whiten(Matrix columns) const override {
    Matrix result(size() + count(), columns.cols());
    for (Index k = 0; k < columns.cols(); ++k) {
      interrupt();
      const Vector weights = best_weights(columns.col(k));
      result.col(k) << misfits(columns.col(k), weights) / std::sqrt(diagonal()),
          weights;
    }
    return result;
  }
  Vector solve(const Vector& residuals) const override {
    return misfits(residuals, best_weights(residuals)) / diagonal();
  }

 private:
  Index size() const { return heights_.cols(); }
  Index count() const { return first_.back() + kBumps; }
  double spare() const { return static_cast<double>(size() - count()); }

  void place(const Vector& x) {
    const Bumps shape = std::sqrt(variance() * kStep * std::sqrt(2 / kPi)) *
                        (-bump_places().square()).exp();
    double past = 0;  // the own bump, in lattice steps
    for (Index i = 0; i < size(); ++i) {
      if (i > 0) {
        past += steps_between(x[i - 1], x[i], lengthscale());
        const auto whole = static_cast<Index>(past);
        first_[i] = first_[i - 1] + whole;
        past -= static_cast<double>(whole);
      }
      offsets_[i] = kStep * past;
      // From bump to bump, the offset's share of the height is geometric.
      const double ratio = std::exp(2 * kStep * offsets_[i]);
      const double inverse = 1 / ratio;
      auto heights = heights_.col(i);
      double later = std::exp(-square(offsets_[i]));
      double earlier = later;
      for (Index k = 0; k <= kOwnBump; ++k, earlier *= inverse) {
        later *= ratio;
        heights[kOwnBump - k] = earlier;
        heights[kOwnBump + 1 + k] = later;
      }
      heights *= shape;
    }
  }

  // The product of two bumps is a bump midway between them. So the sums for
  // each bump with itself and with the next one give every other pair's.
  void add_products(Matrix& sums, Index i, const Bumps& a,
                    const Bumps& b) const {
    constexpr Index kPairs = kBumps - 1;
    sums.col(0).segment<kBumps>(first_[i]).array() += a * b;
    sums.col(1).segment<kPairs>(first_[i]).array() +=
        (a.head<kPairs>() * b.tail<kPairs>() +
         b.head<kPairs>() * a.tail<kPairs>()) /
        2;
  }
  // How much less two bumps so far apart overlap, as a log.
  static double falloff(Index apart) {
    return square(kStep) * static_cast<double>(apart * apart - apart % 2) / 2;
  }
  Matrix spread(const Matrix& sums) const {
    Matrix band = Matrix::Zero(kOverlap + 1, count());
    for (Index d = 0; d <= kOverlap; ++d) {
      band.row(d).head(count() - d) =
          std::exp(-falloff(d)) * sums.col(d % 2).segment(d / 2, count() - d);
    }
    return band;
  }

  Vector best_weights(const VectorView& values) const {
    Vector loadings = Vector::Zero(count());
    for (Index i = 0; i < size(); ++i) {
      loadings.segment<kBumps>(first_[i]).array() +=
          values[i] * heights_.col(i);
    }
    return factor_->solve(loadings);
  }
  Vector misfits(Vector values, const Vector& weights) const {
    for (Index i = 0; i < size(); ++i) {
      values[i] -=
          weights.segment<kBumps>(first_[i]).dot(heights_.col(i).matrix());
    }
    return values;
  }

  // The lattice may stay where it is, as the integral does not depend on it.
  Slopes slopes(const Vector& residuals) const override {
    const Vector weights = best_weights(residuals);
    const Vector solved = misfits(residuals, weights) / diagonal();
    const Bumps places = bump_places();
    Matrix sums = Matrix::Zero(count(), 2);
    double by_fit = 0;
    for (Index i = 0; i < size(); ++i) {
      const Bumps change =
          (2 * (places - offsets_[i]).square() - 0.5) * heights_.col(i);
      add_products(sums, i, change, heights_.col(i));
      by_fit +=
          solved[i] * weights.segment<kBumps>(first_[i]).dot(change.matrix());
    }
    Matrix half_change = spread(sums);
    for (Index d = 0; d <= kOverlap; ++d) {
      half_change.row(d) += falloff(d) * gram_.row(d);
    }
    const Matrix inverse = factor_->inverse_band();
    const double trace = inverse.row(0).sum() + spare() / diagonal();
    return {by_fit - trace_of_product(inverse, half_change),
            (solved.squaredNorm() - trace) / 2,
            diagonal() * solved.squaredNorm() + weights.squaredNorm()};
  }

  Indices first_;   // of the bumps that reach each point
  Vector offsets_;  // of each point past its own bump, in length scales
  Eigen::Array<double, kBumps, Eigen::Dynamic> heights_;
  Matrix gram_;  // the band of B'B
  std::optional<BandCholesky> factor_;
};

// The most later points that one point is correlated with.
Index band_width(const Vector& x, double lengthscale) {
  Index width = 1;
  for (Index j = 0; j + width + 1 < x.size();) {
    const bool reached = x[j + width + 1] - x[j] <= kReach * lengthscale;
    ++(reached ? width : j);
  }
  return width;
}

template <typename Kind>
FactorPtr if_valid(std::unique_ptr<Kind> factor) {
  if (!factor->valid()) return nullptr;
  return factor;
}

}  // namespace

Solver rbf_solver(Vector x) {
  return [x = std::move(x)](const VectorView& parameters, const Noise& noise) {
    const auto n = static_cast<double>(x.size());
    const Index width = band_width(x, parameters[0]);
    double bumps = kBumps;
    for (Index i = 1; i < x.size(); ++i) {
      bumps += steps_between(x[i - 1], x[i], parameters[0]);
    }
    // A column costs the square of its width, and a point's bumps half of one.
    if (n * square(static_cast<double>(width)) <
        (bumps + n / 2) * square(kOverlap)) {
      return if_valid(
          std::make_unique<BandedFactor>(x, width, parameters, noise));
    }
    return if_valid(std::make_unique<BumpFactor>(x, parameters, noise));
  };
}

}  // namespace funclearn
