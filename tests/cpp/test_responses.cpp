#include <cmath>
#include <memory>

#include "check.h"
#include "learners/gp_learner.h"
#include "responses/drawings.h"
#include "responses/lessons.h"
#include "teaching/lookahead.h"
#include "teaching/utility.h"

namespace funclearn::test {
namespace {

LearnerPtr rbf_learner() {
  return gp_learner(rbf_prior(1, 0.2), kInfinity, {});
}

TaskPtr small_task(Index size, bool repeats) {
  const Points points{steps(size), noise(size)};
  return std::make_shared<Task>(
      Task{points, points, {}, {}, repeats, 0, rbf_learner()});
}

void test_search(Index size, bool repeats) {
  const TaskPtr task = small_task(4, repeats);
  const auto search =
      utility_search(task, Pupil{rbf_learner(), 1}, Vector(), task->candidates);
  const SetSpace space(4, size, repeats);
  const Vector utilities = search->all(space);
  for (Index rank = 0; rank < utilities.size(); ++rank) {
    Indices set = space.members(rank);
    const BeliefPtr belief =
        task->belief(*rbf_learner(), Vector(), picked(task->candidates, set));
    const double direct = log_expected_utility(belief->moments(task->targets.x),
                                               task->targets.y, 1);
    expect_near(utilities[rank], direct, "a set's utility");
    const Index last = set.back();
    set.pop_back();
    expect_near(search->after(set)[last], direct, "next utility");
  }
  expect_near(utilities[space.rank(search->best(space))], utilities.maxCoeff(),
              "the best set");
}

void test_lessons(bool ordered, double click_sd) {
  const TaskPtr task = small_task(3, true);
  std::vector<Lesson> lessons;
  for (Index first = 0; first < 3; ++first) {
    for (Index second = ordered ? 0 : first; second < 3; ++second) {
      lessons.push_back({0, picked(task->candidates, {first, second})});
    }
  }
  const std::vector<Strategy> strategies{
      {task, {spread_teacher()}, {}},
      {task, {extrema_teacher()}, {}},
      {task, {uncertainty_teacher(rbf_learner())}, {}},
      {task, {error_teacher(rbf_learner())}, {}},
      {task, {greedy_teacher({rbf_learner()})}, {}},
      {task, {random_teacher()}, {rbf_learner()}}};
  for (const Strategy& strategy : strategies) {
    const LikelihoodPtr likelihood =
        lesson_likelihood({strategy}, lessons, ordered);
    const Vector logs =
        likelihood->state(Vector(), first_indices(size_of(lessons)))
            ->pointwise(Eigen::Vector4d(1.5, 0.1, click_sd, 1));
    expect_near(logs.array().exp().sum(), 1, "lessons' total probability");
  }
}

void test_drawings() {
  const Points points{steps(3), noise(3)};
  const LearnerPtr white =
      gp_learner({white_kernel(), Vector::Ones(1), 0, 0, 1e-20}, kInfinity, {});
  const LikelihoodPtr likelihood =
      drawing_likelihood({{white, {}}}, {{0, points, {0, 2, 3}, 2, 1, 1}});
  Vector parameters(7);
  parameters << 0.5, 0.08, 1, 2, 0.5, 2, 0;
  Matrix expected(2, 2);
  expected << 1 + 4.25 / 2, std::exp(-0.75), std::exp(-0.75), 1 + 4.25;
  Vector gradient(7);
  expect_near(
      likelihood->state(Vector(), {0})->total(parameters, &gradient),
      Cholesky(expected, 0)
          .log_density(Eigen::Vector2d(points.y.head(2).mean(), points.y[2])),
      "a drawing's likelihood");
}

}  // namespace

void test_responses() {
  test_drawings();
  for (const bool flag : {false, true}) {
    for (const Index size : {1, 2, 4}) test_search(size, flag);
    test_lessons(flag, 0);
    test_lessons(flag, 0.7);
  }
}

}  // namespace funclearn::test
