#include <cmath>
#include <iostream>
#include <random>

#include "check.h"

void funclearn::interrupt() {}
void funclearn::refuse_size(const char* message) { throw Error(message); }

namespace funclearn::test {
namespace {

struct Tally {
  int passed = 0;
  int failed = 0;
};

Tally& tally() {
  static Tally counts;
  return counts;
}

}  // namespace

void expect(bool holds, const std::string& what) {
  ++(holds ? tally().passed : tally().failed);
  if (!holds) std::cout << "Failed: " << what << '\n';
}

void expect_near(double value, double expected, const std::string& what,
                 double tolerance) {
  expect(
      std::abs(value - expected) <= tolerance * (1 + std::abs(expected)),
      what + ": " + std::to_string(value) + " for " + std::to_string(expected));
}

void expect_close(const Matrix& value, const Matrix& expected,
                  const std::string& what, double tolerance) {
  expect((value - expected).norm() <= tolerance * (1 + expected.norm()), what);
}

Vector noise(Index size) {
  // The engine's output is the same everywhere, unlike the distributions'.
  static std::mt19937 engine(1);
  Vector result(size);
  for (Index i = 0; i < size; ++i) {
    result[i] = static_cast<double>(engine() % 2000003) / 1000001 - 1;
  }
  return result;
}

Vector steps(Index size, double first) {
  Vector result(size);
  for (Index i = 0; i < size; ++i) result[i] = first + static_cast<double>(i);
  return result;
}

Random seeded_random() {
  const auto uniform = [] { return 0.5 + 0.4999999 * noise(1)[0]; };
  const auto normal = [uniform] {
    return std::sqrt(-2 * std::log(uniform())) * std::cos(2 * kPi * uniform());
  };
  return {uniform, normal, [normal](double df) {
            double squares = 0;
            for (int i = 0; i < df; ++i) squares += square(normal());
            return squares;
          }};
}

GpPrior rbf_prior(double lengthscale, double noise_sd) {
  return {rbf_kernel(), Eigen::Vector2d(lengthscale, 1), noise_sd, 0, 1e-10};
}

}  // namespace funclearn::test

int main() {
  namespace test = funclearn::test;
  test::test_gaussian_processes();
  test::test_learners();
  test::test_maxent();
  test::test_responses();
  test::test_estimation();
  test::test_populations();
  std::cout << "C++ expectations: " << test::tally().passed << " held and "
            << test::tally().failed << " did not\n";
  return test::tally().failed == 0 ? 0 : 1;
}
