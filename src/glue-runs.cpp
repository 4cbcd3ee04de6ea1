#include <algorithm>

#include "glue.h"
#include "responses/predictions.h"
#include "responses/searches.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

fl::Observer as_observer(const Rcpp::List& observer) {
  fl::Observer result{nullptr, observer["level"], observer["sd"]};
  if (Rf_isNull(observer["learner"]) == FALSE) {
    result.learner = glue::held<fl::LearnerPtr>(observer["learner"]);
  }
  return result;
}

// It has `x`, `y`, `step`, the numbers of the `asked` rows and an `observer`.
fl::Run as_run(const Rcpp::List& run, const fl::Vector& first_places) {
  const fl::Points points = glue::as_points(run);
  const Rcpp::IntegerVector steps = run["step"];
  fl::Indices asked = glue::as_indices(run["asked"], points.x.size());
  glue::require(
      steps.size() > 0 && steps.size() == points.x.size() &&
          points.x.allFinite() &&
          std::is_sorted(asked.begin(), asked.end(), std::less_equal<>()),
      "a run");
  fl::Run result{points.x,
                 points.y,
                 {steps.begin(), steps.end()},
                 std::move(asked),
                 first_places};
  result.observer = as_observer(run["observer"]);
  return result;
}

// The table has a `run`, and a `turn` among that run's asked rows.
std::vector<fl::Turn> as_turns(const Rcpp::List& table,
                               const std::vector<fl::Run>& runs) {
  const fl::Indices run = glue::as_indices(table["run"], fl::size_of(runs));
  const Rcpp::IntegerVector turn = table["turn"];
  glue::require(turn.size() == fl::size_of(run), "the responses");
  std::vector<fl::Turn> turns;
  for (int i = 0; i < turn.size(); ++i) {
    glue::require(turn[i] >= 1 && turn[i] <= fl::size_of(runs[run[i]].asked),
                  "a response");
    turns.push_back({run[i], turn[i] - 1});
  }
  return turns;
}

fl::Vector candidates_of(const Rcpp::List& searcher) {
  const Rcpp::NumericVector candidates = searcher["candidates"];
  glue::require(candidates.size() > 0 && glue::view(candidates).allFinite() &&
                    std::is_sorted(candidates.begin(), candidates.end(),
                                   std::less_equal<>()),
                "the candidates");
  return glue::view(candidates);
}

// It has `candidates`, their `spacing` and `repeats`.
fl::Searcher as_searcher(const Rcpp::List& searcher) {
  return {candidates_of(searcher).size(), searcher["spacing"],
          searcher["repeats"]};
}

fl::Vector as_pick_parameters(const Rcpp::NumericVector& parameters) {
  glue::require(parameters.size() == fl::kPickParameterCount, "the parameters");
  return glue::view(parameters);
}

}  // namespace

// The predictions are turns, each with an `answer` and a `wild_range`.
// [[Rcpp::export(rng = false)]]
SEXP core_prediction_likelihood(const Rcpp::List& runs,
                                const Rcpp::List& predictions) {
  std::vector<fl::Run> met;
  for (SEXP run : runs) met.push_back(as_run(run, {}));
  const std::vector<fl::Turn> turns = as_turns(predictions, met);
  const Rcpp::NumericVector answers = predictions["answer"];
  const Rcpp::NumericVector ranges = predictions["wild_range"];
  glue::require(
      answers.size() == fl::size_of(turns) && ranges.size() == answers.size(),
      "the answers");
  std::vector<fl::Prediction> given;
  given.reserve(turns.size());
  for (int i = 0; i < answers.size(); ++i) {
    given.push_back({turns[i], answers[i], ranges[i]});
  }
  return glue::hold(
      fl::prediction_likelihood(std::move(met), std::move(given)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_believed_answers(const Rcpp::NumericVector& setting,
                                 const Rcpp::List& run) {
  const fl::Run steps = as_run(run, {});
  Rcpp::List result =
      glue::to_r(fl::believed_answers(glue::view(setting), steps));
  result["gap"] = glue::to_r(fl::gaps_to_feedback(steps));
  return result;
}

// [[Rcpp::export(rng = false)]]
SEXP core_search_likelihood(const Rcpp::List& searcher, const Rcpp::List& runs,
                            const Rcpp::List& picks) {
  const fl::Vector candidates = candidates_of(searcher);
  std::vector<fl::Run> met;
  for (SEXP run : runs) {
    met.push_back(as_run(run, candidates));
    for (const fl::Index row : met.back().asked) {
      glue::require(met.back().at[row] < candidates.size(), "a pick");
    }
  }
  std::vector<fl::Turn> turns = as_turns(picks, met);
  return glue::hold(fl::search_likelihood(as_searcher(searcher), std::move(met),
                                          std::move(turns)));
}

// For each candidate at each asked row in turn.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_offers(const Rcpp::List& searcher,
                       const Rcpp::NumericVector& setting,
                       const Rcpp::NumericVector& parameters,
                       const Rcpp::List& run) {
  fl::interrupt();
  const fl::Offers offers =
      fl::offers_in(as_searcher(searcher), glue::view(setting),
                    as_run(run, candidates_of(searcher)));
  const auto flat = [](const Eigen::ArrayXXd& table) {
    return Rcpp::NumericVector(table.data(), table.data() + table.size());
  };
  return Rcpp::List::create(
      Rcpp::Named("mean") = flat(offers.mean),
      Rcpp::Named("sd") = flat(offers.sd),
      Rcpp::Named("probability") =
          flat(offers.chances(as_pick_parameters(parameters))));
}

// The `hidden` function has a height `y` at each candidate, and a `noise_sd`.
// [[Rcpp::export]]
Rcpp::List core_simulate_search(const Rcpp::List& searcher,
                                const Rcpp::NumericVector& setting,
                                const Rcpp::NumericVector& parameters,
                                const Rcpp::List& run,
                                const Rcpp::List& hidden) {
  const fl::Vector candidates = candidates_of(searcher);
  const Rcpp::NumericVector heights = hidden["y"];
  glue::require(heights.size() == candidates.size(), "a hidden function");
  const fl::Run filled = fl::simulate_search(
      as_searcher(searcher), glue::view(setting),
      as_pick_parameters(parameters), as_run(run, candidates),
      glue::view(heights), hidden["noise_sd"], glue::r_random());
  return Rcpp::List::create(
      Rcpp::Named("x") = glue::to_r(fl::elements(filled.places, filled.at)),
      Rcpp::Named("y") = glue::to_r(filled.y));
}
