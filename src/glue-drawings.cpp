#include "core/drawing_likelihood.h"
#include "glue.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

// [[Rcpp::export(rng = false)]]
Rcpp::List core_bin_residuals(const Rcpp::List& moments,
                              const Rcpp::NumericVector& x,
                              const Rcpp::NumericVector& y,
                              const Rcpp::IntegerVector& bin_sizes) {
  const fl::Moments belief = glue::as_moments(moments);
  const fl::Curve drawing = glue::as_curve(x, y);
  glue::require(belief.mean.size() == y.size(), "a drawing");
  const fl::BinnedResiduals binned = fl::bin_residuals(
      belief, drawing.y, glue::as_starts(bin_sizes, y.size()));
  return Rcpp::List::create(glue::to_r(binned.residuals),
                            glue::to_r(binned.covariance), x, bin_sizes);
}

// Each drawing is a result of core_bin_residuals().
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_drawing_loglik(const Rcpp::List& drawings,
                                        double error_sd, double error_length) {
  Rcpp::NumericVector result(drawings.size());
  for (R_xlen_t i = 0; i < drawings.size(); ++i) {
    const Rcpp::List drawing = drawings[i];
    glue::require(drawing.size() == 4, "a drawing");
    const Rcpp::NumericVector residuals = drawing[0];
    const Rcpp::NumericMatrix covariance = drawing[1];
    const Rcpp::NumericVector x = drawing[2];
    const Rcpp::IntegerVector bin_sizes = drawing[3];
    const R_xlen_t bins = bin_sizes.size();
    glue::require(residuals.size() == bins && covariance.nrow() == bins &&
                      covariance.ncol() == bins,
                  "a drawing's bins");
    result[i] = fl::drawing_log_likelihood(
        glue::view(residuals), glue::view(covariance), glue::view(x),
        glue::as_starts(bin_sizes, x.size()), {error_sd, error_length});
  }
  return result;
}
