#include "linalg/band_cholesky.h"

#include <algorithm>
#include <cmath>

#include "linalg/takahashi.h"

// Storage has a column for each of the matrix's, from `width` above the
// diagonal to `width` below it. With a stride of one less than that height it
// reads as the whole matrix, so Eigen's dense products apply. Entries up to
// twice the width below the diagonal then read the zeros above it.

namespace funclearn {

std::optional<BandCholesky> BandCholesky::attempt(const Matrix& band,
                                                  double diagonal) {
  // Smaller entries would make denormal products, which are slow.
  constexpr double kNegligible = 1e-60;
  const Index width = band.rows() - 1;
  const Index n = band.cols();
  BandCholesky result;
  result.storage_ = Matrix::Zero(2 * width + 1, n);
  result.storage_.bottomRows(width + 1) = band;
  auto lower =
      as_whole<Matrix>(result.storage_.data() + width, 2 * width + 1, n);
  for (Index j = 0; j < n; ++j) {
    const Index before = std::min(width, j);
    auto column = lower.col(j).segment(j, std::min(width + 1, n - j));
    column.noalias() -= lower.block(j, j - before, column.size(), before) *
                        lower.row(j).segment(j - before, before).transpose();
    column[0] += diagonal;
    if (!(column[0] > 0) || std::isinf(column[0])) return std::nullopt;
    const double sd = std::sqrt(column[0]);
    column *= 1 / sd;
    for (Index i = 1; i < column.size(); ++i) {
      if (std::abs(column[i]) < kNegligible * sd) column[i] = 0;
    }
  }
  return result;
}

double BandCholesky::log_sd_sum() const {
  return storage_.row(width()).array().log().sum();
}

Vector BandCholesky::whiten(const VectorView& values) const {
  const Index n = values.size();
  Vector result = Vector::Zero(n + width());
  result.head(n) = values;
  for (Index j = 0; j < n; ++j) {
    result[j] /= storage_(width(), j);
    result.segment(j + 1, width()) -= result[j] * storage_.col(j).tail(width());
  }
  return result.head(n);
}

Vector BandCholesky::solve(const VectorView& right_side) const {
  const Index n = right_side.size();
  Vector result = Vector::Zero(n + width());
  result.head(n) = whiten(right_side);
  for (Index j = n - 1; j >= 0; --j) {
    result[j] -=
        storage_.col(j).tail(width()).dot(result.segment(j + 1, width()));
    result[j] /= storage_(width(), j);
  }
  return result.head(n);
}

Matrix BandCholesky::inverse_band() const {
  return invert_band(storage_.bottomRows(width() + 1));
}

double trace_of_product(const Matrix& first, const Matrix& second) {
  return 2 * first.cwiseProduct(second).sum() - first.row(0).dot(second.row(0));
}

}  // namespace funclearn
