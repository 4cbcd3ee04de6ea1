#include "linalg/toeplitz.h"

#include <cmath>

namespace funclearn {
namespace {

// Weights below this would make denormal products, which are slow.
constexpr double kNegligible = 1e-60;

// A A' values, where A is lower triangular Toeplitz with the given first
// column.
Vector times_gram(const Vector& column, const Vector& values) {
  const Vector once = lagged_products(column, values);
  return lagged_products(column, once.reverse()).reverse();
}

}  // namespace

Vector lagged_products(const Vector& a, const Vector& b) {
  const Index n = a.size();
  Vector result(n);
  for (Index k = 0; k < n; ++k) result[k] = a.head(n - k).dot(b.tail(n - k));
  return result;
}

std::optional<Toeplitz> Toeplitz::factor(const Vector& first_column,
                                         Matrix& columns) {
  const Index n = first_column.size();
  const Matrix original = columns;
  Toeplitz result;
  Vector& filter = result.filter_;
  double& variance = result.variance_;
  filter = Vector::Unit(n, 0);
  // The filter reversed, at the end of its vector, so both are read forwards.
  Vector mirror = Vector::Unit(n, n - 1);
  Vector previous(n);
  variance = first_column[0];
  for (Index t = 0; t < n; ++t) {
    if (t > 0) {
      const double reflection =
          mirror.tail(t).dot(first_column.segment(1, t)) / variance;
      if (std::abs(reflection) > kNegligible) {
        previous.head(t) = filter.head(t);
        filter.segment(1, t) -= reflection * mirror.tail(t);
        mirror.segment(n - 1 - t, t) -= reflection * previous.head(t);
        variance *= (1 - reflection) * (1 + reflection);
      }
    }
    if (!(variance > 0) || std::isinf(variance)) return std::nullopt;
    const double sd = std::sqrt(variance);
    result.log_sd_sum_ += std::log(sd);
    for (Index j = 0; j < columns.cols(); ++j) {
      columns(t, j) = mirror.tail(t + 1).dot(original.col(j).head(t + 1)) / sd;
    }
  }
  return result;
}

// Gohberg and Semencul's formula for the inverse.
Vector Toeplitz::solve(const Vector& right_side) const {
  const Index n = filter_.size();
  Vector shifted = Vector::Zero(n);
  shifted.tail(n - 1) = filter_.tail(n - 1).reverse();
  return (times_gram(filter_, right_side) - times_gram(shifted, right_side)) /
         variance_;
}

Vector Toeplitz::inverse_diagonal_sums() const {
  const Index n = filter_.size();
  const Array lags = Array::LinSpaced(n, 0, static_cast<double>(n - 1));
  const Vector tapered = filter_.array() * lags;
  return ((static_cast<double>(n) - lags) *
              lagged_products(filter_, filter_).array() -
          2 * lagged_products(tapered, filter_).array()) /
         variance_;
}

}  // namespace funclearn
