#include "pedagogy/guide.h"

#include <algorithm>
#include <cmath>

#include "linalg/gaussian.h"

namespace funclearn {
namespace {

constexpr Index kMostFitted = 48;
// Scores are standardised, so a lesson says little about the size of the
// errors. That gives the posterior heavier tails than a normal guide reaches.
constexpr double kFreedom = 12;

}  // namespace

// Every second row mirrors the one before, and the numbers come in pairs by
// Marsaglia's polar method. R's own would take a third of the sampler's time.
Matrix mirrored_normals(Index rows, Index columns, const Random& random) {
  Matrix result(rows, columns);
  for (Index j = 0; j < columns; ++j) {
    for (Index i = 0; i < rows;) {
      const double a = 2 * random.uniform() - 1;
      const double b = 2 * random.uniform() - 1;
      const double radius = square(a) + square(b);
      if (radius >= 1 || radius == 0) continue;
      const double scale = std::sqrt(-2 * std::log(radius) / radius);
      result.col(j).segment<4>(i) = scale * Eigen::Vector4d(a, -a, b, -b);
      i += 4;
    }
  }
  return result;
}

FunctionGuide::FunctionGuide(const MatrixView& particles,
                             const Array& weights) {
  const Index fitted =
      std::min({particles.cols(), kMostFitted, particles.rows() / 8});
  const Array shares = weights / weights.sum();
  centre_ = particles.leftCols(fitted).transpose() * shares.matrix();
  Matrix covariance =
      gram(shares.sqrt().matrix().asDiagonal() *
           (particles.leftCols(fitted).rowwise() - centre_.transpose()));
  // Few particles make some directions look narrower than they are.
  const double doubt =
      std::min(1.0, static_cast<double>(fitted) * shares.square().sum());
  covariance.diagonal() *= 1 + doubt / 4;
  const Cholesky factor(covariance, 1e-10 + square(square(doubt)));
  root_ = factor.lower();
  inverse_root_ = factor.whiten_columns(Matrix::Identity(fitted, fitted));
}

// The t is a normal with a random scale, which is drawn given each particle.
Array FunctionGuide::propose(const MatrixView& particles, const Array& strides,
                             const Random& random,
                             Eigen::Ref<Matrix> proposed) const {
  const Index fitted = centre_.size();
  const Index later = particles.cols() - fitted;
  const double freedom = kFreedom + static_cast<double>(fitted);
  const Vector kept = (1 - strides.square()).sqrt();
  const Matrix normals =
      strides.matrix().asDiagonal() *
      mirrored_normals(particles.rows(), particles.cols(), random);
  const Matrix from =
      (particles.leftCols(fitted).rowwise() - centre_.transpose()) *
      inverse_root_.transpose();
  const Array reach = kFreedom + from.rowwise().squaredNorm().array();
  const Vector scales = reach.unaryExpr(
      [&](double own) { return std::sqrt(own / random.chi_squared(freedom)); });
  const Matrix to =
      kept.asDiagonal() * from + scales.asDiagonal() * normals.leftCols(fitted);
  proposed.leftCols(fitted) =
      (to * root_.transpose()).rowwise() + centre_.transpose();
  proposed.rightCols(later) =
      kept.asDiagonal() * particles.rightCols(later) + normals.rightCols(later);
  return (freedom *
              ((kFreedom + to.rowwise().squaredNorm().array()) / reach).log() +
          (particles.leftCols(fitted).rowwise().squaredNorm() -
           proposed.leftCols(fitted).rowwise().squaredNorm())
              .array()) /
         2;
}

}  // namespace funclearn
