#ifndef FUNCLEARN_TESTS_CPP_CHECK_H_
#define FUNCLEARN_TESTS_CPP_CHECK_H_

// These tests run the core without R, so that sanitizers and Eigen's assertions
// can watch it, above all at the smallest sizes.

#include <string>

#include "gp/posterior.h"

namespace funclearn::test {

void expect(bool holds, const std::string& what);
void expect_near(double value, double expected, const std::string& what,
                 double tolerance = 1e-8);
void expect_close(const Matrix& value, const Matrix& expected,
                  const std::string& what, double tolerance = 1e-8);

// From one seeded stream.
Vector noise(Index size);
Vector steps(Index size, double first = 0);
Random seeded_random();
GpPrior rbf_prior(double lengthscale, double noise_sd);

void test_gaussian_processes();
void test_learners();
void test_maxent();
void test_responses();
void test_estimation();
void test_populations();

}  // namespace funclearn::test

#endif  // FUNCLEARN_TESTS_CPP_CHECK_H_
