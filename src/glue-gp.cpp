#include "glue.h"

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
      Rcpp::Named("jitter") = posterior.jitter());
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_predict(const Rcpp::List& prior,
                           const Rcpp::NumericVector& x,
                           const Rcpp::NumericVector& y,
                           const Rcpp::NumericVector& new_x, bool joint) {
  const fl::Curve seen = glue::as_curve(x, y);
  const fl::GpPosterior posterior(glue::as_prior(prior), seen.x);
  if (joint) return glue::to_r(posterior.moments(seen.y, glue::view(new_x)));
  return glue::to_r(
      posterior.marginals(seen.y, glue::view(new_x), glue::interrupt));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_part(const Rcpp::List& prior, const Rcpp::List& term,
                        const Rcpp::NumericVector& x,
                        const Rcpp::NumericVector& y,
                        const Rcpp::NumericVector& new_x) {
  const fl::Curve seen = glue::as_curve(x, y);
  const fl::GpPrior part = glue::as_prior(term);
  return glue::to_r(fl::GpPosterior(glue::as_prior(prior), seen.x)
                        .term_marginals(*part.kernel, part.parameters, seen.y,
                                        glue::view(new_x)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_gp_scores(const Rcpp::List& prior,
                                   const Rcpp::List& layout,
                                   const Rcpp::String& rule) {
  return glue::to_r(fl::gp_scores(glue::as_prior(prior),
                                  glue::as_trials(layout), glue::as_rule(rule),
                                  glue::interrupt));
}

// [[Rcpp::export(rng = false)]]
double core_score_option(const Rcpp::List& moments,
                         const Rcpp::NumericVector& y,
                         const Rcpp::String& rule) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(y.size() > 0 && belief.mean.size() == y.size(), "an option");
  return fl::score_option(belief, glue::view(y), glue::as_rule(rule));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_residuals(const Rcpp::List& moments,
                                   const Rcpp::NumericVector& y) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(belief.mean.size() == y.size(), "a curve");
  return glue::to_r(
      fl::Cholesky(belief.covariance, belief.noise_variance + belief.jitter)
          .whiten(glue::view(y) - belief.mean));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_draws(const Rcpp::List& moments,
                               const Rcpp::NumericMatrix& normals) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(belief.mean.size() == normals.nrow(), "the draws");
  fl::Matrix draws =
      fl::Cholesky(belief.covariance, belief.noise_variance + belief.jitter)
          .colour(glue::view(normals));
  draws.colwise() += belief.mean;
  return glue::to_r(draws);
}
