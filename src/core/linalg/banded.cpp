#include "linalg/banded.h"

#include <algorithm>
#include <cmath>

#include "linalg/takahashi.h"

namespace funclearn {

BandedLeastSquares::BandedLeastSquares(Index unknowns, Index width)
    : band_(Matrix::Zero(width, unknowns)),
      scales_(Vector::Zero(unknowns)),
      targets_(Vector::Zero(unknowns)),
      row_(width) {
  band_.row(0).setOnes();
}

// How many unknowns after the i-th lie within the band.
Index BandedLeastSquares::reach(Index i) const {
  return std::min(band_.rows(), band_.cols() - i) - 1;
}

void BandedLeastSquares::add_row(Index start, const VectorView& coefficients,
                                 double target) {
  if (start % 256 == 255) interrupt();
  const Index span = reach(start) + 1;
  double* const row = row_.data();
  for (Index k = 0; k < span; ++k) {
    row[k] = k < coefficients.size() ? coefficients[k] : 0;
  }
  // The row's weight falls to 0 once it fills an unknown that had no row.
  double weight = 1;
  for (Index k = 0; k < span && weight > 0; ++k) {
    const Index i = start + k;
    const double pivot = row[k];
    const double added = weight * square(pivot);
    if (added == 0) continue;
    const double inverse = 1 / (scales_[i] + added);
    const double keep = scales_[i] * inverse;
    const double take = weight * pivot * inverse;
    scales_[i] += added;
    weight *= keep;
    const auto rotate = [=](double& held, double& incoming) {
      const double before = held;
      held = keep * before + take * incoming;
      incoming -= pivot * before;
    };
    double* const stored = band_.col(i).data();
    for (Index j = k + 1; j < span; ++j) rotate(stored[j - k], row[j]);
    rotate(targets_[i], target);
  }
  residual_squares_ += weight * square(target);
}

Vector BandedLeastSquares::back_substitute(Vector solution) const {
  for (Index i = solution.size() - 1; i >= 0; --i) {
    const Index later = reach(i);
    solution[i] -=
        band_.col(i).segment(1, later).dot(solution.segment(i + 1, later));
  }
  return solution;
}

double BandedLeastSquares::log_determinant() const {
  return scales_.array().log().sum() / 2;
}

Matrix BandedLeastSquares::covariance_band() const {
  return invert_band(band_ * scales_.cwiseSqrt().asDiagonal());
}

Vector BandedLeastSquares::covariance_root(Vector loadings) const {
  for (Index i = 0; i < loadings.size(); ++i) {
    if (loadings[i] == 0) continue;
    const Index later = reach(i);
    loadings.segment(i + 1, later) -=
        loadings[i] * band_.col(i).segment(1, later);
  }
  return loadings.cwiseQuotient(scales_.cwiseSqrt());
}

}  // namespace funclearn
