#include "populations/normal.h"

#include <cmath>
#include <utility>
#include <vector>

namespace funclearn {
namespace {

// Of the t for so many numbers.
Index student_df(Index size) { return 2 * (size / 2) + 6; }

// A chi-squared number with an even number of degrees of freedom.
double even_chi_squared(Index df, const Random& random) {
  double sum = 0;
  double product = 1;
  for (Index i = 0; i < df / 2; ++i) {
    product *= random.uniform();
    if (product < 1e-200) sum += std::log(std::exchange(product, 1));
  }
  return -2 * (sum + std::log(product));
}

double log_student_peak(Index size) {
  static std::vector<double> known;
  while (size_of(known) <= size) {
    const auto count = static_cast<double>(known.size());
    const auto df = static_cast<double>(student_df(size_of(known)));
    known.push_back(std::lgamma((df + count) / 2) - std::lgamma(df / 2) -
                    count / 2 * std::log(df * kPi));
  }
  return known[size];
}

}  // namespace

Normal::Normal(Vector mean, Matrix precision)
    : factor_(std::move(precision), 0),
      mean_(std::move(mean)),
      log_volume_(factor_.log_sd_sum()) {}

Normal::Normal(Vector point, Vector gradient, Matrix precision)
    : Normal(std::move(point), std::move(precision)) {
  mean_ += factor_.solve(std::move(gradient));
}

Matrix Normal::precision() const {
  return factor_.lower().lazyProduct(factor_.lower().transpose());
}

Vector Normal::standardised(const Vector& point) const {
  Vector away = point - mean_;
  for (Index k = 0, rest = away.size(); rest > 0; ++k, --rest) {
    away[k] = factor_.lower().col(k).tail(rest).dot(away.tail(rest));
  }
  return away;
}

Batch Normal::standardised(Batch points) const {
  const Matrix& lower = factor_.lower();
  for (Index j = 0; j < points.cols(); ++j) points.col(j) -= mean_[j];
  for (Index j = 0; j < points.cols(); ++j) {
    PerLane sum = PerLane::Zero();
    for (Index i = j; i < points.cols(); ++i) {
      sum += lower(i, j) * points.col(i);
    }
    points.col(j) = sum;
  }
  return points;
}

Vector Normal::point_at(Vector standard) const {
  standard = factor_.unwind(std::move(standard));
  standard += mean_;
  return standard;
}

Batch Normal::points_at(Batch standard) const {
  const Matrix& lower = factor_.lower();
  for (Index j = standard.cols() - 1; j >= 0; --j) {
    PerLane rest = standard.col(j);
    for (Index i = j + 1; i < standard.cols(); ++i) {
      rest -= lower(i, j) * standard.col(i);
    }
    standard.col(j) = rest * (1 / lower(j, j));
  }
  for (Index j = 0; j < standard.cols(); ++j) standard.col(j) += mean_[j];
  return standard;
}

Vector Normal::draw(const Random& random) const {
  return point_at(random.normals(mean_.size()));
}

Array Normal::log_densities(const Matrix& points) const {
  const Matrix standard =
      (points.colwise() - mean_).transpose() * factor_.lower();
  return normal_log_density(0, -log_volume_, mean_.size()) -
         standard.rowwise().squaredNorm().array() / 2;
}

PerLane log_students(const Batch& standard) {
  const auto df = static_cast<double>(student_df(standard.cols()));
  const auto size = static_cast<double>(standard.cols());
  PerLane squares = PerLane::Zero();
  for (Index k = 0; k < standard.cols(); ++k) {
    squares += standard.col(k).square();
  }
  return log_student_peak(standard.cols()) -
         (df + size) / 2 * (1 + squares / df).log();
}

Vector draw_student(Index size, const Random& random) {
  const Index df = student_df(size);
  const double scale =
      std::sqrt(static_cast<double>(df) / even_chi_squared(df, random));
  return scale * random.normals(size);
}

// A t is a normal whose scale is random. That scale is drawn given the point,
// and each step leaves the normal of that scale unchanged.
Cloud::Cloud(const Vector& point, double stride, const Random& random) {
  const Index size = point.size();
  const Index df = student_df(size);
  double chi_squared = even_chi_squared(df + size - size % 2, random);
  if (size % 2 == 1) chi_squared += square(random.normal());
  const double scale =
      std::sqrt((static_cast<double>(df) + point.squaredNorm()) / chi_squared);
  const double kept = std::sqrt(1 - square(stride));
  width_ = stride * scale;
  middle_ = kept * (kept * point + width_ * random.normals(size));
}

Batch Cloud::draw(Index shared, const Random& random) const {
  Batch points(kLanes, middle_.size());
  for (Index k = 0; k < points.cols(); ++k) {
    const bool is_shared = k >= points.cols() - shared;
    for (Index lane = 0; lane < kLanes; ++lane) {
      points(lane, k) = is_shared && lane > 0
                            ? points(0, k)
                            : middle_[k] + width_ * random.normal();
    }
  }
  return points;
}

double any_stride(const Random& random) {
  const double which = random.uniform();
  return which < 0.5 ? 1 : std::exp(-3 * (which - 0.5));
}

Index draw_lane(const PerLane& log_weights, const Random& random) {
  const PerLane relative = log_weights - log_weights.maxCoeff();
  return random.index(Array((relative > -50).select(relative.exp(), 0)));
}

// This scale matches a normal's distribution function to within 0.01.
Logistic::Logistic(double mean, double sd) : mean_(mean), scale_(sd / 1.7) {}

Array Logistic::below(const Array& positions) const {
  constexpr double kFarthest = 700;
  return (1 + ((mean_ - positions) / scale_).min(kFarthest).exp()).inverse();
}

double Logistic::quantile(double chance) const {
  return mean_ + scale_ * std::log(chance / (1 - chance));
}

double Logistic::log_density(double position) const {
  const double distance = std::abs(position - mean_) / scale_;
  return -distance - std::log(scale_ * square(1 + std::exp(-distance)));
}

}  // namespace funclearn
