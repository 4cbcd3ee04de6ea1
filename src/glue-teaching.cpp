#include "glue-teaching.h"

#include <memory>

#include "teaching/lookahead.h"
#include "teaching/teachers.h"
#include "teaching/utility.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

struct PoolUtilities {
  std::shared_ptr<const fl::SetUtilities> utilities;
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

// From R's own task.
fl::TaskLayout as_layout(const Rcpp::List& task) {
  const Rcpp::NumericVector candidates = task["candidates"];
  const Rcpp::NumericVector targets = task["targets"];
  const Rcpp::NumericVector known = task["known"];
  glue::require(candidates.size() > 0, "a task");
  return {glue::view(candidates), glue::view(targets), glue::view(known),
          task["repeats"]};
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
  const fl::Curve candidates = glue::as_curve(task["candidates"]);
  const fl::Curve targets = glue::as_curve(task["targets"]);
  glue::require(candidates.x.size() > 0 && targets.x.size() > 0, "a task");
  return glue::hold(fl::make_task(candidates, targets,
                                  glue::as_curve(task["known"]),
                                  task["repeats"], task["level"]));
}

// [[Rcpp::export(rng = false)]]
bool core_has_enough(SEXP learner, const Rcpp::NumericVector& x) {
  return fl::has_enough(*learner_of(learner), glue::as_inputs(x));
}

// [[Rcpp::export(rng = false)]]
double core_stand_in_variance(SEXP task) {
  return task_of(task)->stand_in().parameters[0];
}

// For each x, the `nearest` of the task's candidates and whether it
// `is_candidate`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_match_candidates(const Rcpp::List& task,
                                 const Rcpp::NumericVector& x) {
  const fl::TaskLayout layout = as_layout(task);
  fl::Indices nearest;
  std::vector<bool> is_candidate;
  for (const double each : x) {
    nearest.push_back(layout.nearest_candidate(each));
    is_candidate.push_back(layout.is_candidate(each));
  }
  return Rcpp::List::create(Rcpp::Named("nearest") = glue::to_r(nearest),
                            Rcpp::Named("is_candidate") = is_candidate);
}

// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector core_open_candidates(const Rcpp::List& task,
                                         const Rcpp::NumericVector& taught) {
  return glue::to_r(
             fl::Vector(as_layout(task).open_after(glue::view(taught)))) > 0;
}

// [[Rcpp::export(rng = false)]]
SEXP core_random_teacher() { return glue::hold(fl::random_teacher()); }

// [[Rcpp::export(rng = false)]]
SEXP core_spread_teacher() { return glue::hold(fl::spread_teacher()); }

// [[Rcpp::export(rng = false)]]
SEXP core_even_teacher(int count, double middle, double extent,
                       const Rcpp::CharacterVector& setting_names) {
  glue::require(count >= 1, "the places");
  return glue::hold(
      fl::even_teacher({count, middle, extent}, glue::as_names(setting_names)));
}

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
              const fl::Curve& taught) -> fl::Vector {
        const fl::Curve all =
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
  const fl::Curve points = glue::as_curve(taught);
  const fl::Matrix scores = glue::held<fl::Teacher>(teacher).scores(
      task_of(task), fl::Vector(), points,
      {fl::first_indices(points.x.size())});
  return glue::to_r(fl::Vector(scores.col(0)));
}

// [[Rcpp::export(rng = false)]]
SEXP core_set_utilities(SEXP task, SEXP learner, const Rcpp::List& pool) {
  const fl::Curve points = glue::as_curve(pool);
  return glue::hold(
      PoolUtilities{fl::set_utilities(task_of(task), {learner_of(learner)},
                                      fl::Vector(), points),
                    points.x.size()});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_next_utilities(SEXP sets,
                                        const Rcpp::IntegerVector& chosen) {
  const auto& pool = glue::held<PoolUtilities>(sets);
  return glue::to_r(
      pool.utilities->after(glue::as_indices(chosen, pool.pool_size)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector core_best_set(SEXP sets, int size, bool repeats) {
  const auto& pool = glue::held<PoolUtilities>(sets);
  return glue::to_r(
      pool.utilities->best(as_space(pool.pool_size, size, repeats)));
}

// [[Rcpp::export(rng = false)]]
double core_assumed_noise(SEXP sets) {
  return glue::held<PoolUtilities>(sets).utilities->noise_sd();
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
