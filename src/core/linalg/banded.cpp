#include "linalg/banded.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/takahashi.h"

namespace funclearn {

BandedLeastSquares::BandedLeastSquares(Index unknowns, Index width)
    : band_(Matrix::Zero(width, unknowns)),
      targets_(Vector::Zero(unknowns)),
      row_(width) {}

// How many unknowns after the i-th lie within the band.
Index BandedLeastSquares::reach(Index i) const {
  return std::min(band_.rows(), band_.cols() - i) - 1;
}

void BandedLeastSquares::add_row(Index start, const VectorView& coefficients,
                                 double target) {
  if (start % 64 == 63) interrupt();
  row_.setZero();
  row_.head(coefficients.size()) = coefficients;
  const Index span = reach(start) + 1;
  for (Index k = 0; k < span; ++k) {
    if (row_[k] == 0) continue;
    const Index i = start + k;
    const double radius = std::sqrt(square(band_(0, i)) + square(row_[k]));
    if (radius == 0) continue;
    const double cosine = band_(0, i) / radius;
    const double sine = row_[k] / radius;
    const auto rotate = [cosine, sine](double& held, double& incoming) {
      const double rotated = cosine * held + sine * incoming;
      incoming = cosine * incoming - sine * held;
      held = rotated;
    };
    for (Index j = k; j < span; ++j) rotate(band_(j - k, i), row_[j]);
    rotate(targets_[i], target);
  }
  residual_squares_ += square(target);
}

Vector BandedLeastSquares::back_substitute(Vector right_side) const {
  Vector solution = std::move(right_side);
  for (Index i = solution.size() - 1; i >= 0; --i) {
    const Index later = reach(i);
    solution[i] -=
        band_.col(i).segment(1, later).dot(solution.segment(i + 1, later));
    solution[i] /= band_(0, i);
  }
  return solution;
}

double BandedLeastSquares::log_determinant() const {
  return band_.row(0).array().log().sum();
}

Matrix BandedLeastSquares::covariance_band() const {
  return invert_band(band_);
}

Vector BandedLeastSquares::covariance_root(Vector loadings) const {
  for (Index i = 0; i < loadings.size(); ++i) {
    if (loadings[i] == 0) continue;
    const Index later = reach(i);
    const double value = loadings[i] / band_(0, i);
    loadings[i] = value;
    loadings.segment(i + 1, later) -= value * band_.col(i).segment(1, later);
  }
  return loadings;
}

}  // namespace funclearn
