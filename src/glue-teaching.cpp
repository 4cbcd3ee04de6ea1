#include "core/lesson_likelihood.h"
#include "glue.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

// A lookahead lives only within one call of teach() or of a fit, and is large,
// so R holds it by pointer. No object that users get has one.
using LookaheadPtr = Rcpp::XPtr<fl::Lookahead>;

fl::Index candidate_count(const LookaheadPtr& lookahead) {
  return lookahead->plain.error.size();
}

fl::SetSpace as_space(fl::Index candidates, int size, bool repeats) {
  glue::require(size >= 1 && candidates >= (repeats ? 1 : size), "a set");
  return {candidates, size, repeats};
}

Rcpp::IntegerVector from_one(const std::vector<fl::Index>& indices) {
  return Rcpp::IntegerVector(indices.begin(), indices.end()) + 1;
}

fl::LessonParameters as_parameters(const Rcpp::List& parameters) {
  const Rcpp::NumericVector weights = parameters["weights"];
  glue::require(weights.size() > 0, "the weights");
  return {parameters["beta"], parameters["lapse"], parameters["click_sd"],
          glue::view(weights)};
}

double one_lesson_loglik(const Rcpp::List& state,
                         const fl::LessonParameters& parameters) {
  const Rcpp::NumericVector candidates = state["candidates"];
  const Rcpp::NumericMatrix scores = state["scores"];
  const fl::Lesson lesson{glue::view(candidates),
                          glue::as_indices(state["cells"], candidates.size()),
                          state["ordered"], glue::view(scores)};
  const auto n = static_cast<int>(lesson.cells.size());
  glue::require(n > 0 && (lesson.ordered || n < 30), "a lesson");
  const int histories = lesson.ordered ? n : (1 << n) - 1;
  glue::require(scores.nrow() == candidates.size() &&
                    scores.ncol() == histories * parameters.weights.size(),
                "a lesson's scores");
  if (!state.containsElementNamed("set_scores")) {
    return fl::lesson_log_likelihood(lesson, parameters);
  }
  const Rcpp::NumericVector set_scores = state["set_scores"];
  const fl::SetSpace space =
      as_space((lesson.scores.col(0).array() != -fl::kInfinity).count(), n,
               state["repeats"]);
  glue::require(space.count() == static_cast<double>(set_scores.size()),
                "the sets' scores");
  return fl::plan_log_likelihood(lesson, space, glue::view(set_scores),
                                 parameters);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
double core_log_utility(const Rcpp::List& moments,
                        const Rcpp::NumericVector& truth) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(truth.size() > 0 && belief.mean.size() == truth.size(),
                "the targets");
  return fl::log_expected_utility(belief, glue::view(truth));
}

// [[Rcpp::export(rng = false)]]
SEXP core_lookahead(const Rcpp::List& moments, const Rcpp::NumericVector& truth,
                    const Rcpp::IntegerVector& targets,
                    const Rcpp::IntegerVector& candidates,
                    double noise_variance) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(belief.mean.size() == truth.size() && targets.size() > 0,
                "the targets");
  return LookaheadPtr(new fl::Lookahead(fl::make_lookahead(
      belief, glue::view(truth), glue::as_indices(targets, truth.size()),
      glue::as_indices(candidates, truth.size()), noise_variance)));
}

// R cannot see a lookahead's size, so it would collect one too late.
// [[Rcpp::export(rng = false)]]
void core_release_lookahead(SEXP pointer) { LookaheadPtr(pointer).release(); }

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_next_utilities(SEXP pointer,
                                        const Rcpp::IntegerVector& chosen) {
  const LookaheadPtr lookahead(pointer);
  return glue::to_r(fl::next_log_utilities(
      *lookahead, glue::as_indices(chosen, candidate_count(lookahead))));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector core_best_set(SEXP pointer, int size, bool repeats) {
  const LookaheadPtr lookahead(pointer);
  return from_one(fl::best_set(
      *lookahead, as_space(candidate_count(lookahead), size, repeats),
      glue::interrupt));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_all_utilities(SEXP pointer, int size, bool repeats) {
  const LookaheadPtr lookahead(pointer);
  return glue::to_r(fl::all_log_utilities(
      *lookahead, as_space(candidate_count(lookahead), size, repeats),
      glue::interrupt));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector core_set_members(int candidates, int size, bool repeats,
                                     int rank) {
  const fl::SetSpace space = as_space(candidates, size, repeats);
  glue::require(rank >= 1 && rank <= space.count(), "a set's rank");
  return from_one(space.members(rank - 1));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_pick_probabilities(const Rcpp::NumericMatrix& scores,
                                            const Rcpp::List& parameters) {
  const fl::LessonParameters values = as_parameters(parameters);
  glue::require(scores.nrow() > 0 && scores.ncol() == values.weights.size(),
                "the scores");
  return glue::to_r(fl::pick_probabilities(glue::view(scores), values));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_lesson_loglik(const Rcpp::List& lessons,
                                       const Rcpp::List& parameters) {
  const fl::LessonParameters values = as_parameters(parameters);
  Rcpp::NumericVector result(lessons.size());
  for (R_xlen_t i = 0; i < lessons.size(); ++i) {
    result[i] = one_lesson_loglik(lessons[i], values);
  }
  return result;
}
