#ifndef FUNCLEARN_GLUE_H_
#define FUNCLEARN_GLUE_H_

// Conversions between R and the core. R builds Eigen without its size checks,
// so every shape is checked here.

#include <Rcpp.h>

#include <vector>

#include "core/option_scores.h"

namespace funclearn::glue {

// Throws unless a shape that the R code guarantees holds.
void require(bool holds, const char* what);
void interrupt();

// Views last as long as the R object does.
Eigen::Map<const Vector> view(const Rcpp::NumericVector& values);
Eigen::Map<const Matrix> view(const Rcpp::NumericMatrix& values);
Curve as_curve(const Rcpp::NumericVector& x, const Rcpp::NumericVector& y);
std::vector<Trial> as_trials(const Rcpp::List& layout);

// R's indices into `size` things, counted from zero.
std::vector<Index> as_indices(const Rcpp::IntegerVector& indices, Index size);
// Where each of some runs starts, and where the last one ends, at `total`.
std::vector<Index> as_starts(const Rcpp::IntegerVector& sizes, Index total);

Rule as_rule(const Rcpp::String& rule);
GpPrior as_prior(const Rcpp::List& prior);
KernelPtr as_kernel(const Rcpp::List& kernel);
Moments as_moments(const Rcpp::List& moments);

Rcpp::NumericVector to_r(const Vector& values);
Rcpp::NumericMatrix to_r(const Matrix& values);
Rcpp::List to_r(const Moments& moments);
Rcpp::List to_r(const Marginals& marginals);

}  // namespace funclearn::glue

#endif  // FUNCLEARN_GLUE_H_
