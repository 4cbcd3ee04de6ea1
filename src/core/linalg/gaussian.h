#ifndef FUNCLEARN_CORE_LINALG_GAUSSIAN_H_
#define FUNCLEARN_CORE_LINALG_GAUSSIAN_H_

#include <optional>

#include "types.h"

namespace funclearn {

// A belief about the curve at some points, jointly.
struct Moments {
  Vector mean;
  Matrix covariance;
  double noise_variance;  // of an observation around the curve
  double jitter;          // what the diagonal needs in order to be factored

  Index footprint() const { return mean.size() + covariance.size(); }
};

// A belief about the curve at each point alone.
struct Marginals {
  Vector mean;
  Vector sd;

  Index footprint() const { return 20 + 2 * mean.size(); }
};

// The Cholesky factor L of covariance + diagonal * I. Every dense
// factorisation goes through this class, so Eigen's is compiled once.
class Cholesky {
 public:
  // Empty where the matrix is not positive definite.
  static std::optional<Cholesky> attempt(Matrix covariance, double diagonal);
  // Throws where the matrix is not positive definite.
  Cholesky(Matrix covariance, double diagonal);

  const Matrix& lower() const { return lower_; }
  // Half the log determinant: the sum of the one-step log SDs.
  double log_sd_sum() const;
  // L^-1 residuals: one-step residuals, each divided by its SD.
  Vector whiten(Vector residuals) const;
  Matrix whiten_columns(Matrix columns) const;
  // L^-T whitened, which completes a solve.
  Vector unwind(Vector whitened) const;
  Vector solve(Vector right_side) const;
  Matrix inverse() const;
  // L normals: from independent normal numbers to draws.
  Matrix colour(const MatrixView& normals) const;
  double log_density(const Vector& residuals) const;

 private:
  Cholesky() = default;
  Matrix lower_;
};

// The log density of residuals whose whitened squares sum to `squares`.
double normal_log_density(double squares, double log_sd_sum, Index count);

// The mean of the diagonal, or 0 for no points.
double mean_variance(const Matrix& covariance);

[[noreturn]] void refuse_covariance();

// columns' columns
Matrix gram(const Matrix& columns);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_GAUSSIAN_H_
