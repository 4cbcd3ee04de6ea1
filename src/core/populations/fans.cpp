#include "populations/fans.h"

#include <cmath>
#include <utility>

#include "populations/distribution.h"

namespace funclearn {
namespace {

// Calls `visit` with the latent and the number, for each coefficient and SD of
// the `fanned` latents.
template <typename AnyDistribution, typename Visit>
void for_each_number(const Population& population, const Indices& fanned,
                     AnyDistribution& distribution, const Visit& visit) {
  for (const Index which : fanned) {
    auto& spread = distribution.spreads[which];
    for (Index k = 0; k < spread.coefficients.size(); ++k) {
      visit(which, spread.coefficients[k]);
    }
    visit(which, spread.between);
    if (population.has_conditions()) visit(which, spread.within);
  }
}

// A sitting's `value` of a latent, once its spread has gone `from` one `to`
// another. `terms` is its row of the design, and `offset` is its participant's.
template <typename Terms>
double stretched(double value, const Terms& terms, double offset,
                 const Spread& from, const Spread& to) {
  const double deviation = value - terms.dot(from.coefficients) - offset;
  const double stretch_within = from.within > 0 ? to.within / from.within : 0;
  return terms.dot(to.coefficients) + offset * to.between / from.between +
         deviation * stretch_within;
}

// What a fan would make of one sitting.
struct Outcomes {
  Index sitting;
  Batch latent;
  PerLane log_likelihoods;
};

// A latent's mean in each of the draws, less its average over them.
Vector mean_departures(Index which, const std::vector<Draw>& draws) {
  Vector means(draws.size());
  for (Index i = 0; i < means.size(); ++i) {
    means[i] = draws[i].distribution.spreads[which].coefficients[0];
  }
  return means.array() - means.mean();
}

}  // namespace

Fans::Fans(const Population& population, Indices fanned,
           const std::vector<Draw>& draws)
    : population_(population),
      fanned_(std::move(fanned)),
      usual_(fit_to(draws)) {}

Vector Fans::numbers_of(const Distribution& distribution) const {
  std::vector<double> numbers;
  for_each_number(
      population_, fanned_, distribution,
      [&](Index /*which*/, double number) { numbers.push_back(number); });
  return Vector::Map(numbers.data(), size_of(numbers));
}

Distribution Fans::with_numbers(Distribution distribution,
                                const Vector& numbers) const {
  Index next = 0;
  for_each_number(
      population_, fanned_, distribution,
      [&](Index /*which*/, double& number) { number = numbers[next++]; });
  return distribution;
}

Normal Fans::fit_to(const std::vector<Draw>& draws) const {
  Matrix numbers(numbers_of(draws[0].distribution).size(), draws.size());
  for (Index i = 0; i < numbers.cols(); ++i) {
    numbers.col(i) = numbers_of(draws[i].distribution);
  }
  const Vector mean = numbers.rowwise().mean();
  numbers.colwise() -= mean;
  const auto count = static_cast<double>(draws.size());
  Matrix covariance = numbers.lazyProduct(numbers.transpose()) / count;
  // A few draws say little of how far the numbers can go.
  Index next = 0;
  for_each_number(population_, fanned_, draws[0].distribution,
                  [&](Index which, double /*number*/) {
                    covariance(next, next) +=
                        square(population_.latents[which].spread / count);
                    ++next;
                  });
  return {mean, Cholesky(std::move(covariance), 0).inverse()};
}

Fans::Fan Fans::open(const Distribution& present, const Random& random) const {
  const Vector standing = usual_.standardised(numbers_of(present));
  Batch standard = Cloud(standing, any_stride(random), random).draw(0, random);
  standard.row(0) = standing;
  const Batch numbers = usual_.points_at(standard);

  Fan fan{{present}, -log_students(standard)};
  for (Index lane = 1; lane < kLanes; ++lane) {
    fan.distributions.push_back(with_numbers(present, numbers.row(lane)));
  }
  for (Index lane = 0; lane < kLanes; ++lane) {
    for (const Index which : fanned_) {
      const Spread& spread = fan.distributions[lane].spreads[which];
      const bool is_possible = spread.between > 0 && spread.within >= 0;
      fan.log_weights[lane] += log_prior(population_.latents[which], spread);
      if (!is_possible) fan.log_weights[lane] = -kInfinity;
    }
  }
  return fan;
}

void Fans::update(const Indices& members, const Random& random, People& people,
                  Distribution& distribution) const {
  const Matrix offsets =
      draw_offsets(population_, members, people.latent(), distribution, random);
  Fan fan = open(distribution, random);

  std::vector<Outcomes> outcomes;
  outcomes.reserve(people.sittings().size());
  for (Index j = 0; j < size_of(members); ++j) {
    interrupt();
    for (const Index sitting : population_.participants[members[j]]) {
      Batch latent = in_all_lanes(people.latent().col(sitting));
      for (const Index which : fanned_) {
        for (Index lane = 1; lane < kLanes; ++lane) {
          latent(lane, which) = stretched(
              latent(0, which), population_.latents[which].design.row(sitting),
              offsets(which, j), distribution.spreads[which],
              fan.distributions[lane].spreads[which]);
        }
      }
      const LaneFlags wanted = !first_lanes(1) && fan.log_weights.isFinite();
      PerLane log_likelihoods =
          people.sittings().log_likelihoods(sitting, latent, wanted);
      log_likelihoods[0] = people.log_likelihood(sitting);
      fan.log_weights += log_likelihoods;
      outcomes.push_back({sitting, std::move(latent), log_likelihoods});
    }
  }
  if (!std::isfinite(fan.log_weights.maxCoeff())) return;

  const Index lane = draw_lane(fan.log_weights, random);
  distribution = std::move(fan.distributions[lane]);
  for (const Outcomes& own : outcomes) {
    const Vector latent = own.latent.row(lane);
    people.set(own.sitting, latent, own.log_likelihoods[lane]);
  }
}

Index find_partner(Index which, const Indices& others,
                   const std::vector<Draw>& draws) {
  const Vector own = mean_departures(which, draws);
  Index partner = -1;
  double closest = -1;
  for (const Index other : others) {
    const double closeness =
        std::abs(own.dot(mean_departures(other, draws).normalized()));
    if (other == which || closeness <= closest) continue;
    partner = other;
    closest = closeness;
  }
  return partner;
}

}  // namespace funclearn
