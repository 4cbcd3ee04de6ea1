#include "glue-teaching.h"

#include <memory>

#include "teaching/lookahead.h"
#include "teaching/teachers.h"
#include "teaching/utility.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

struct PoolSearch {
  std::shared_ptr<const fl::UtilitySearch> search;
  fl::Index pool_size;
};

fl::SetSpace as_space(fl::Index candidates, int size, bool repeats) {
  glue::require(size >= 1 && candidates >= (repeats ? 1 : size), "a set");
  return {candidates, size, repeats};
}

const fl::TaskPtr& task_of(SEXP task) { return glue::held<fl::TaskPtr>(task); }
const fl::LearnerPtr& learner_of(SEXP learner) {
  return glue::held<fl::LearnerPtr>(learner);
}

fl::Pupil as_pupil(const Rcpp::List& pupil) {
  return {learner_of(pupil["learner"]), pupil["unit"]};
}

}  // namespace

fl::Strategy glue::as_strategy(const Rcpp::List& strategy) {
  Strategy result{task_of(strategy["task"]), {}, {}};
  for (SEXP teacher : Rcpp::List(strategy["teachers"])) {
    result.teachers.push_back(held<Teacher>(teacher));
  }
  require(!result.teachers.empty(), "the teachers");
  if (Rf_isNull(strategy["planned_for"]) == FALSE) {
    result.planned_for = as_pupil(strategy["planned_for"]);
  }
  return result;
}

// [[Rcpp::export(rng = false)]]
double core_log_utility(const Rcpp::List& moments,
                        const Rcpp::NumericVector& truth) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(truth.size() > 0 && belief.mean.size() == truth.size(),
                "the targets");
  return fl::log_expected_utility(belief, glue::view(truth), 1);
}

// [[Rcpp::export(rng = false)]]
SEXP core_task(const Rcpp::List& task) {
  const fl::Points candidates = glue::as_points(task["candidates"]);
  const fl::Points targets = glue::as_points(task["targets"]);
  glue::require(candidates.x.size() > 0 && targets.x.size() > 0, "a task");
  return glue::hold(fl::TaskPtr(std::make_shared<fl::Task>(
      fl::Task{candidates, targets, glue::as_points(task["known"]),
               glue::as_indices(task["known_candidates"], candidates.x.size()),
               task["repeats"], task["level"], learner_of(task["blank"])})));
}

// [[Rcpp::export(rng = false)]]
SEXP core_random_teacher() { return glue::hold(fl::random_teacher()); }

// [[Rcpp::export(rng = false)]]
SEXP core_spread_teacher() { return glue::hold(fl::spread_teacher()); }

// [[Rcpp::export(rng = false)]]
SEXP core_extrema_teacher() { return glue::hold(fl::extrema_teacher()); }

// [[Rcpp::export(rng = false)]]
SEXP core_uncertainty_teacher(SEXP learner) {
  return glue::hold(fl::uncertainty_teacher(learner_of(learner)));
}

// [[Rcpp::export(rng = false)]]
SEXP core_error_teacher(SEXP learner) {
  return glue::hold(fl::error_teacher(learner_of(learner)));
}

// [[Rcpp::export(rng = false)]]
SEXP core_greedy_teacher(const Rcpp::List& pupil) {
  return glue::hold(fl::greedy_teacher(as_pupil(pupil)));
}

// `score` takes a setting, the x taught so far, and the parts of the task that
// depend on its function.
// [[Rcpp::export(rng = false)]]
SEXP core_r_teacher(const Rcpp::Function& score) {
  return glue::hold(fl::stepwise_teacher(
      [score](const fl::Task& task, const fl::Vector& setting,
              const fl::Points& taught) -> fl::Vector {
        const fl::Points all =
            fl::joined(fl::joined(task.candidates, task.targets), task.known);
        const Rcpp::List table =
            Rcpp::List::create(Rcpp::Named("x") = glue::to_r(all.x),
                               Rcpp::Named("y") = glue::to_r(all.y));
        const Rcpp::NumericVector scores =
            score(glue::to_r(setting), glue::to_r(taught.x),
                  Rcpp::List::create(Rcpp::Named("table") = table,
                                     Rcpp::Named("level") = task.level));
        glue::require(scores.size() == task.candidates.x.size(), "the scores");
        return glue::view(scores);
      }));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_teacher_scores(SEXP teacher, SEXP task,
                                        const Rcpp::List& taught) {
  const fl::Points points = glue::as_points(taught);
  const fl::Matrix scores = glue::held<fl::Teacher>(teacher).scores(
      task_of(task), fl::Vector(), points,
      {fl::first_indices(points.x.size())});
  return glue::to_r(fl::Vector(scores.col(0)));
}

// [[Rcpp::export(rng = false)]]
SEXP core_utility_search(SEXP task, SEXP learner, const Rcpp::List& pool) {
  const fl::Points points = glue::as_points(pool);
  return glue::hold(
      PoolSearch{fl::utility_search(task_of(task), {learner_of(learner)},
                                    fl::Vector(), points),
                 points.x.size()});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_next_utilities(SEXP search,
                                        const Rcpp::IntegerVector& chosen) {
  const auto& pool = glue::held<PoolSearch>(search);
  return glue::to_r(
      pool.search->after(glue::as_indices(chosen, pool.pool_size)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector core_best_set(SEXP search, int size, bool repeats) {
  const auto& pool = glue::held<PoolSearch>(search);
  return glue::to_r(pool.search->best(as_space(pool.pool_size, size, repeats)));
}

// [[Rcpp::export(rng = false)]]
double core_search_noise(SEXP search) {
  return glue::held<PoolSearch>(search).search->noise_sd();
}

// [[Rcpp::export(rng = false)]]
bool core_updates_by_rank_one(SEXP learner) {
  return learner_of(learner)->fixed_prior(fl::Vector()).has_value();
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector core_set_members(int candidates, int size, bool repeats,
                                     int rank) {
  const fl::SetSpace space = as_space(candidates, size, repeats);
  glue::require(rank >= 1 && rank <= space.count(), "a set's rank");
  return glue::to_r(space.members(rank - 1));
}
