#ifndef FUNCLEARN_CORE_SOLVERS_SOLVER_H_
#define FUNCLEARN_CORE_SOLVERS_SOLVER_H_

#include <algorithm>
#include <memory>
#include <optional>

#include "linalg/gaussian.h"

namespace funclearn {

struct Noise {
  double sd;
  // The least that a diagonal carries, as a share of the mean prior variance.
  double relative_jitter;

  // What must be added to the noise variance to reach that.
  double jitter(double prior_variance) const {
    return std::max(0.0, relative_jitter * prior_variance - square(sd));
  }
  double diagonal(double prior_variance) const {
    return square(sd) + jitter(prior_variance);
  }
};

// The covariance C of noisy heights at some points, in factored form.
class Factor {
 public:
  virtual ~Factor() = default;

  virtual double jitter() const = 0;
  // Half the log determinant.
  virtual double log_sd_sum() const = 0;
  // W columns, for some W with W'W = C^-1. It need not be square.
  virtual Matrix whiten(Matrix columns) const = 0;
  virtual Vector solve(const Vector& residuals) const = 0;
  // Of the residuals' log density, in the kernel's parameters and then in the
  // noise SD.
  virtual Vector gradient(const Vector& residuals) const = 0;
  // The posterior of the curve, if that takes less than whitening each new
  // point's covariances.
  virtual std::optional<Marginals> smooth(const Vector& /*residuals*/,
                                          const VectorView& /*new_x*/) const {
    return std::nullopt;
  }
};

using FactorPtr = std::unique_ptr<const Factor>;

// Factors one kernel's covariance at fixed points, and whitens `columns` in
// place, as one pass can often do both. It gives null where the covariance is
// not positive definite, and must outlive its factors.
using Solver = std::function<FactorPtr(const VectorView& parameters,
                                       const Noise& noise, Matrix& columns)>;

// A factor for a kernel whose parameters are a length scale and a variance.
class ScaleFactor : public Factor {
 public:
  double jitter() const final { return noise_.jitter(variance_); }
  Vector gradient(const Vector& residuals) const final {
    const Slopes at = slopes(residuals);
    // Scaling the variance and the diagonal together scales the whole of C.
    const double by_size =
        (at.squares - static_cast<double>(residuals.size())) / 2;
    const bool jittered = jitter() > 0;
    return Eigen::Vector3d(
        at.log_lengthscale / lengthscale_,
        (by_size - (jittered ? 0 : diagonal() * at.diagonal)) / variance_,
        jittered ? 0 : 2 * noise_.sd * at.diagonal);
  }

 protected:
  // Of the log density.
  struct Slopes {
    double log_lengthscale;
    double diagonal;
    double squares;  // of the whitened residuals
  };

  ScaleFactor(const VectorView& parameters, const Noise& noise)
      : lengthscale_(parameters[0]), variance_(parameters[1]), noise_(noise) {}

  virtual Slopes slopes(const Vector& residuals) const = 0;
  double lengthscale() const { return lengthscale_; }
  double variance() const { return variance_; }
  double diagonal() const { return noise_.diagonal(variance_); }

 private:
  double lengthscale_;
  double variance_;
  Noise noise_;
};

// These take ascending x, and time and memory linear in their number. Each
// covariance is right to about 1e-15 of the variance.
Solver rbf_solver(Vector x);
// For nu of 1/2, 3/2 or 5/2.
Solver matern_solver(double nu, Vector x);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_SOLVERS_SOLVER_H_
