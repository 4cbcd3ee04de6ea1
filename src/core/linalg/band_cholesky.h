#ifndef FUNCLEARN_CORE_LINALG_BAND_CHOLESKY_H_
#define FUNCLEARN_CORE_LINALG_BAND_CHOLESKY_H_

#include <optional>

#include "types.h"

namespace funclearn {

// The Cholesky factor L of a symmetric band matrix. In a `band`, entry (d, j)
// is the matrix's (j + d, j), and is zero past the matrix's last row.
class BandCholesky {
 public:
  // Empty where band + diagonal * I is not positive definite.
  static std::optional<BandCholesky> attempt(const Matrix& band,
                                             double diagonal);

  double log_sd_sum() const;
  Vector whiten(const VectorView& values) const;
  Vector solve(const VectorView& right_side) const;
  // The inverse's entries within the band.
  Matrix inverse_band() const;

 private:
  BandCholesky() = default;
  Index width() const { return storage_.rows() / 2; }

  Matrix storage_;
};

// The trace of the product of two symmetric matrices, from their bands.
double trace_of_product(const Matrix& first, const Matrix& second);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_BAND_CHOLESKY_H_
