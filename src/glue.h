#ifndef FUNCLEARN_GLUE_H_
#define FUNCLEARN_GLUE_H_

// Conversions between R and the core. R builds Eigen without its size checks,
// so every shape is checked here.

#include <Rcpp.h>

#include <any>
#include <utility>
#include <vector>

#include "learners/learner.h"

namespace funclearn::glue {

// Throws unless a shape that the R code guarantees holds.
void require(bool holds, const char* what);
Rcpp::Function package_function(const char* name);
Random r_random();

// R holds the core's objects by pointer, but only within one call: no object
// that users get has one.
using Handle = Rcpp::XPtr<std::any>;

template <typename Object>
SEXP hold(Object object) {
  return Handle(new std::any(std::move(object)));
}

template <typename Object>
const Object& held(SEXP handle) {
  const auto* const object = std::any_cast<Object>(Handle(handle).get());
  require(object != nullptr, "a handle");
  return *object;
}

// Views last as long as the R object does.
Eigen::Map<const Vector> view(const Rcpp::NumericVector& values);
Eigen::Map<const Matrix> view(const Rcpp::NumericMatrix& values);
Curve as_curve(const Rcpp::NumericVector& x, const Rcpp::NumericVector& y);
// From a list with `x`, `y` and perhaps the number that are `known`.
Points as_points(const Rcpp::List& points);
std::vector<Trial> as_trials(const Rcpp::List& layout);

// R's indices into `size` things, counted from zero.
Indices as_indices(const Rcpp::IntegerVector& indices, Index size);
// Where each of some runs starts, and where the last one ends, at `total`.
Starts as_starts(const Rcpp::IntegerVector& sizes, Index total, int least = 1);

// From a list of indices into `size` things.
std::vector<Indices> as_groups(const Rcpp::List& groups, Index size);

Rule as_rule(const Rcpp::String& rule);
GpPrior as_prior(const Rcpp::List& prior);
KernelPtr as_kernel(const Rcpp::List& kernel);
Moments as_moments(const Rcpp::List& moments);

Rcpp::NumericVector to_r(const Vector& values);
Rcpp::IntegerVector to_r(const Indices& indices);  // counted from one
Rcpp::NumericMatrix to_r(const Matrix& values);
Rcpp::List to_r(const Moments& moments);
Rcpp::List to_r(const Marginals& marginals);

}  // namespace funclearn::glue

#endif  // FUNCLEARN_GLUE_H_
