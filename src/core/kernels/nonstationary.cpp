#include <utility>

#include "kernels/kernel.h"

namespace funclearn {
namespace {

class LinearKernel : public Kernel {
 public:
  Index parameter_count() const override { return 2; }
  bool stationary() const override { return false; }

  Matrix covariance(const KernelInputs& inputs,
                    const VectorView& parameters) const override {
    const Vector rows = inputs.rows().array() - parameters[0];
    const Vector columns = inputs.columns().array() - parameters[0];
    Matrix result = rows * columns.transpose();
    result *= parameters[1];
    return result;
  }

  Vector gradient(const KernelInputs& inputs, const VectorView& parameters,
                  const Matrix& weights) const override {
    const Vector rows = inputs.rows().array() - parameters[0];
    const Vector columns = inputs.columns().array() - parameters[0];
    const Vector by_row = weights * columns;
    const Vector by_column = weights.transpose() * rows;
    return Eigen::Vector2d(-parameters[1] * (by_row.sum() + by_column.sum()),
                           rows.dot(by_row));
  }
};

class CustomKernel : public Kernel {
 public:
  CustomKernel(CovarianceFunction function, Index parameter_count)
      : function_(std::move(function)), parameter_count_(parameter_count) {}

  Index parameter_count() const override { return parameter_count_; }
  bool stationary() const override { return false; }

  Matrix covariance(const KernelInputs& inputs,
                    const VectorView& parameters) const override {
    return function_(inputs, parameters);
  }

  // Central differences, since the function's formula is not ours to see.
  Vector gradient(const KernelInputs& inputs, const VectorView& parameters,
                  const Matrix& weights) const override {
    Vector result(parameter_count_);
    for (Index k = 0; k < parameter_count_; ++k) {
      const double step = 1e-5 * parameters[k];
      const Vector shift = step * Vector::Unit(parameter_count_, k);
      const Matrix change = function_(inputs, parameters + shift) -
                            function_(inputs, parameters - shift);
      result[k] = change.cwiseProduct(weights).sum() / (2 * step);
    }
    return result;
  }

 private:
  CovarianceFunction function_;
  Index parameter_count_;
};

}  // namespace

Vector Kernel::variances(const VectorView& x,
                         const VectorView& parameters) const {
  if (stationary() && x.size() > 0) {
    return Vector::Constant(
        x.size(), covariance(KernelInputs(x.head(1)), parameters)(0, 0));
  }
  return covariance(KernelInputs(x), parameters).diagonal();
}

KernelPtr linear_kernel() { return std::make_shared<LinearKernel>(); }

KernelPtr custom_kernel(CovarianceFunction function, Index parameter_count) {
  return std::make_shared<CustomKernel>(std::move(function), parameter_count);
}

}  // namespace funclearn
