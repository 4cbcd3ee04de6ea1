#include <cmath>
#include <memory>
#include <utility>

#include "check.h"
#include "populations/chart.h"
#include "populations/evidence.h"
#include "populations/fans.h"
#include "populations/mapping.h"
#include "populations/sampler.h"

namespace funclearn::test {
namespace {

constexpr Index kLatents = 4;

// A response measures each of three settings and one parameter, with an error
// of SD 1, and finds 1.
class MeasuredState : public State {
 public:
  explicit MeasuredState(Vector setting) : setting_(std::move(setting)) {}

  Vector pointwise(const Vector& parameters) const override {
    const double squares =
        (setting_.array() - 1).square().sum() + square(parameters[0] - 1);
    return Vector::Constant(1, -squares / 2);
  }
  Index footprint() const override { return 10; }

 private:
  Vector setting_;
};

class Measured : public Likelihood {
 public:
  Index response_count() const override { return 1; }
  Index parameter_count() const override { return 1; }
  bool has_quick_totals() const override { return true; }
  StatePtr state(const Vector& setting,
                 const Indices& /*responses*/) const override {
    return std::make_shared<MeasuredState>(setting);
  }
};

// Of `count` sittings, with standard normal priors.
Latent standard_latent(Index axis, const Vector& cuts, Index count) {
  return {axis,
          Link::kIdentity,
          cuts,
          Matrix::Ones(count, 1),
          Vector::Zero(1),
          Vector::Ones(1),
          1,
          1};
}

// The first setting is 0 or 1, as its latent value is below or above 0.
Sittings measured_sittings(const std::vector<Indices>& participants,
                           Index count) {
  const Axis free{Vector::Zero(1), 0, true, false, -50, 50, 1, -50, 50};
  const Index people = size_of(participants);
  Population population{
      {},
      participants,
      {Vector::Constant(people, -3), 1, 9, Matrix::Zero(people, 1)},
      2};
  for (Index k = 0; k < kLatents; ++k) {
    population.latents.push_back(
        standard_latent(k, Vector::Zero(k == 0 ? 1 : 0), count));
  }
  return {std::make_shared<Measured>(),
          {{{Eigen::Vector2d(0, 1)}, free, free, free}, 3},
          std::vector<Indices>(count, {0}),
          population,
          Matrix::Ones(kLatents, count),
          Matrix::Ones(kLatents, count)};
}

Draw standard_draw(const Sittings& sittings) {
  const double within = sittings.population().has_conditions() ? 1 : 0;
  return {{std::vector<Spread>(kLatents, {Vector::Zero(1), 1, within}),
           Matrix::Identity(kLatents, kLatents)},
          0.1,
          Vector::Zero(1),
          Vector::Zero(size_of(sittings.population().participants)),
          sittings.peaks()};
}

void test_evidence() {
  Sittings sittings = measured_sittings({{0}}, 1);
  const double each_continuous = -0.25 - std::log(2.0) / 2;
  expect_near(log_evidence(sittings, 0, standard_draw(sittings).distribution,
                           seeded_random()),
              std::log((1 + std::exp(-0.5)) / 2) + 3 * each_continuous,
              "the evidence", 0.1);
}

// Chains this short show only that every move runs, and keeps a valid state.
void test_chain(const std::vector<Indices>& participants, Index count) {
  Sittings sittings = measured_sittings(participants, count);
  const Random random = seeded_random();
  Experience experience = run_pilot(sittings, standard_draw(sittings), random);
  remap(sittings, {0}, random, experience);
  const std::vector<Draw> draws =
      sample_population(sittings, experience.draws.back(), experience,
                        {true, 5, 20, 1}, random, [] {})
          .draws;
  for (const Draw& draw : draws) {
    expect(draw.latent.allFinite() &&
               Cholesky::attempt(draw.distribution.between_covariance(), 0),
           "a draw");
  }
  expect(draws[0].latent != draws.back().latent, "a chain moves");
  const Vector logs = integrated_log_likelihoods(sittings, 0, draws, random);
  expect(logs.allFinite() && logs.maxCoeff() < 0, "integrated likelihoods");
}

// Under a standard normal prior, each continuous latent's posterior has a mean
// and a variance of a half, whether it is paged, another setting, or cheap.
void test_blocks() {
  Sittings sittings = measured_sittings({{0}}, 1);
  const Random random = seeded_random();
  const Draw start = standard_draw(sittings);
  // The atlas is made under another prior, so that its proposals are poor.
  Distribution other = start.distribution;
  for (Spread& spread : other.spreads) spread = {Vector::Ones(1), 0.6, 0};
  const std::vector<Atlas> atlases{
      map_sitting(sittings, 0, {sittings.population(), other}, {start.latent},
                  {2, false}, random)};
  const PersonPrior prior(sittings.population(), start.distribution);
  People people(sittings, start.latent, atlases, random);
  constexpr Index kMoves = 600;
  Matrix draws(3, kMoves);
  for (Index i = 0; i < kMoves; ++i) {
    people.move({0}, prior);
    draws.col(i) = people.latent().col(0).tail(3).array() - 0.5;
  }
  // Four standard errors, if every third draw is as good as independent.
  const double error = 4 * std::sqrt(0.5 * 3 / kMoves);
  for (Index k = 0; k < 3; ++k) {
    expect_near(draws.row(k).mean(), 0, "a block's mean", error);
    expect_near(draws.row(k).squaredNorm() / kMoves, 0.5, "a block's variance",
                error);
  }
}

// Fans keep each person's standing. So with standings of -1, 0 and 1, and a
// measurement of 1 for each, the mean's posterior is normal with a precision of
// 4 around 0.75. The SD's is half-normal with a precision of 3.
// That holds for the last latent, whichever others are `fanned` with it.
void test_fans(const Indices& fanned) {
  Sittings sittings = measured_sittings({{0}, {1}, {2}}, 3);
  const Random random = seeded_random();
  Draw draw = standard_draw(sittings);
  constexpr Index kCheap = kLatents - 1;
  draw.latent.row(kCheap) << -1, 0, 1;
  const std::vector<Atlas> no_atlases;
  People people(sittings, draw.latent, no_atlases, random);
  const Fans fans(sittings.population(), fanned, {draw});
  constexpr Index kMoves = 3200;
  Array means(kMoves);
  Array sds(kMoves);
  for (Index i = 0; i < kMoves; ++i) {
    fans.update({0, 1, 2}, random, people, draw.distribution);
    means[i] = draw.distribution.spreads[kCheap].coefficients[0];
    sds[i] = draw.distribution.spreads[kCheap].between;
  }
  expect_near(people.latent()(kCheap, 2), means[kMoves - 1] + sds[kMoves - 1],
              "a standing");
  // Four standard errors, if every third draw is as good as independent.
  const double error = 4 * std::sqrt(3.0 / kMoves);
  expect_near(means.mean(), 0.75, "a fanned mean", 0.5 * error);
  expect_near((means - 0.75).square().mean(), 0.25, "its variance",
              0.36 * error);
  expect_near(sds.square().mean(), 1.0 / 3, "a fanned SD", 0.48 * error);
}

void test_partners() {
  const Sittings sittings = measured_sittings({{0}}, 1);
  std::vector<Draw> draws(20, standard_draw(sittings));
  for (Draw& draw : draws) {
    std::vector<Spread>& spreads = draw.distribution.spreads;
    spreads[0].coefficients = noise(1);
    spreads[1].coefficients = 100 * noise(1);
    spreads[2].coefficients = 0.1 * noise(1) - spreads[0].coefficients;
  }
  expect(find_partner(0, {0, 1, 2, 3}, draws) == 2,
         "a partner is the most correlated latent");
  expect(find_partner(0, {0}, draws) == -1, "a latent is not its own partner");
}

// The log-likelihood rises gently with its one setting, and falls off at 1.
class Cliff : public Measured {
  StatePtr state(const Vector& setting,
                 const Indices& /*responses*/) const override {
    const double miss = setting[0] <= 1 ? 2 - setting[0] : 10;
    return std::make_shared<MeasuredState>(Vector::Constant(1, 1 + miss));
  }
};

void test_lattice_at_a_jump() {
  const Axis free{Vector::Zero(1), 0, true, false, -50, 50, 1, -50, 50};
  const Population population{{standard_latent(0, Vector(), 1)}, {{0}}, {}};
  Sittings sittings(std::make_shared<Cliff>(), {{free, free}, 1}, {{0}},
                    population, Matrix::Ones(1, 1), Matrix::Ones(2, 1));
  const double step = sittings.middle(0, 0, 1);
  expect(step > 0.01 && step < 0.1, "a lattice stays coarse at a jump");
}

void test_chart() {
  Population population;
  for (const Link link : {Link::kLog, Link::kIdentity, Link::kAsinh}) {
    population.latents.push_back({0,
                                  link,
                                  {},
                                  {},
                                  {},
                                  {},
                                  1,
                                  1,
                                  true,
                                  link == Link::kIdentity ? 0 : -1});
  }
  const Chart chart(population, noise(3));
  const Vector latent = noise(3);
  expect_close(chart.latent(chart.coordinates(latent)), latent,
               "a chart's inverse");
  double log_volume = 0;  // its derivatives are triangular
  for (Index k = 0; k < 3; ++k) {
    const Vector step = 1e-6 * Vector::Unit(3, k);
    log_volume += std::log((chart.coordinates(latent + step) -
                            chart.coordinates(latent - step))[k] /
                           2e-6);
  }
  expect_near(chart.log_volume(latent), log_volume, "a chart's volume", 1e-6);

  // Something that is linear in the coordinates has its weights as slopes.
  const Vector weights = noise(3);
  Vector by_latent(3);
  Vector volume_slopes(3);
  for (Index k = 0; k < 3; ++k) {
    const Vector above = latent + 1e-6 * Vector::Unit(3, k);
    const Vector below = latent - 1e-6 * Vector::Unit(3, k);
    by_latent[k] =
        weights.dot(chart.coordinates(above) - chart.coordinates(below)) / 2e-6;
    volume_slopes[k] =
        (chart.log_volume(above) - chart.log_volume(below)) / 2e-6;
  }
  expect_near((chart.slopes(latent, by_latent) - weights).norm(), 0,
              "slopes in a chart", 1e-6);
  expect_near((chart.log_volume_slopes(latent) - volume_slopes).norm(), 0,
              "the slopes of a chart's volume", 1e-6);
}

}  // namespace

void test_populations() {
  test_evidence();
  test_blocks();
  test_fans({kLatents - 1});
  test_fans({0, kLatents - 1});
  test_partners();
  test_lattice_at_a_jump();
  test_chain({{0}, {1}}, 2);
  test_chain({{0, 1}, {2}}, 3);
  test_chart();
}

}  // namespace funclearn::test
