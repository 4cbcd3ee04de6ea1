#include <cmath>
#include <unordered_map>
#include <utility>

#include "kernels/kernel.h"

namespace funclearn {
namespace {

using Slopes = Eigen::ArrayXXd;

// Correlations this small count as zero, as their products would be denormal
// numbers, which are many times slower to compute with.
constexpr double kSmallestExponent = -150;

Array decay(const Array& exponent) {
  return (exponent < kSmallestExponent)
      .select(0, exponent.max(kSmallestExponent).exp());
}

// A variance, the last parameter, times a correlation at each distance.
class StationaryKernel : public Kernel {
 public:
  // Returns the correlations and, where `slopes` is given, fills its columns
  // with their derivatives in the parameters before the variance.
  using Correlation = std::function<Array(
      const Array& distance, const VectorView& parameters, Slopes* slopes)>;

  using SolverFor = std::function<Solver(Vector x)>;

  StationaryKernel(Index shape_count, Correlation correlation, SolverFor solver)
      : shape_count_(shape_count),
        correlation_(std::move(correlation)),
        solver_(std::move(solver)) {}

  Index parameter_count() const override { return shape_count_ + 1; }
  bool stationary() const override { return true; }

  Matrix covariance(const KernelInputs& inputs,
                    const VectorView& parameters) const override {
    return inputs.expand(parameters[shape_count_] *
                         correlation_(inputs.distances(), parameters, nullptr));
  }

  Vector gradient(const KernelInputs& inputs, const VectorView& parameters,
                  const Matrix& weights) const override {
    const Array totals = inputs.collapse(weights);
    Slopes slopes(totals.size(), shape_count_);
    const Array value = correlation_(inputs.distances(), parameters, &slopes);
    Vector result(parameter_count());
    for (Index k = 0; k < shape_count_; ++k) {
      result[k] = parameters[shape_count_] * (totals * slopes.col(k)).sum();
    }
    result[shape_count_] = (totals * value).sum();
    return result;
  }

  Solver solver(const VectorView& x) const override {
    return solver_ ? solver_(x) : Solver();
  }

 private:
  Index shape_count_;
  Correlation correlation_;
  SolverFor solver_;
};

Array rbf(const Array& distance, const VectorView& parameters, Slopes* slopes) {
  const double lengthscale = parameters[0];
  const Array squared = (distance / lengthscale).square();
  Array value = decay(-squared / 2);
  if (slopes != nullptr) slopes->col(0) = value * squared / lengthscale;
  return value;
}

Array periodic(const Array& distance, const VectorView& parameters,
               Slopes* slopes) {
  const double period = parameters[0];
  const double lengthscale = parameters[1];
  const Array angle = kPi * distance / period;
  const Array exponent = -2 * (angle.sin() / lengthscale).square();
  Array value = decay(exponent);
  if (slopes != nullptr) {
    slopes->col(0) =
        2 * value * angle * (2 * angle).sin() / (period * square(lengthscale));
    slopes->col(1) = -2 * value * exponent / lengthscale;
  }
  return value;
}

Array spectral(const Array& distance, const VectorView& parameters,
               Slopes* slopes) {
  const double period = parameters[0];
  const double lengthscale = parameters[1];
  const Array angle = 2 * kPi * distance / period;
  const Array squared = (distance / lengthscale).square();
  const Array envelope = decay(-squared / 2);
  Array value = envelope * angle.cos();
  if (slopes != nullptr) {
    slopes->col(0) = envelope * angle.sin() * angle / period;
    slopes->col(1) = value * squared / lengthscale;
  }
  return value;
}

Array rational_quadratic(const Array& distance, const VectorView& parameters,
                         Slopes* slopes) {
  const double alpha = parameters[0];
  const double lengthscale = parameters[1];
  const Array ratio = (distance / lengthscale).square() / (2 * alpha);
  const Array log_base = ratio.log1p();
  Array value = decay(-alpha * log_base);
  if (slopes != nullptr) {
    const Array share = ratio / (1 + ratio);
    slopes->col(0) = value * (share - log_base);
    slopes->col(1) = 2 * alpha * value * share / lengthscale;
  }
  return value;
}

Array constant(const Array& distance, const VectorView& /*parameters*/,
               Slopes* /*slopes*/) {
  return Array::Ones(distance.size());
}

Array white(const Array& distance, const VectorView& /*parameters*/,
            Slopes* /*slopes*/) {
  return (distance == 0).cast<double>();
}

// Bessel functions are slow, so repeated distances are looked up, and the last
// result is kept for the call for the gradient that follows it.
class MaternCorrelation {
 public:
  MaternCorrelation(double nu, BesselK bessel)
      : nu_(nu), bessel_(std::move(bessel)) {}

  Array operator()(const Array& distance, const VectorView& parameters,
                   Slopes* slopes) {
    const double lengthscale = parameters[0];
    const bool same = distance.size() == scaled_.size() &&
                      (distance / lengthscale == scaled_).all();
    if (!same) evaluate(distance / lengthscale);
    if (slopes != nullptr) slopes->col(0) = log_slopes_ / lengthscale;
    return values_;
  }

 private:
  void evaluate(Array scaled) {
    constexpr std::size_t kMostRemembered = 1U << 15U;
    const double negligible = std::exp(kSmallestExponent);
    scaled_ = std::move(scaled);
    values_.resize(scaled_.size());
    log_slopes_.resize(scaled_.size());
    std::unordered_map<double, MaternValue> known;
    for (Index i = 0; i < scaled_.size(); ++i) {
      if (i % 4096 == 0) interrupt();
      const auto found = known.find(scaled_[i]);
      const MaternValue at = found != known.end()
                                 ? found->second
                                 : matern(nu_, scaled_[i], bessel_);
      if (known.size() < kMostRemembered) known.try_emplace(scaled_[i], at);
      values_[i] = at.correlation < negligible ? 0 : at.correlation;
      log_slopes_[i] = at.log_lengthscale_slope;
    }
  }

  double nu_;
  BesselK bessel_;
  Array scaled_;
  Array values_;
  Array log_slopes_;
};

KernelPtr make(Index shape_count, StationaryKernel::Correlation correlation,
               StationaryKernel::SolverFor solver = {}) {
  return std::make_shared<StationaryKernel>(shape_count, std::move(correlation),
                                            std::move(solver));
}

}  // namespace

KernelPtr rbf_kernel() { return make(1, rbf, rbf_solver); }
KernelPtr periodic_kernel() { return make(2, periodic); }
KernelPtr spectral_kernel() { return make(2, spectral); }
KernelPtr rational_quadratic_kernel() { return make(2, rational_quadratic); }
KernelPtr constant_kernel() { return make(0, constant); }
KernelPtr white_kernel() { return make(0, white); }

KernelPtr matern_kernel(double nu, BesselK bessel) {
  if (std::isinf(nu)) return rbf_kernel();
  if (nu != 0.5 && nu != 1.5 && nu != 2.5) {
    return make(1, MaternCorrelation(nu, std::move(bessel)));
  }
  const auto correlation = [nu](const Array& distance,
                                const VectorView& parameters, Slopes* slopes) {
    Array log_slopes;
    Array value = simple_matern(nu, distance / parameters[0],
                                slopes != nullptr ? &log_slopes : nullptr);
    if (slopes != nullptr) slopes->col(0) = log_slopes / parameters[0];
    return value;
  };
  return make(1, correlation,
              [nu](Vector x) { return matern_solver(nu, std::move(x)); });
}

}  // namespace funclearn
