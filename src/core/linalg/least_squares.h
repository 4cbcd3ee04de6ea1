#ifndef FUNCLEARN_CORE_LINALG_LEAST_SQUARES_H_
#define FUNCLEARN_CORE_LINALG_LEAST_SQUARES_H_

#include "types.h"

namespace funclearn {

// Ridge regression, kept as an orthogonal factorisation that takes one more row
// or loses its last column in quadratic time. The rotations are Gentleman's:
// they need no square root, and each can start before the last has divided.
class RidgeLeastSquares {
 public:
  // For so many `columns` of predictors. The penalty is (ridge * solution)^2.
  RidgeLeastSquares(Index columns, double ridge);

  // Fill this with the predictors, then call add_row(), which overwrites it.
  Eigen::VectorBlock<Vector> next_row() { return row_.head(columns_); }
  void add_row(double target);
  // The same for many rows, by reflections. They come transposed, targets last,
  // so that a block of predictors is updated in registers.
  void add_rows(const Matrix& rows);
  void drop_last_column();

  Vector solve() const { return back_substitute(targets_.head(columns_)); }
  // From independent errors of the targets to those of the solution.
  Vector solution_error(const Vector& errors) const {
    return back_substitute(
        errors.cwiseQuotient(scales_.head(columns_).cwiseSqrt()));
  }
  // The sum of squared residuals at the solution, without the ridge's penalty.
  double residual_squares(const Vector& solution) const;

 private:
  Vector back_substitute(Vector solution) const;

  Index columns_;
  double ridge_;
  Matrix triangle_;  // unit upper triangle, transposed
  Vector scales_;    // the squared diagonal that was taken out of it
  Vector targets_;
  Vector row_;
  double penalised_squares_ = 0;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_LEAST_SQUARES_H_
