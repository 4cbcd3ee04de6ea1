#include "glue.h"
#include "learners/associative.h"
#include "learners/trend.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

// The two slots count from one, and are 0 for a value that is not fitted.
// [[Rcpp::export(rng = false)]]
SEXP core_associative_learner(const Rcpp::List& association,
                              const Rcpp::IntegerVector& slots) {
  glue::require(slots.size() == 2, "the slots");
  return glue::hold(fl::associative_learner(
      {association["extrapolates"], association["width"], association["rate"],
       association["lowest"], association["highest"],
       association["first_guess"]},
      slots[0] - 1, slots[1] - 1));
}

// [[Rcpp::export(rng = false)]]
SEXP core_with_trend(SEXP learner, const Rcpp::Function& trend) {
  return glue::hold(
      fl::with_trend(glue::held<fl::LearnerPtr>(learner),
                     [trend](const fl::Vector& x) -> fl::Vector {
                       const Rcpp::NumericVector heights = trend(glue::to_r(x));
                       glue::require(heights.size() == x.size(), "a trend");
                       return glue::view(heights);
                     }));
}

// What a learner with no free parameters believes at x: jointly, or at each.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_believed(SEXP learner, const Rcpp::List& seen,
                         const Rcpp::NumericVector& x, bool joint) {
  const fl::BeliefPtr belief = glue::held<fl::LearnerPtr>(learner)->learn(
      {}, glue::as_points(seen).view());
  return joint ? glue::to_r(belief->moments(glue::view(x)))
               : glue::to_r(belief->marginals(glue::view(x)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_scores(SEXP learner, const Rcpp::List& layout,
                                const Rcpp::String& rule,
                                const Rcpp::NumericVector& setting) {
  fl::interrupt();
  return glue::to_r(glue::held<fl::LearnerPtr>(learner)->scores(
      glue::view(setting), glue::as_trials(layout), glue::as_rule(rule)));
}
