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

Vector Normal::point_at(Vector standard) const {
  standard = factor_.unwind(std::move(standard));
  standard += mean_;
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

double log_student(const Vector& standard) {
  const auto df = static_cast<double>(student_df(standard.size()));
  const auto size = static_cast<double>(standard.size());
  return log_student_peak(standard.size()) -
         (df + size) / 2 * std::log1p(standard.squaredNorm() / df);
}

Vector draw_student(Index size, const Random& random) {
  const Index df = student_df(size);
  const double scale =
      std::sqrt(static_cast<double>(df) / even_chi_squared(df, random));
  return scale * random.normals(size);
}

// A t is a normal whose scale is random. That scale is drawn given the point,
// and the step leaves the normal of that scale unchanged.
Vector step_student(const Vector& standard, double stride,
                    const Random& random) {
  const Index size = standard.size();
  const Index df = student_df(size);
  double chi_squared = even_chi_squared(df + size - size % 2, random);
  if (size % 2 == 1) chi_squared += square(random.normal());
  const double scale = std::sqrt(
      (static_cast<double>(df) + standard.squaredNorm()) / chi_squared);
  Vector result = random.normals(size);
  result = std::sqrt(1 - square(stride)) * standard + stride * scale * result;
  return result;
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
