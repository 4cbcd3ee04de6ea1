#include <cmath>

#include "check.h"
#include "kernels/solvers.h"
#include "learners/plausible.h"

namespace funclearn::test {
namespace {

// The integral of exp(-z cosh t) cosh(order t), by the trapezoid rule.
double bessel_k(double z, double order) {
  double sum = std::exp(-z) / 2;
  for (int i = 1; i < 200; ++i) {
    sum += std::exp(-z * std::cosh(i * 0.1)) * std::cosh(order * i * 0.1);
  }
  return sum * 0.1;
}

void test_reference_values() {
  expect_near(matern(200, 1, bessel_k).correlation, 0.6053932408, "Matern 200");
  expect_near(matern(0.25, 1, bessel_k).correlation, 0.2861822103,
              "Matern 1/4");
  expect_near(matern(1e9, 1, bessel_k).correlation, std::exp(-0.5),
              "Matern 1e9");
  const GpPosterior posterior(rbf_prior(1, std::sqrt(0.1)),
                              Eigen::Vector3d(0, 0, 1));
  const Marginals at = posterior.marginals(Eigen::Vector3d(1, 3, 0), steps(70));
  expect_near(at.mean[0], 1.86025012463, "posterior mean");
  expect_near(square(at.sd[0]), 0.04650625312, "posterior variance");
  const GpPosterior empty(rbf_prior(1, 0), Vector());
  expect_near(empty.moments(Vector(), steps(2)).covariance(0, 1),
              std::exp(-0.5), "prior covariance");
}

void test_gradients(const KernelPtr& kernel, const Vector& x) {
  const Vector y = noise(x.size());
  const Index count = kernel->parameter_count();
  const Vector values = noise(count + 1).array() / 2 + 1.5;
  const GpPrior prior{kernel, values.head(count), values[count], 0, 1e-10};
  const MarginalLikelihood likelihood(prior, false, x, y);
  const auto at = likelihood.evaluate(values, true);
  expect_near(at.log_likelihood,
              GpPosterior(prior, x).log_marginal_likelihood(y), "likelihood");
  Vector slopes(count + 1);
  for (Index k = 0; k <= count; ++k) {
    const Vector step = 1e-6 * Vector::Unit(count + 1, k);
    slopes[k] = (likelihood.evaluate(values + step, false).log_likelihood -
                 likelihood.evaluate(values - step, false).log_likelihood) /
                2e-6;
  }
  expect_close(at.gradient, slopes, "gradient", 1e-5);
}

void test_own_solver(const KernelPtr& kernel, Index n, double lengthscale) {
  Vector x = 5 * noise(n);
  std::sort(x.data(), x.data() + n);
  const Vector y = noise(n);
  const Eigen::Vector2d parameters(lengthscale, 2);
  const Solver own_solver = kernel->solver(x);
  const Solver dense = dense_solver(kernel, x);
  Matrix own_whitened = y;
  Matrix whitened = y;
  const FactorPtr own = own_solver(parameters, {0.3, 1e-10}, own_whitened);
  const FactorPtr expected = dense(parameters, {0.3, 1e-10}, whitened);
  expect_near(own->log_sd_sum(), expected->log_sd_sum(), "determinant");
  expect_near(own_whitened.norm(), whitened.norm(), "whitened heights");
  expect_close(own->solve(y), expected->solve(y), "solution");
  expect_close(own->gradient(y), expected->gradient(y), "solver's gradient");
  if (const auto smoothed = own->smooth(y, x)) {
    expect_close(smoothed->mean, y - 0.09 * expected->solve(y),
                 "smoothed mean");
  }
}

// With a white kernel held fixed, the total variance has a closed form.
void test_estimate() {
  const Vector y = 3 * noise(30);
  const GpPrior prior{white_kernel(), Vector::Ones(1), 1, 0, 1e-10};
  const SearchPlan plan{{{1, 1, false, 1, 0}, {0.01, 100, true, 1, 0}},
                        Matrix::Ones(2, 2),
                        {0, 1},
                        3};
  const MarginalLikelihood likelihood(prior, true, steps(30), y);
  const GpEstimate best = estimate_gp(likelihood, plan);
  expect_near(best.mean, y.mean(), "estimated mean");
  expect_near(1 + square(best.values[1]),
              (y.array() - y.mean()).square().mean(), "estimated variance",
              1e-6);
  double mean = 0;
  for (const GpEstimate& draw :
       plausible_gps(likelihood, plan.axes, Vector::Ones(2), Vector::Ones(2),
                     best.values, 50, seeded_random())) {
    mean += draw.mean / 50;
  }
  expect_near(mean, y.mean(), "plausible means", 0.2);
  expect_near(covering_sd(1, Vector::Ones(3), Vector::Constant(3, 2)), 2,
              "covering SD", 1e-5);
}

}  // namespace

void test_gaussian_processes() {
  test_reference_values();
  test_estimate();
  for (const double nu : {0.5, 1.5, 2.5, kInfinity}) {
    for (const Index n : {1, 2, 60}) {
      test_own_solver(matern_kernel(nu, bessel_k), n, 0.05);
      test_own_solver(matern_kernel(nu, bessel_k), n, 3);
    }
  }
  const KernelPtr custom = custom_kernel(
      [](const KernelInputs& inputs, const VectorView& parameters) {
        return inputs.expand((-inputs.distances() / parameters[0]).exp());
      },
      1);
  const KernelPtr stationary = sum_kernel(
      product_kernel(periodic_kernel(), matern_kernel(2.5, bessel_k)),
      sum_kernel(spectral_kernel(), rational_quadratic_kernel()));
  const KernelPtr changing = changepoint_kernel(
      product_kernel(linear_kernel(), constant_kernel()), custom);
  for (const KernelPtr& kernel : {stationary, changing}) {
    for (const Index n : {1, 2, 3, 35}) {
      test_gradients(kernel, steps(n) / 5);
      test_gradients(kernel, 3 * noise(n));
    }
  }
}

}  // namespace funclearn::test
