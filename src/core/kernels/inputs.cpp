#include "kernels/inputs.h"

#include <cmath>

namespace funclearn {

bool evenly_spaced(const VectorView& x) {
  const Index n = x.size();
  if (n < 2) return false;
  const double step = (x[n - 1] - x[0]) / static_cast<double>(n - 1);
  const double tolerance = 1e-10 * std::abs(step);
  for (Index i = 1; i < n; ++i) {
    const double expected = step * static_cast<double>(i);
    if (!(std::abs(x[i] - x[0] - expected) < tolerance)) return false;
  }
  return true;
}

KernelInputs::KernelInputs(const VectorView& x)
    : rows_(x),
      columns_(x),
      layout_(evenly_spaced(x) ? Layout::kToeplitz : Layout::kSymmetric) {
  const Index n = x.size();
  if (layout_ == Layout::kToeplitz) {
    distances_ = (x.array() - x[0]).abs();
    return;
  }
  distances_.resize(n * (n + 1) / 2);
  for (Index j = 0, start = 0; j < n; start += n - j, ++j) {
    distances_.segment(start, n - j) = (x.tail(n - j).array() - x[j]).abs();
  }
}

KernelInputs::KernelInputs(const VectorView& rows, const VectorView& columns)
    : rows_(rows),
      columns_(columns),
      layout_(Layout::kGeneral),
      distances_(rows.size() * columns.size()) {
  const Index n = rows.size();
  for (Index j = 0; j < columns.size(); ++j) {
    distances_.segment(j * n, n) = (rows.array() - columns[j]).abs();
  }
}

Matrix KernelInputs::expand(const Array& values) const {
  interrupt();
  const Index n = rows_.size();
  if (layout_ == Layout::kGeneral) {
    return Eigen::Map<const Matrix>(values.data(), n, columns_.size());
  }
  Matrix result(n, n);
  for (Index j = 0, start = 0; j < n; ++j) {
    result.col(j).tail(n - j) = values.segment(start, n - j);
    if (layout_ == Layout::kToeplitz) {
      result.col(j).head(j) = values.segment(1, j).reverse();
    } else {
      result.row(j).tail(n - j) = values.segment(start, n - j).transpose();
      start += n - j;
    }
  }
  return result;
}

Array KernelInputs::collapse(const Matrix& weights) const {
  if (layout_ == Layout::kGeneral) {
    return Eigen::Map<const Array>(weights.data(), weights.size());
  }
  const Index n = rows_.size();
  Array totals = Array::Zero(distances_.size());
  for (Index j = 0, start = 0; j < n; ++j) {
    const Index below = n - j - 1;
    totals[start] += weights(j, j);
    totals.segment(start + 1, below) +=
        (weights.col(j).tail(below) + weights.row(j).tail(below).transpose())
            .array();
    if (layout_ == Layout::kSymmetric) start += n - j;
  }
  return totals;
}

}  // namespace funclearn
