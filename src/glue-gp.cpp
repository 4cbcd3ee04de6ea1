#include "glue.h"
#include "learners/gp_learner.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_covariance(const Rcpp::List& prior,
                                    const Rcpp::NumericVector& x1,
                                    const Rcpp::NumericVector& x2) {
  const fl::GpPrior gp = glue::as_prior(prior);
  return glue::to_r(gp.kernel->covariance(
      fl::KernelInputs(glue::view(x1), glue::view(x2)), gp.parameters));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_learn(const Rcpp::List& prior, const Rcpp::NumericVector& x,
                         const Rcpp::NumericVector& y) {
  const fl::Curve seen = glue::as_curve(x, y);
  const fl::GpPosterior posterior(glue::as_prior(prior), seen.x);
  return Rcpp::List::create(
      Rcpp::Named("loglik") = posterior.log_marginal_likelihood(seen.y),
      Rcpp::Named("jitter") = posterior.jitter(),
      Rcpp::Named("miss") = posterior.miss(seen.y));
}

// A slot counts from one, and is 0 for a value that is not the learner's.
// [[Rcpp::export(rng = false)]]
SEXP core_gp_learner(const Rcpp::List& prior, double memory,
                     const Rcpp::IntegerVector& slots,
                     const Rcpp::NumericVector& stretches) {
  glue::require(memory >= 1, "a memory");
  const Rcpp::IntegerVector from_zero = slots - 1;
  return glue::hold(fl::gp_learner(glue::as_prior(prior), memory,
                                   {from_zero.begin(), from_zero.end()},
                                   glue::view(stretches)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_predict(const Rcpp::List& prior,
                           const Rcpp::NumericVector& x,
                           const Rcpp::NumericVector& y,
                           const Rcpp::NumericVector& new_x, bool joint) {
  const fl::Curve seen = glue::as_curve(x, y);
  const fl::GpPosterior posterior(glue::as_prior(prior), seen.x);
  if (joint) return glue::to_r(posterior.moments(seen.y, glue::view(new_x)));
  return glue::to_r(posterior.marginals(seen.y, glue::view(new_x)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_part(const Rcpp::List& prior, const Rcpp::List& term,
                        const Rcpp::NumericVector& x,
                        const Rcpp::NumericVector& y,
                        const Rcpp::NumericVector& new_x) {
  const fl::Curve seen = glue::as_curve(x, y);
  const fl::GpPrior part = glue::as_prior(term);
  const fl::GpPosterior posterior(glue::as_prior(prior), seen.x);
  return glue::to_r(posterior.term_marginals(*part.kernel, part.parameters,
                                             posterior.whiten(seen.y),
                                             glue::view(new_x)));
}
