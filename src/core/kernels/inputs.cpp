#include "kernels/inputs.h"

#include <algorithm>
#include <utility>

#include "inputs/distance.h"

namespace funclearn {

KernelInputs::KernelInputs(const InputsView& x)
    : rows_(x),
      columns_(x),
      layout_(evenly_spaced(x) ? Layout::kToeplitz : Layout::kSymmetric) {
  const Index n = x.rows();
  if (layout_ == Layout::kToeplitz) {
    distances_.resize(n);
    measure_distances(x, 0, x, distances_);
    list_distances();
    return;
  }
  if (std::optional<EvenNodes> grid = even_nodes_of(x, n * n / 4)) {
    layout_ = Layout::kGapped;
    nodes_ = std::move(grid->nodes);
    const Index last = *std::max_element(nodes_.begin(), nodes_.end());
    distances_ =
        grid->step * Array::LinSpaced(last + 1, 0, static_cast<double>(last));
    list_distances();
    return;
  }
  distances_.resize(n * (n + 1) / 2);
  for (Index j = 0; j < n; ++j) {
    measure_distances(x, j, x.bottomRows(n - j),
                      distances_.segment(place_of(j, j), n - j));
  }
}

KernelInputs::KernelInputs(const InputsView& rows, const InputsView& columns)
    : rows_(rows),
      columns_(columns),
      layout_(Layout::kGeneral),
      distances_(rows.rows() * columns.rows()) {
  if (rows.cols() != columns.cols()) {
    throw Error("Two sets of points have different numbers of inputs.");
  }
  const Index n = rows.rows();
  for (Index j = 0; j < columns.rows(); ++j) {
    measure_distances(columns, j, rows, distances_.segment(j * n, n));
  }
}

void KernelInputs::list_distances() {
  listed_ =
      std::make_shared<KernelInputs>(distances_.matrix(), Inputs::Zero(1, 1));
}

Matrix KernelInputs::expand(const Array& values) const {
  const Index n = rows_.rows();
  if (values.size() > 1000) interrupt();
  if (layout_ == Layout::kGeneral) {
    return Eigen::Map<const Matrix>(values.data(), n, columns_.rows());
  }
  Matrix result(n, n);
  if (layout_ == Layout::kGapped) {
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < n; ++i) result(i, j) = values[place_of(i, j)];
    }
    return result;
  }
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
  const Index n = rows_.rows();
  Array totals = Array::Zero(distances_.size());
  if (layout_ == Layout::kGapped) {
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < n; ++i) totals[place_of(i, j)] += weights(i, j);
    }
    return totals;
  }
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
