#include "glue.h"
#include "learners/plausible.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

std::vector<fl::SearchAxis> as_axes(const Rcpp::List& table, R_xlen_t size) {
  const Rcpp::NumericVector lower = table["lower"];
  const Rcpp::NumericVector upper = table["upper"];
  const Rcpp::LogicalVector logged = table["logged"];
  const Rcpp::NumericVector unit = table["unit"];
  const Rcpp::NumericVector size_power = table["size_power"];
  glue::require(lower.size() == size, "a search");
  std::vector<fl::SearchAxis> axes;
  for (R_xlen_t k = 0; k < size; ++k) {
    glue::require(lower[k] <= upper[k], "a parameter's bounds");
    axes.push_back(
        {lower[k], upper[k], logged[k] != 0, unit[k], size_power[k]});
  }
  return axes;
}

fl::SearchPlan as_plan(const Rcpp::List& plan, R_xlen_t size) {
  const Rcpp::NumericMatrix starts = plan["starts"];
  const Rcpp::IntegerVector groups = plan["groups"];
  glue::require(starts.nrow() == size && starts.ncol() == groups.size() &&
                    groups.size() > 0,
                "a search");
  return {as_axes(plan["axes"], size),
          glue::view(starts),
          {groups.begin(), groups.end()},
          Rcpp::as<int>(plan["climbs"])};
}

fl::MarginalLikelihood as_likelihood(const fl::GpPrior& prior,
                                     bool estimate_mean,
                                     const fl::Curve& seen) {
  glue::require(seen.x.size() > 0, "a prompt");
  return {prior, estimate_mean, seen.x, seen.y};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_estimate(const Rcpp::List& prior, bool estimate_mean,
                            const Rcpp::NumericVector& x,
                            const Rcpp::NumericVector& y,
                            const Rcpp::List& plan) {
  const fl::GpPrior gp = glue::as_prior(prior);
  const fl::GpEstimate best =
      fl::estimate_gp(as_likelihood(gp, estimate_mean, glue::as_curve(x, y)),
                      as_plan(plan, gp.parameters.size() + 1));
  return Rcpp::List::create(Rcpp::Named("values") = glue::to_r(best.values),
                            Rcpp::Named("mean") = best.mean,
                            Rcpp::Named("loglik") = best.log_likelihood);
}

// A column for each draw: the kernel's parameters, the noise SD and the mean.
// [[Rcpp::export]]
Rcpp::NumericMatrix core_plausible_gps(const Rcpp::List& prior,
                                       bool estimate_mean,
                                       const Rcpp::List& points,
                                       const Rcpp::List& axes, int count) {
  const fl::GpPrior gp = glue::as_prior(prior);
  const fl::Points seen = glue::as_points(points);
  fl::Vector start(gp.parameters.size() + 1);
  start << gp.parameters, gp.noise_sd;
  const Rcpp::NumericVector centres = axes["centre"];
  const Rcpp::NumericVector sds = axes["spread"];
  const std::vector<fl::GpEstimate> draws =
      fl::plausible_gps(as_likelihood(gp, estimate_mean, seen.view()),
                        as_axes(axes, start.size()), glue::view(centres),
                        glue::view(sds), start, count, glue::r_random());
  fl::Matrix result(start.size() + 1, draws.size());
  for (fl::Index j = 0; j < result.cols(); ++j) {
    result.col(j) << draws[j].values, draws[j].mean;
  }
  return glue::to_r(result);
}

// What the optimiser sees, so that tests can check it.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_gradient(const Rcpp::List& prior, bool estimate_mean,
                            const Rcpp::NumericVector& x,
                            const Rcpp::NumericVector& y) {
  const fl::GpPrior gp = glue::as_prior(prior);
  fl::Vector values(gp.parameters.size() + 1);
  values << gp.parameters, gp.noise_sd;
  const auto at = as_likelihood(gp, estimate_mean, glue::as_curve(x, y))
                      .evaluate(values, true);
  return Rcpp::List::create(Rcpp::Named("loglik") = at.log_likelihood,
                            Rcpp::Named("gradient") = glue::to_r(at.gradient));
}
