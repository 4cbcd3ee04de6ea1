#include <cmath>

#include "check.h"
#include "estimation/profile.h"
#include "numerics/optimiser.h"
#include "responses/choices.h"

namespace funclearn::test {
namespace {

// Rosenbrock's valley, with and without a wall across it.
void test_optimiser(double wall) {
  const auto valley = [](const Vector& at, Vector* gradient) {
    const double across = at[1] - square(at[0]);
    *gradient << 2 * (1 - at[0]) + 400 * at[0] * across, -200 * across;
    return -square(1 - at[0]) - 100 * square(across);
  };
  const double summit = std::min(wall, 1.0);
  expect_close(
      maximise_in_box(valley, Eigen::Vector2d(-1.2, 1), Eigen::Vector2d(-2, -2),
                      Eigen::Vector2d(wall, 2), 1e-12),
      Eigen::Vector2d(summit, square(summit)), "the summit", 1e-4);
}

// One trial, whose first option leads by the setting.
LikelihoodPtr leading_option() {
  Matrix scores(2, 2);
  scores << 0, 2, 0, 0;
  const auto score = [](const Vector& setting,
                        const Indices& /*trials*/) -> Vector {
    return Eigen::Vector2d(setting[0], 0);
  };
  return choice_likelihood(
      {{0, 2}, {Vector::Zero(1), Vector::Constant(1, 2)}, scores, score},
      {0, 0, 0, 1});
}

Space choice_space(double most_lapse) {
  const Axis gamma{Vector::Ones(1), 1, true, true, 1e-3, 1e3, 1, 0, kInfinity};
  const Axis lapse{Vector::Constant(1, most_lapse / 2),
                   most_lapse / 2,
                   most_lapse > 0,
                   false,
                   1e-9,
                   most_lapse - 1e-9,
                   0.3,
                   0,
                   most_lapse};
  return {{{Eigen::Vector2d(0, 2)}, gamma, lapse}, 1};
}

Survey survey_of(const Likelihood& likelihood, const Space& space,
                 const Indices& responses) {
  Surface surface(likelihood, responses);
  return survey(surface, space);
}

// A lapse rate of at most a quarter has no exact search, so it is climbed.
void test_choices(double most_lapse) {
  const LikelihoodPtr likelihood = leading_option();
  const Space space = choice_space(most_lapse);
  const std::vector<Indices> people{{0, 1, 2, 3}, {0}, {3}};
  std::vector<Survey> fits = solve_everyone(*likelihood, space, people)
                                 .value_or(std::vector<Survey>());
  expect(fits.empty() == (most_lapse == 0.25), "the exact search");
  for (const Indices& responses : people) {
    fits.push_back(survey_of(*likelihood, space, responses));
  }
  for (std::size_t first = 0; first < fits.size(); first += people.size()) {
    expect_near(fits[first].best.log_likelihood,
                3 * std::log(0.75) + std::log(0.25), "the maximum");
    expect(fits[first].best.values[0] == 2 && fits[first].identified,
           "the best setting");
    expect(std::isinf(fits[first + 1].best.values[1]), "gamma = Inf");
    expect(fits[first + 2].best.values[1] == 0 && !fits[first + 2].identified,
           "gamma = 0");
  }
}

void test_continuous_setting() {
  Space space = choice_space(0).holding(1, 1);
  space.axes[0] = {steps(5, -1), 0, true, false, -1, 3, 1, -1, 3};
  const LikelihoodPtr likelihood = leading_option();
  expect_near(survey_of(*likelihood, space, {0, 1, 2, 3}).best.values[0],
              std::log(3), "a continuous setting", 1e-3);
  Profile profile(*likelihood, {0, 1, 2, 3}, space, 2);
  for (const double end : profile.interval(0, 0.5)) {
    expect_near(3 * std::log(0.75) + std::log(0.25) - 3 * end +
                    4 * std::log1p(std::exp(end)),
                0.5, "an interval's end", 1e-4);
  }
}

// The search starts on a narrow hill at the origin. Only a hop leads from there
// to the broad and higher one at (2, -2, 2).
class TwoHills : public Likelihood, public State {
 public:
  Index response_count() const override { return 1; }
  Index parameter_count() const override { return 3; }
  StatePtr state(const Vector& /*setting*/,
                 const Indices& /*responses*/) const override {
    return std::make_shared<TwoHills>();
  }
  Vector pointwise(const Vector& at) const override {
    const double far = 1 - (at - Eigen::Vector3d(2, -2, 2)).squaredNorm() / 2;
    return Vector::Constant(1, std::max(-4 * at.squaredNorm(), far));
  }
  Index footprint() const override { return 1; }
};

void test_two_hills() {
  const Axis axis{Vector::Zero(1), 0, true, false, -5, 5, 1, -5, 5};
  const Space space{{axis, axis, axis}, 0};
  const TwoHills likelihood;
  const Estimate best = survey_of(likelihood, space, {0}).best;
  expect_near(best.log_likelihood, 1, "the higher hill", 1e-5);
  // Within 2 of the top, the hills have the radii 0.5 and 2.
  Profile profile(likelihood, {0}, space, 3, best.values);
  const std::vector<double> ends = profile.interval(0, 2);
  expect_near(ends[0], -0.5, "the end on the lower hill", 1e-3);
  expect_near(ends[1], 4, "the end on the higher hill", 1e-3);
}

}  // namespace

void test_estimation() {
  for (const double wall : {0.5, 2.0}) test_optimiser(wall);
  for (const double most_lapse : {0.0, 0.25, 1.0}) test_choices(most_lapse);
  test_continuous_setting();
  test_two_hills();
}

}  // namespace funclearn::test
