#include "populations/fans.h"

#include <cmath>
#include <utility>

#include "populations/distribution.h"

namespace funclearn {
namespace {

// A spread's numbers are its coefficients, its SD between people, and any SD
// within them.
Vector numbers_of(const Population& population, const Spread& spread) {
  Vector numbers(spread.coefficients.size() + 2);
  numbers << spread.coefficients, spread.between, spread.within;
  return numbers.head(numbers.size() - (population.has_conditions() ? 0 : 1));
}

Spread spread_of(const Latent& latent, const Vector& numbers) {
  const Index count = latent.design.cols();
  const double within = numbers.size() > count + 1 ? numbers[count + 1] : 0;
  return {numbers.head(count), numbers[count], within};
}

Normal fit_to_draws(const Population& population, Index which,
                    const std::vector<Draw>& draws) {
  const auto numbers_in = [&](const Draw& draw) {
    return numbers_of(population, draw.distribution.spreads[which]);
  };
  Matrix numbers(numbers_in(draws[0]).size(), draws.size());
  for (Index i = 0; i < numbers.cols(); ++i) {
    numbers.col(i) = numbers_in(draws[i]);
  }
  const Vector mean = numbers.rowwise().mean();
  numbers.colwise() -= mean;
  const auto count = static_cast<double>(draws.size());
  Matrix covariance = numbers.lazyProduct(numbers.transpose()) / count;
  // A few draws say little of how far the numbers can go.
  covariance.diagonal().array() +=
      square(population.latents[which].spread / count);
  return {mean, Cholesky(std::move(covariance), 0).inverse()};
}

// The spreads of a fan, with the present one first.
struct Fan {
  std::vector<Spread> spreads;
  PerLane log_weights;  // their prior over the density of proposing them
};

Fan open_fan(const Population& population, Index which, const Normal& usual,
             const Spread& present, const Random& random) {
  const Latent& latent = population.latents[which];
  const Vector standing = usual.standardised(numbers_of(population, present));
  Batch standard = Cloud(standing, any_stride(random), random).draw(0, random);
  standard.row(0) = standing;
  const Batch numbers = usual.points_at(standard);

  Fan fan{{present}, -log_students(standard)};
  for (Index lane = 1; lane < kLanes; ++lane) {
    fan.spreads.push_back(spread_of(latent, numbers.row(lane)));
  }
  for (Index lane = 0; lane < kLanes; ++lane) {
    const Spread& spread = fan.spreads[lane];
    const bool is_possible = spread.between > 0 && spread.within >= 0;
    fan.log_weights[lane] +=
        is_possible ? log_prior(latent, spread) : -kInfinity;
  }
  return fan;
}

// A sitting's `value` of the latent, under each spread of a fan. `terms` is its
// row of the design, and `offset` is its participant's.
PerLane fanned(double value, const Vector& terms, double offset,
               const Fan& fan) {
  const Spread& present = fan.spreads[0];
  const double deviation = value - terms.dot(present.coefficients) - offset;
  PerLane values = PerLane::Constant(value);
  for (Index lane = 1; lane < kLanes; ++lane) {
    const Spread& spread = fan.spreads[lane];
    values[lane] = terms.dot(spread.coefficients) +
                   offset * spread.between / present.between;
    if (present.within > 0) {
      values[lane] += deviation * spread.within / present.within;
    }
  }
  return values;
}

// What a fan would make of one sitting.
struct Outcomes {
  Index sitting;
  PerLane values;
  PerLane log_likelihoods;
};

}  // namespace

Fans::Fans(const Population& population, Index which,
           const std::vector<Draw>& draws)
    : population_(population),
      which_(which),
      usual_(fit_to_draws(population, which, draws)) {}

void Fans::update(const Indices& members, const Random& random, People& people,
                  Distribution& distribution) const {
  const Matrix& design = population_.latents[which_].design;
  const Matrix offsets =
      draw_offsets(population_, members, people.latent(), distribution, random);
  Fan fan = open_fan(population_, which_, usual_, distribution.spreads[which_],
                     random);

  std::vector<Outcomes> outcomes;
  outcomes.reserve(people.sittings().size());
  for (Index j = 0; j < size_of(members); ++j) {
    interrupt();
    for (const Index sitting : population_.participants[members[j]]) {
      Batch latent = in_all_lanes(people.latent().col(sitting));
      latent.col(which_) = fanned(latent(0, which_), design.row(sitting),
                                  offsets(which_, j), fan);
      const LaneFlags wanted = !first_lanes(1) && fan.log_weights.isFinite();
      PerLane log_likelihoods =
          people.sittings().log_likelihoods(sitting, latent, wanted);
      log_likelihoods[0] = people.log_likelihood(sitting);
      fan.log_weights += log_likelihoods;
      outcomes.push_back({sitting, latent.col(which_), log_likelihoods});
    }
  }
  if (!std::isfinite(fan.log_weights.maxCoeff())) return;

  const Index lane = draw_lane(fan.log_weights, random);
  distribution.spreads[which_] = fan.spreads[lane];
  for (const Outcomes& own : outcomes) {
    Vector latent = people.latent().col(own.sitting);
    latent[which_] = own.values[lane];
    people.set(own.sitting, latent, own.log_likelihoods[lane]);
  }
}

}  // namespace funclearn
