#include "glue.h"
#include "gp/compositional.h"
#include "gp/inferring.h"
#include "gp/plausible.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

fl::Points as_prompt(const Rcpp::List& seen) {
  fl::Points points = glue::as_points(seen);
  glue::require(points.size() > 0, "a prompt");
  return points;
}

// What intervals need of the ranges, or NULL if there are none. Beliefs are
// saved with this table.
SEXP axes_to_r(const fl::ValueRanges& ranges) {
  if (ranges.empty()) return R_NilValue;
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<bool> logged;
  std::vector<double> centre;
  std::vector<double> spread;
  for (const fl::ValueRange& range : ranges) {
    lower.push_back(range.extent.bounds.lower);
    upper.push_back(range.extent.bounds.upper);
    logged.push_back(range.is_logged());
    centre.push_back(range.extent.centre);
    spread.push_back(range.extent.spread);
  }
  return Rcpp::List::create(
      Rcpp::Named("lower") = lower, Rcpp::Named("upper") = upper,
      Rcpp::Named("logged") = logged, Rcpp::Named("centre") = centre,
      Rcpp::Named("spread") = spread);
}

fl::ValueRanges as_ranges(const Rcpp::List& axes, R_xlen_t count) {
  const Rcpp::NumericVector lower = axes["lower"];
  const Rcpp::NumericVector upper = axes["upper"];
  const Rcpp::LogicalVector logged = axes["logged"];
  const Rcpp::NumericVector centre = axes["centre"];
  const Rcpp::NumericVector spread = axes["spread"];
  for (const R_xlen_t size : {lower.size(), upper.size(), logged.size(),
                              centre.size(), spread.size()}) {
    glue::require(size == count, "an estimate's ranges");
  }
  fl::ValueRanges ranges;
  for (R_xlen_t k = 0; k < count; ++k) {
    fl::Extent extent;
    extent.is_positive = logged[k] != 0;
    extent.bounds = {lower[k], upper[k]};
    extent.centre = centre[k];
    extent.spread = spread[k];
    ranges.push_back({fl::Measure::kUnknown, extent});
  }
  return ranges;
}

// Nested lists of each kernel's `type` and `parts`.
// NOLINTNEXTLINE(misc-no-recursion): a kernel is a tree.
Rcpp::List structure_to_r(const fl::Kernel& kernel) {
  Rcpp::List parts;
  for (const fl::KernelPtr& part : kernel.parts()) {
    parts.push_back(structure_to_r(*part));
  }
  return Rcpp::List::create(Rcpp::Named("type") = kernel.type(),
                            Rcpp::Named("parts") = parts);
}

Rcpp::List kernel_fit_to_r(const fl::KernelFit& fit) {
  const std::vector<fl::NamedParameter> parameters =
      fl::gp_parameters(*fit.prior.kernel);
  const fl::Vector values = fit.prior.values();
  fl::Names at_bound;
  for (fl::Index k = 0; k < fl::size_of(fit.ranges); ++k) {
    if (fl::is_at_bound(fit.ranges[k], values[k])) {
      at_bound.push_back(parameters[k].name);
    }
  }
  const Rcpp::RObject axes = axes_to_r(fit.ranges);
  return Rcpp::List::create(
      Rcpp::Named("structure") = structure_to_r(*fit.prior.kernel),
      Rcpp::Named("values") = glue::to_r(fit.prior.parameters),
      Rcpp::Named("noise_sd") = fit.prior.noise_sd,
      Rcpp::Named("mean") = fit.prior.mean,
      Rcpp::Named("loglik") = fit.log_likelihood,
      Rcpp::Named("df") = static_cast<double>(fit.df),
      Rcpp::Named("at_bound") = at_bound, Rcpp::Named("axes") = axes,
      Rcpp::Named("estimate_mean") = fit.estimates_mean);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP core_inferring_gp(const Rcpp::List& priors, bool estimates,
                       const Rcpp::CharacterVector& held,
                       const Rcpp::CharacterVector& setting_names) {
  glue::require(priors.size() > 0, "the kernels");
  std::vector<fl::PersonalPrior> personal;
  for (SEXP prior : priors) {
    personal.emplace_back(glue::as_prior(prior), glue::as_names(setting_names));
  }
  return glue::hold(
      fl::inferring_gp(std::move(personal), estimates, glue::as_names(held)));
}

// [[Rcpp::export(rng = false)]]
SEXP core_compositional_learner(const Rcpp::CharacterVector& parts,
                                int most_parts) {
  return glue::hold(
      fl::compositional_learner(glue::as_names(parts), most_parts));
}

// For a `learner` from either of those two.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_choose_kernel(SEXP learner, const Rcpp::List& seen) {
  const auto* const chooser = dynamic_cast<const fl::KernelChooser*>(
      glue::held<fl::LearnerPtr>(learner).get());
  glue::require(chooser != nullptr, "a learner");
  fl::Footholds none;
  const fl::KernelChoice choice =
      chooser->choose({}, fl::EstimationPrompt(as_prompt(seen)), none);
  Rcpp::List fits;
  for (const fl::KernelFit& fit : choice.fits) {
    fits.push_back(kernel_fit_to_r(fit));
  }
  return Rcpp::List::create(
      Rcpp::Named("fits") = fits,
      Rcpp::Named("ranking") = glue::to_r(choice.ranking()),
      Rcpp::Named("chances") = glue::to_r(choice.chances));
}

// Each of the `fits` is a prior, with its `axes` and `estimate_mean`.
// [[Rcpp::export]]
SEXP core_plausible_gp_belief(const Rcpp::List& fits,
                              const Rcpp::NumericVector& chances,
                              const Rcpp::List& seen) {
  glue::require(fits.size() > 0 && fits.size() == chances.size(),
                "the estimates");
  std::vector<fl::KernelFit> rivals;
  for (const Rcpp::List fit : fits) {
    fl::KernelFit& rival =
        rivals.emplace_back(fl::KernelFit{glue::as_prior(fit), 0});
    if (Rf_isNull(fit["axes"]) == TRUE) continue;
    rival.ranges = as_ranges(fit["axes"], rival.prior.parameters.size() + 1);
    rival.estimates_mean = fit["estimate_mean"];
  }
  return glue::hold(fl::plausible_gp_belief(rivals, glue::view(chances),
                                            as_prompt(seen), glue::r_random()));
}

// What the optimiser sees, so that tests can check it.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_gradient(const Rcpp::List& prior, bool estimate_mean,
                            const Rcpp::List& seen) {
  const fl::GpPrior gp = glue::as_prior(prior);
  const auto at = fl::MarginalLikelihood(gp, estimate_mean, as_prompt(seen))
                      .evaluate(gp.values(), true);
  return Rcpp::List::create(Rcpp::Named("loglik") = at.log_likelihood,
                            Rcpp::Named("gradient") = glue::to_r(at.gradient));
}
