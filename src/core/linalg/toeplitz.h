#ifndef FUNCLEARN_CORE_LINALG_TOEPLITZ_H_
#define FUNCLEARN_CORE_LINALG_TOEPLITZ_H_

#include <optional>

#include "types.h"

namespace funclearn {

// A symmetric Toeplitz covariance matrix T, factored by Durbin's recursion.
// Everything here takes quadratic time and linear memory.
class Toeplitz {
 public:
  // Also whitens `columns`, in place. Empty where T is not positive definite.
  static std::optional<Toeplitz> factor(const Vector& first_column,
                                        Matrix& columns);

  double log_sd_sum() const { return log_sd_sum_; }
  Vector solve(const Vector& right_side) const;
  // The sum along each diagonal of the inverse, from the main one outwards.
  Vector inverse_diagonal_sums() const;

 private:
  Vector filter_;        // 1, then minus the weights of the longest predictor
  double variance_ = 0;  // of that predictor's error
  double log_sd_sum_ = 0;
};

// Entry k is the sum of a[j] * b[j + k].
Vector lagged_products(const Vector& a, const Vector& b);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_TOEPLITZ_H_
