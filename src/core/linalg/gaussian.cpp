#include "linalg/gaussian.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <utility>

#include "linalg/takahashi.h"

namespace funclearn {
namespace {

// Calls work(start, count) for a few of `total` columns at a time, so that work
// on a matrix with many `rows` can be interrupted.
template <typename Work>
void by_panels(Index total, Index rows, const Work& work) {
  const Index panel = rows <= 500 ? 500 : 64;
  for (Index start = 0; start < total; start += panel) {
    if (start > 0) interrupt();
    work(start, std::min(panel, total - start));
  }
}

}  // namespace

std::optional<Cholesky> Cholesky::attempt(Matrix covariance, double diagonal) {
  covariance.diagonal().array() += diagonal;
  bool positive = true;
  by_panels(
      covariance.cols(), covariance.rows(), [&](Index start, Index width) {
        if (!positive) return;
        const Index rest = covariance.rows() - start;
        auto panel = covariance.block(start, start, rest, width);
        if (start > 0) {
          panel.noalias() -=
              covariance.block(start, 0, rest, start) *
              covariance.block(start, 0, width, start).transpose();
        }
        Eigen::Ref<Matrix> corner = panel.topRows(width);
        positive =
            Eigen::LLT<Eigen::Ref<Matrix>>(corner).info() == Eigen::Success;
        if (rest > width) {
          corner.transpose()
              .triangularView<Eigen::Upper>()
              .solveInPlace<Eigen::OnTheRight>(panel.bottomRows(rest - width));
        }
      });
  if (!positive || !covariance.diagonal().allFinite()) return std::nullopt;
  covariance.triangularView<Eigen::StrictlyUpper>().setZero();
  Cholesky factor;
  factor.lower_ = std::move(covariance);
  return factor;
}

Cholesky::Cholesky(Matrix covariance, double diagonal) {
  std::optional<Cholesky> factor = attempt(std::move(covariance), diagonal);
  if (!factor) refuse_covariance();
  lower_ = std::move(factor->lower_);
}

double Cholesky::log_sd_sum() const {
  return lower_.diagonal().array().log().sum();
}

Vector Cholesky::whiten(Vector residuals) const {
  if (residuals.size() > 0) {
    lower_.triangularView<Eigen::Lower>().solveInPlace(residuals);
  }
  return residuals;
}

Matrix Cholesky::whiten_columns(Matrix columns) const {
  // A blocked solve does not pay for so few.
  if (columns.cols() <= 2 && columns.rows() > 0) {
    for (Index k = 0; k < columns.cols(); ++k) {
      lower_.triangularView<Eigen::Lower>().solveInPlace(columns.col(k));
    }
    return columns;
  }
  by_panels(columns.size() > 0 ? columns.cols() : 0, columns.rows(),
            [&](Index start, Index width) {
              lower_.triangularView<Eigen::Lower>().solveInPlace(
                  columns.middleCols(start, width));
            });
  return columns;
}

Vector Cholesky::unwind(Vector whitened) const {
  for (Index j = whitened.size() - 1, rest = 0; j >= 0; --j, ++rest) {
    whitened[j] -= lower_.col(j).tail(rest).dot(whitened.tail(rest));
    whitened[j] /= lower_(j, j);
  }
  return whitened;
}

Vector Cholesky::solve(Vector right_side) const {
  return unwind(whiten(std::move(right_side)));
}

// Works down blocks of columns so as to skip the zeros of the triangles, which
// takes a third of the arithmetic of solving for the identity.
Matrix Cholesky::inverse() const {
  constexpr Index kBlock = 16;
  const Index n = lower_.rows();
  Matrix result(n, n);
  // At a drawing's size, blocked products spend most of their time on set-up.
  if (n <= 3 * kBlock) {
    invert_within(n, lower_, result);
    return result;
  }
  Matrix root = Matrix::Identity(n, n);
  for (Index start = 0; start < n; start += kBlock) {
    interrupt();
    const Index rest = n - start;
    const Index width = std::min(kBlock, rest);
    lower_.bottomRightCorner(rest, rest)
        .triangularView<Eigen::Lower>()
        .solveInPlace(root.block(start, start, rest, width));
    result.block(start, 0, width, start + width).noalias() =
        root.block(start, start, rest, width).transpose() *
        root.bottomLeftCorner(rest, start + width);
  }
  result.triangularView<Eigen::StrictlyUpper>() = result.transpose();
  return result;
}

Matrix Cholesky::colour(const MatrixView& normals) const {
  Matrix result(lower_.rows(), normals.cols());
  by_panels(normals.cols(), normals.rows(), [&](Index start, Index width) {
    result.middleCols(start, width).noalias() =
        lower_ * normals.middleCols(start, width);
  });
  return result;
}

double Cholesky::log_density(const Vector& residuals) const {
  return normal_log_density(whiten(residuals).squaredNorm(), log_sd_sum(),
                            residuals.size());
}

double normal_log_density(double squares, double log_sd_sum, Index count) {
  return -(squares + kLogTwoPi * static_cast<double>(count)) / 2 - log_sd_sum;
}

double mean_variance(const Matrix& covariance) {
  return covariance.size() == 0 ? 0 : covariance.diagonal().mean();
}

void refuse_covariance() {
  throw Error(
      "The belief's covariance matrix is not finite and positive definite. "
      "Check that the kernel is a valid one, or raise `noise_sd` or "
      "`jitter`.");
}

Matrix gram(const Matrix& columns) {
  Matrix result = Matrix::Zero(columns.cols(), columns.cols());
  if (columns.size() == 0) return result;
  by_panels(columns.rows(), columns.cols(), [&](Index start, Index height) {
    result.selfadjointView<Eigen::Lower>().rankUpdate(
        columns.middleRows(start, height).transpose());
  });
  result.triangularView<Eigen::StrictlyUpper>() = result.transpose();
  return result;
}

}  // namespace funclearn
