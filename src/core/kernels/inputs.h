#ifndef FUNCLEARN_CORE_KERNELS_INPUTS_H_
#define FUNCLEARN_CORE_KERNELS_INPUTS_H_

#include "types.h"

namespace funclearn {

// True where the points step evenly, to within rounding.
bool evenly_spaced(const VectorView& x);

// The rows and columns of a covariance matrix. Distances that the layout
// repeats are listed once, so a stationary kernel evaluates n of them on an
// even grid and not n * n.
class KernelInputs {
 public:
  explicit KernelInputs(const VectorView& x);
  KernelInputs(const VectorView& rows, const VectorView& columns);

  const Vector& rows() const { return rows_; }
  const Vector& columns() const { return columns_; }
  const Array& distances() const { return distances_; }

  // Where the distance between two of one set of points is listed. The `row`
  // must not come before the `column`.
  Index place_of(Index row, Index column) const {
    if (layout_ == Layout::kToeplitz) return row - column;
    return column * rows_.size() - column * (column + 1) / 2 + row;
  }

  // From one value for each distance to the whole matrix.
  Matrix expand(const Array& values) const;
  // The adjoint of expand(): the total weight on each distance.
  Array collapse(const Matrix& weights) const;

 private:
  enum class Layout { kGeneral, kSymmetric, kToeplitz };

  Vector rows_;
  Vector columns_;
  Layout layout_;
  Array distances_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_KERNELS_INPUTS_H_
