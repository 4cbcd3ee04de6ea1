#include <cmath>
#include <memory>

#include "check.h"
#include "gp/learner.h"
#include "linalg/wide_lanes.h"
#include "mixtures/learner.h"
#include "responses/answer_likelihoods.h"
#include "responses/choices.h"
#include "responses/drawing_measures.h"
#include "responses/drawings.h"
#include "responses/hidden.h"
#include "responses/lessons.h"
#include "responses/predictions.h"
#include "responses/searches.h"
#include "responses/softmax.h"
#include "spectra/model.h"
#include "teaching/lookahead.h"
#include "teaching/utility.h"

namespace funclearn::test {
namespace {

LearnerPtr rbf_learner() {
  return gp_learner(PersonalPrior(rbf_prior(1, 0.2)));
}

// It switches between a Gaussian process and a belief with two peaks.
LearnerPtr peaked_learner() {
  const auto mix = [](const LearnerPtr& other, Combination way) {
    const Mixture mixture{
        {rbf_learner(), other}, way, Vector::Constant(1, 0.4), {"weight"}, 1};
    return std::make_shared<MixtureLearner>(mixture, Names());
  };
  const LearnerPtr wide = gp_learner(PersonalPrior(rbf_prior(4, 0.5)));
  return mix(mix(wide, Combination::kEvidence), Combination::kSwitch);
}

// With the lanes apart in each parameter alone, and then in all at once.
void expect_rough_totals(const State& state, const Vector& parameters,
                         const std::string& what, Index discrete) {
  Batch all_apart = in_all_lanes(parameters);
  std::vector<Batch> batches;
  for (Index k = 0; k < parameters.size(); ++k) {
    if (k == discrete) continue;
    all_apart.col(k) *= (0.2 * noise(kLanes)).array().exp();
    batches.push_back(in_all_lanes(parameters));
    batches.back().col(k) = all_apart.col(k);
  }
  batches.push_back(all_apart);
  // What a state remembers of one batch must not reach the next.
  batches.push_back(in_all_lanes(all_apart.row(1)));
  batches.push_back(batches[0]);
  for (const Batch& batch : batches) {
    const PerLane totals = state.rough_totals(batch);
    for (Index lane = 0; lane < kLanes; ++lane) {
      expect_near(totals[lane], state.total(batch.row(lane), nullptr),
                  what + "'s rough total", 1e-4);
    }
  }
}

// Against central differences, but for any discrete parameter.
void expect_gradient(const State& state, const Vector& parameters,
                     const std::string& what, Index discrete = -1) {
  Vector gradient = Vector::Zero(parameters.size());
  const double total = state.total(parameters, &gradient);
  expect_near(total, state.pointwise(parameters).sum(), what + "'s total");
  expect_rough_totals(state, parameters, what, discrete);
  for (Index k = 0; k < parameters.size(); ++k) {
    if (k == discrete) continue;
    const Vector step = 1e-6 * Vector::Unit(parameters.size(), k);
    const double rise = state.total(parameters + step, nullptr) -
                        state.total(parameters - step, nullptr);
    expect_near(gradient[k], rise / 2e-6, what + "'s gradient", 1e-5);
  }
}

TaskPtr small_task(Index size, bool repeats) {
  const Curve points{steps(size), noise(size)};
  return make_task(points, points, {}, repeats, 0);
}

void test_sets(Index size, bool repeats) {
  const TaskPtr task = small_task(4, repeats);
  const auto sets =
      set_utilities(task, Pupil{rbf_learner(), 1}, Vector(), task->candidates);
  const SetSpace space(4, size, repeats);
  const Vector utilities = sets->all(space);
  for (Index rank = 0; rank < utilities.size(); ++rank) {
    Indices set = space.members(rank);
    const BeliefPtr belief =
        task->belief(*rbf_learner(), Vector(), picked(task->candidates, set));
    const double direct = log_expected_utility(belief->moments(task->targets.x),
                                               task->targets.y, 1);
    expect_near(utilities[rank], direct, "a set's utility");
    const Index last = set.back();
    set.pop_back();
    expect_near(sets->after(set)[last], direct, "next utility");
  }
  expect_near(utilities[space.rank(sets->best(space))], utilities.maxCoeff(),
              "the best set");
}

void test_lessons(bool ordered, double click_sd) {
  const TaskPtr task = small_task(3, true);
  std::vector<Lesson> lessons;
  for (Index first = 0; first < 3; ++first) {
    for (Index second = ordered ? 0 : first; second < 3; ++second) {
      lessons.push_back(
          {0, picked(task->candidates, {first, second}), ordered});
    }
  }
  const std::vector<Strategy> strategies{
      {task, {spread_teacher()}, {}},
      {task, {even_teacher({2, 0.5, 0.5}, {})}, {}},
      {task, {extrema_teacher()}, {}},
      {task, {uncertainty_teacher(rbf_learner())}, {}},
      {task, {error_teacher(rbf_learner())}, {}},
      {task, {greedy_teacher({rbf_learner()})}, {}},
      {task, {random_teacher()}, {rbf_learner()}}};
  for (const Strategy& strategy : strategies) {
    const LikelihoodPtr likelihood = lesson_likelihood({strategy}, lessons);
    const Vector logs =
        likelihood->state(Vector(), first_indices(size_of(lessons)))
            ->pointwise(Eigen::Vector4d(1.5, 0.1, click_sd, 1));
    expect_near(logs.array().exp().sum(), 1, "lessons' total probability");
  }
}

// Puts its `values` through each operation of some lanes.
struct Operations {
  const Lanes::Floats& values;
  Lanes::Floats& floats;
  PerLane& doubles;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    const AnyLanes x = AnyLanes::read(values.data());
    (quick_exp2(x) / inverse_root(1 + square(x))).write(floats.data());
    const DoublesLike<AnyLanes> fine(x);
    (fine_exp(smaller(fine, 100)) * inverse_root(1 + fine * fine))
        .write(doubles.data());
  }
};

void test_lanes() {
  const Lanes::Floats values = Lanes::Floats::LinSpaced(-130.2F, 125.7F);
  Lanes::Floats floats;
  PerLane doubles;
  in_widest_lanes(Operations{values, floats, doubles});
  for (Index lane = 0; lane < kLanes; ++lane) {
    const double x = values[lane];
    const double power =
        std::exp2(std::clamp(values[lane], -kFarthestPower, kFarthestPower));
    expect_near(floats[lane] / (power * std::hypot(1, x)), 1,
                "single precision in lanes", 1e-5);
    expect_near(doubles[lane] * std::hypot(1, x) / std::exp(std::min(x, 100.0)),
                1, "double precision in lanes", 1e-13);
  }
}

void test_rough_choices() {
  const ChoiceDesign design{{0, 3, 4, 6}, {Vector()}, noise(6), {}};
  const StatePtr state =
      choice_likelihood(design, {2, 3, 4, 0})->state(Vector(), {0, 1, 2, 3});
  for (const double lapse : {0.0, 0.1}) {
    expect_rough_totals(*state, Eigen::Vector2d(1.5, lapse), "choices", -1);
  }
  expect_gradient(*state, Eigen::Vector2d(1.5, 0.1), "choices");
}

// A perfect copy of the first points of a zigzag, which is also the target.
void test_measures(Index size) {
  Curve zigzag{steps(6), Vector(6)};
  zigzag.y << 0, 2, 1, 3, 2, 4;
  const Curve copy{zigzag.x.head(size), zigzag.y.head(size)};
  const Vector measures = measure_drawing(copy, copy, zigzag, zigzag);
  expect_near(measures[kTargetRmse], 0, "a copy's error");
  if (size >= 3) expect_near(measures[kRoughnessRatio], 1, "its roughness");

  const Curve later{copy.x.array() + 9, copy.y};
  const Vector beyond = measure_drawing(later, later, copy, {});
  expect(std::isnan(beyond[kRoughnessRatio]) == (size < 3),
         "roughness needs three points");
  expect(std::isnan(measure_drawing(copy, copy, {}, {})[kSlopeRatio]),
         "a ratio needs a prompt");
}

void test_drawings() {
  const Curve points{steps(3), noise(3)};
  const LearnerPtr white =
      gp_learner(PersonalPrior({white_kernel(), Vector::Ones(1), 0, 0, 1e-20}));
  const Picture picture{2, 0, 1, 1};
  const LikelihoodPtr likelihood =
      drawing_likelihood({{white, {}}}, {{0, points, {0, 2, 3}, picture}});
  Vector parameters(kDrawingParameterCount);
  parameters << 0.5, 0.08, 1, 2, 0.5, 2, 0, 0, 0;
  Matrix expected(2, 2);
  expected << 1 + 4.25 / 2, std::exp(-0.75), std::exp(-0.75), 1 + 4.25;
  expect_near(
      likelihood->state(Vector(), {0})->total(parameters, nullptr),
      Cholesky(expected, 0)
          .log_density(Eigen::Vector2d(points.y.head(2).mean(), points.y[2])),
      "a drawing's likelihood");

  parameters << 0.5, 0.4, 1, 2, 1.5, 2, 0.3, 0.2, 0.5;
  const Picture larger{4, 0.5, 2, 3};
  const Curve stroke{
      steps(5), simulate_stroke(*peaked_learner()->learn({}, points.points()),
                                steps(5), parameters, larger, seeded_random())};
  for (const LearnerPtr& learner : {rbf_learner(), peaked_learner()}) {
    const LikelihoodPtr two = drawing_likelihood(
        {{learner, points.points()}}, {{0, stroke, {0, 1, 2, 4, 5}, larger},
                                       {0, stroke, first_indices(6), picture}});
    for (const double smoothness : {0.5, 1.5, 2.5, kInfinity}) {
      parameters[kErrorSmoothness] = smoothness;
      expect_gradient(*two->state(Vector(), {0, 1}), parameters, "drawings",
                      kErrorSmoothness);
    }
  }

  // A fine tremor on a smooth curve far from 0 needs every digit of a float.
  parameters << 0.9, 0.05, 0.01, 3, kInfinity, 0.002, 0.5, 0.01, 0.3;
  const Vector x = steps(20) / 5;
  const Picture high{4, 1000, 1, 1};
  const LearnerPtr smooth = gp_learner(
      PersonalPrior({rbf_kernel(), Eigen::Vector2d(1, 1), 0.01, 1000, 1e-10}));
  const Curve fine{x, simulate_stroke(*smooth->learn({}, {}), x, parameters,
                                      high, seeded_random())};
  expect_rough_totals(
      *drawing_likelihood({{smooth, {}}}, {{0, fine, first_indices(21), high}})
           ->state(Vector(), {0}),
      parameters, "a fine drawing", kErrorSmoothness);
}

// Two drawings share a prompt, and a third has none.
void test_spectrum_gradient() {
  const Picture picture{4, 0.5, 2, 3};
  const auto drawing = [&](Index prompt) {
    return Drawing{prompt, {steps(5, 2), noise(5)}, {0, 1, 2, 4, 5}, picture};
  };
  const GroupDrawings drawings({{steps(3), noise(3)}, {}},
                               {drawing(0), drawing(1), drawing(0)},
                               {0.1, -0.3});
  Array starts(11);
  starts << 1.2, 0.4, 0.7, 0.2, 0.3, 2, 2.5, 0.2, 0.3, 0.1, 0.3;
  OtherRanges ranges{starts, starts - 0.1, starts + 0.1, Array::Ones(11)};
  ranges.units[kPriorVariance] = 0;
  const SpectralModel model =
      SpectralModel(drawings, 1, ranges).with_lines(0.2);
  const Vector position = model.start();
  // The lines follow the hand, with their frequency, their width and a weight
  // each.
  const Index of_lines =
      position.size() - SpectralModel(drawings, 1, ranges).start().size();
  const Index first_other = position.size() - of_lines - starts.size();
  const Index smoothness = first_other + kFirstOfHand + kErrorSmoothness;
  Vector gradient;
  model.log_likelihood(position, {0, 1, 2}, &gradient);
  // The first bands, and all that follows the bands.
  for (Index k = 0; k < position.size(); ++k) {
    if ((k > 3 && k < first_other) || k == smoothness) continue;
    const Vector step = 1e-6 * Vector::Unit(position.size(), k);
    const double rise =
        model.log_likelihood(position + step, {0, 1, 2}, nullptr) -
        model.log_likelihood(position - step, {0, 1, 2}, nullptr);
    expect_near(gradient[k], rise / 2e-6, "a spectrum's gradient", 1e-5);
  }
}

Run run_of(const Inputs& x, const Vector& y, Index first_asked,
           const Inputs& places) {
  Indices asked = first_indices(x.rows());
  asked.erase(asked.begin(), asked.begin() + first_asked);
  Run run(x, y, first_indices(x.rows()), asked, places);
  run.observer = {rbf_learner(), 0, 1};
  return run;
}

std::vector<Turn> all_turns(const Run& run) {
  std::vector<Turn> turns;
  for (const Index asked : first_indices(size_of(run.asked))) {
    turns.push_back({0, asked});
  }
  return turns;
}

void test_searches(bool repeats) {
  const Searcher searcher{6, Vector::Ones(1), repeats};
  Vector parameters(kFirstFeature);
  parameters << 2, -0.5, 0.2, -1, 0.5, 0.3, 0.6, -0.4, 0.7, 0, 0, 0.1;
  const Random random = seeded_random();
  const Run run =
      simulate_search(searcher, Vector(), parameters,
                      run_of(Vector::Zero(5), Vector::Zero(5), 1, steps(6)),
                      known_function(noise(6), 0.1, random), random);
  const Table chances =
      offers_at(searcher, Vector(), {run}, all_turns(run)).chances(parameters);
  expect_close(chances.colwise().sum().matrix(), Matrix::Ones(1, 4),
               "a pick's total chance");
  const StatePtr state = search_likelihood(searcher, {run}, all_turns(run))
                             ->state(Vector(), first_indices(4));
  expect_near(state->pointwise(parameters)[2], std::log(chances(run.at[3], 2)),
              "a pick's likelihood");
  expect_gradient(*state, parameters, "a search");
  Vector extreme = parameters;
  extreme.head(4) << 100, 3, 0.2, -500;
  expect_rough_totals(*state, extreme, "an extreme search", -1);
  // The first pick is either at an end or not, so one of these rules it out.
  const Vector to_the_ends = 500 * Vector::Unit(kFirstFeature, kPickEnds);
  expect(state->rough_totals(in_all_lanes(to_the_ends)).isNaN().all() ||
             state->rough_totals(in_all_lanes(-to_the_ends)).isNaN().all(),
         "picks that a float cannot hold are left to the exact total");
  Bounds bounds{Vector::Constant(kFirstFeature, -3),
                Vector::Constant(kFirstFeature, 3)};
  bounds.lower[kPickGamma] = bounds.lower[kPickLapse] = 0;
  bounds.upper[kPickGamma] = kInfinity;
  bounds.upper[kPickLapse] = 1;
  const Maximum top =
      state->solve(bounds, parameters, {1e-6}).value_or(Maximum{parameters, 1});
  expect_near(top.log_likelihood, state->total(top.parameters, nullptr),
              "the picks' top");
  expect(top.log_likelihood > state->total(parameters, nullptr),
         "a climb rises");
}

// With only a pull, a tile's odds fall with its distance from the last pick.
void test_grid_search() {
  Inputs tiles(3, 2);
  tiles << 0, 0, 3, 4, 0, 2;
  const Run run = run_of(rows_of(tiles, {0, 1}), noise(2), 1, tiles);
  const Table chances =
      offers_at({3, Vector::Ones(2), true}, Vector(), {run}, all_turns(run))
          .chances(Vector::Unit(kFirstFeature, kPickPull));
  expect_near(chances(1, 0) / chances(2, 0), std::exp(2 - 5),
              "a pull on a grid");
}

// With every habit and a feature, on a function that is drawn as it is picked.
void test_grid_habits() {
  Inputs tiles(12, 2);
  for (Index c = 0; c < 12; ++c) {
    tiles.row(c) << static_cast<double>(c % 4),
        std::floor(static_cast<double>(c) / 4);
  }
  Searcher searcher{12, Vector::Ones(2), true, 1};
  searcher.features = [](const Run& /*run*/, Index /*row*/,
                         const Marginals& belief) -> Matrix {
    return belief.mean.cwiseProduct(belief.sd);
  };
  Vector parameters(kFirstFeature + 1);
  parameters << 2, -0.5, 0.2, 1, 0.5, 0.3, 0.6, -0.4, 0.7, 0.9, -0.3, 0.1, 0.8;
  const Random random = seeded_random();
  const Run blank = run_of(Inputs::Zero(15, 2), Vector::Zero(15), 1, tiles);
  GuessedFunctions guessed;
  const Run run = simulate_search(
      searcher, Vector(), parameters, blank,
      guessed.behind(blank, rbf_learner(), 0.1, random), random);
  const LikelihoodPtr likelihood =
      search_likelihood(searcher, {run}, all_turns(run));
  expect_gradient(*likelihood->state(Vector(), first_indices(14)), parameters,
                  "a grid search");
}

// Items with several inputs have deviations of their own.
void test_cues() {
  const double none = std::nan("");
  Inputs items(3, 2);
  items << 0, 0, 1, 5, 2, 1;
  Vector y(8);
  y << 0.5, -0.5, none, none, none, none, none, none;
  const Run run =
      run_of(rows_of(items, {0, 1, 2, 0, 2, 1, 0, 2}), y, 1, Inputs(0, 2));
  Vector parameters(kAnswerParameterCount);
  parameters << 0.5, 0.3, 0.4, 0.1, 0.2, 0.3, 0.5, 0.4, 0.6, 0.2, 0.7, 6;
  const LikelihoodPtr likelihood =
      prediction_likelihood({run}, {{0, noise(7), 4}}, all_turns(run), {});
  expect_gradient(*likelihood->state(Vector(), first_indices(7)), parameters,
                  "judgements from cues");
}

void test_predictions(Scale scale, const LearnerPtr& learner) {
  const double none = std::nan("");
  Vector x(9);
  Vector y(9);
  x << 0, 1, 2, 3, 2, 4, 1, 5, 5;
  y << 0.5, -0.5, none, none, none, 0.3, none, none, none;
  Run run = run_of(x, y, 1, Inputs(0, 1));
  run.observer.learner = learner;
  Vector parameters(kAnswerParameterCount);
  // With so much dismissal, ordinary answers are half taken for strays.
  parameters << 0.5, 0.3, 0.4, 0.1, 0.2, 0.3, 0.5, 0.4, 0.6, 0.2, 0.7, 6;
  const Vector answers = simulate_answers(Vector(), parameters, run, Vector(),
                                          scale, seeded_random());
  const LikelihoodPtr likelihood =
      prediction_likelihood({run}, {{0, answers, 4}}, all_turns(run), scale);
  const StatePtr all = likelihood->state(Vector(), first_indices(8));
  expect_gradient(*all, parameters, "predictions");
  const StatePtr some = likelihood->state(Vector(), {2, 6});
  expect_gradient(*some, parameters, "some predictions");
  expect_close(some->pointwise(parameters),
               elements(all->pointwise(parameters), {2, 6}),
               "an answer's likelihood among others");
}

// Answers from 0.1 to 100,000 SDs off fill more than one group. They have one
// peak or two, and heights in some `unit`.
void test_far_answers(double unit, double lapse, double slip) {
  constexpr Index kCount = 13;
  const std::vector<Peak> peaks{{0.7, unit, -unit, square(unit)},
                                {0.3, -2 * unit, unit, 9 * square(unit)}};
  const double log_wild = -std::log(10 * unit);
  const Array misses =
      unit * (std::log(10.0) * Array::LinSpaced(kCount, -1, 5)).exp();
  std::vector<FittedAnswer> answers;
  Array expected = Array::Constant(kCount, std::log(lapse) + log_wild);
  for (Index i = 0; i < kCount; ++i) {
    const Index count = 1 + i % 2;
    answers.push_back({peaks.data(), peaks.data() + count, 0, log_wild});
    for (Index k = 0; k < count; ++k) {
      const auto miss = with_peak({misses[i], square(unit)}, peaks[k], 0.5);
      for (const bool slips : {false, true}) {
        const double weight =
            peaks[k].weight * (1 - lapse) * (slips ? slip : 1 - slip);
        const double variance = (slips ? 16 : 1) * miss.variance;
        const double log_density =
            -(square(miss.mean) / variance + std::log(2 * kPi * variance)) / 2;
        expected[i] = log_add(expected[i], std::log(weight) + log_density);
      }
    }
  }
  Vector parameters = Vector::Zero(kAnswerParameterCount);
  parameters[kAnswerShare] = 0.5;
  parameters[kAnswerLapse] = lapse;
  parameters[kAnswerSlip] = slip;
  const AnswerLikelihoods found({{answers, 0}, {answers, kLanes}}, misses,
                                Array::Constant(kCount, square(unit)),
                                parameters);
  for (Index i = 0; i < kCount; ++i) {
    expect_near(found.pointwise()[i], expected[i], "a far answer", 1e-11);
  }
  expect_near(found.total(), expected.sum(), "far answers", 1e-11);
}

void test_likelihoods_in_lanes() {
  for (const double unit : {1e-60, 1.0, 1e60}) {
    for (const double lapse : {0.0, 0.1}) {
      for (const double slip : {0.0, 0.2}) test_far_answers(unit, lapse, slip);
    }
  }
  test_rough_choices();
  test_drawings();
  test_grid_search();
  test_grid_habits();
  for (const LearnerPtr& learner : {rbf_learner(), peaked_learner()}) {
    test_predictions({}, learner);
    test_predictions({-0.3, 0.4}, learner);
  }
  for (const bool flag : {false, true}) test_searches(flag);
}

}  // namespace

void test_responses() {
  for (const bool is_wide : {false, true}) {
    may_use_wide_lanes = is_wide;
    test_lanes();
    test_likelihoods_in_lanes();
  }
  for (const Index size : {1, 2, 3, 6}) test_measures(size);
  test_spectrum_gradient();
  test_cues();
  for (const bool flag : {false, true}) {
    for (const Index size : {1, 2, 4}) test_sets(size, flag);
    test_lessons(flag, 0);
    test_lessons(flag, 0.7);
  }
}

}  // namespace funclearn::test
