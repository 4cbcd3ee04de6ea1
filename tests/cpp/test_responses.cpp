#include <cmath>

#include "check.h"
#include "responses/choice_fit.h"
#include "responses/drawing_likelihood.h"
#include "responses/lesson_likelihood.h"

namespace funclearn::test {
namespace {

void test_choices() {
  Matrix scores(2, 2);
  scores << 0, 2, 0, 0;
  const std::vector<Choices> people{{0, 0, 0, 1}, {0}, {1}};
  for (const bool lapse : {false, true}) {
    const auto fits =
        fit_choices(scores, {0, 2}, people, lapse, never_interrupt);
    expect_near(fits[0].gamma, std::log(3) / 2, "gamma");
    expect(fits[0].setting == 1 && fits[0].identified, "the best setting");
    expect(std::isinf(fits[1].gamma), "gamma = Inf");
    expect(fits[2].gamma == 0 && !fits[2].identified, "gamma = 0");
  }
}

void test_search(Index size, bool repeats) {
  const Vector x = steps(4);
  const Vector truth = noise(4);
  const GpPrior prior = rbf_prior(1, 0.2);
  const Lookahead lookahead =
      make_lookahead(GpPosterior(prior, Vector()).moments(Vector(), x), truth,
                     {0, 1, 2, 3}, {0, 1, 2, 3}, 0.04);
  const SetSpace space(4, size, repeats);
  const Vector utilities = all_log_utilities(lookahead, space, never_interrupt);
  for (Index rank = 0; rank < utilities.size(); ++rank) {
    std::vector<Index> set = space.members(rank);
    Vector taught(size);
    Vector heights(size);
    for (Index i = 0; i < size; ++i) {
      taught[i] = x[set[i]];
      heights[i] = truth[set[i]];
    }
    const double direct = log_expected_utility(
        GpPosterior(prior, taught).moments(heights, x), truth);
    expect_near(utilities[rank], direct, "a set's utility");
    const Index last = set.back();
    set.pop_back();
    expect_near(next_log_utilities(lookahead, set)[last], direct,
                "next utility");
  }
  expect_near(
      utilities[space.rank(best_set(lookahead, space, never_interrupt))],
      utilities.maxCoeff(), "the best set");
}

void test_lessons(bool ordered, double click_sd) {
  const Vector candidates = steps(3);
  const Matrix scores = candidates.replicate(1, ordered ? 2 : 3);
  const SetSpace space(3, 2, true);
  const Vector set_scores = noise(6);
  const LessonParameters parameters{1.5, 0.1, click_sd, Vector::Ones(1)};
  double picks = 0;
  double plans = 0;
  for (Index first = 0; first < 3; ++first) {
    for (Index second = ordered ? 0 : first; second < 3; ++second) {
      const Lesson lesson{{candidates.data(), 3},
                          {first, second},
                          ordered,
                          {scores.data(), 3, scores.cols()}};
      picks += std::exp(lesson_log_likelihood(lesson, parameters));
      plans +=
          std::exp(plan_log_likelihood(lesson, space, set_scores, parameters));
    }
  }
  expect_near(picks, 1, "lessons' total probability");
  expect_near(plans, 1, "plans' total probability");
}

void test_drawings() {
  const Vector x = steps(3);
  const Vector y = noise(3);
  const BinStarts starts{0, 2, 3};
  const BinnedResiduals binned =
      bin_residuals({Vector::Zero(3), Matrix::Identity(3, 3), 0, 0}, y, starts);
  const double step = std::exp(-0.5);
  Matrix expected(2, 2);
  expected << 1 + step / 2, step * (1 + step) / 2, step * (1 + step) / 2, 2;
  expect_near(drawing_log_likelihood(binned.residuals, binned.covariance, x,
                                     starts, {1, 2}),
              Cholesky(expected, 0)
                  .log_density(Eigen::Vector2d(y.head(2).mean(), y[2])),
              "a drawing's likelihood");
}

}  // namespace

void test_responses() {
  test_choices();
  test_drawings();
  for (const bool flag : {false, true}) {
    for (const Index size : {1, 2, 4}) test_search(size, flag);
    test_lessons(flag, 0);
    test_lessons(flag, 0.7);
  }
}

}  // namespace funclearn::test
