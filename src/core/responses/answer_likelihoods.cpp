#include "responses/answer_likelihoods.h"

#include <algorithm>

#include "linalg/running_product.h"
#include "linalg/wide_lanes.h"

namespace funclearn {

// Writes the rows of one group, from the `first` on.
struct AnswerLikelihoods::Mixing {
  const AnswerParts& parts;
  const PerLane& log_wilds;
  double lapse;
  double slip;
  Index first;
  AnswerLikelihoods& result;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    using Doubles = DoublesLike<AnyLanes>;
    const auto exponent = largest_exponent<Doubles>();
    const Doubles usual_unit = relative(parts.usual.exponent, exponent);
    const Doubles slipped_unit = relative(parts.slipped.exponent, exponent);
    const Doubles wild = relative(log_wilds, exponent);

    const Doubles usual = usual_unit * Doubles::read(parts.usual.factor.data());
    const Doubles slipped =
        slipped_unit * Doubles::read(parts.slipped.factor.data());
    const Doubles tame = (1 - slip) * usual + slip * slipped;
    const Doubles factor = (1 - lapse) * tame + lapse * wild;
    exponent.write(&result.exponents_[first]);
    factor.write(&result.factors_[first]);

    const Doubles per_factor = 1 / factor;
    ((wild - tame) * per_factor).write(slope(kByLapse));
    ((1 - lapse) * (slipped - usual) * per_factor).write(slope(kBySlip));
    const Doubles of_usual = usual_weight() * usual_unit * per_factor;
    const Doubles of_slipped = slipped_weight() * slipped_unit * per_factor;
    mix(&AnswerPart::by_mean, of_usual, of_slipped).write(slope(kByMean));
    mix(&AnswerPart::by_variance, of_usual, of_slipped)
        .write(slope(kByVariance));
    mix(&AnswerPart::by_share, of_usual, of_slipped).write(slope(kByShare));
  }

  double usual_weight() const { return (1 - lapse) * (1 - slip); }
  double slipped_weight() const { return (1 - lapse) * slip; }
  double* slope(Slope which) const { return &result.slopes_(first, which); }

  // Among the parts that have any weight.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE Doubles largest_exponent() const {
    Doubles largest = -kInfinity;
    if (usual_weight() > 0) {
      largest = Doubles::read(parts.usual.exponent.data());
    }
    if (slipped_weight() > 0) {
      largest = larger(largest, Doubles::read(parts.slipped.exponent.data()));
    }
    if (lapse > 0) largest = larger(largest, Doubles::read(log_wilds.data()));
    return largest;
  }

  // exp(own - largest), but never so far from 1 that products with it fail.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE static Doubles relative(const PerLane& own,
                                              const Doubles& largest) {
    constexpr double kFarthest = 600;
    const Doubles lead = Doubles::read(own.data()) - largest;
    return fine_exp(smaller(larger(lead, -kFarthest), kFarthest / 2));
  }

  // One `field` of the two parts, in these proportions.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE Doubles mix(PerLane AnswerPart::*field,
                                  const Doubles& of_usual,
                                  const Doubles& of_slipped) const {
    return of_usual * Doubles::read((parts.usual.*field).data()) +
           of_slipped * Doubles::read((parts.slipped.*field).data());
  }
};

AnswerLikelihoods::AnswerLikelihoods(const std::vector<AnswerGroup>& groups,
                                     const Array& misses,
                                     const Array& variances,
                                     const Vector& parameters)
    : count_(misses.size()),
      exponents_(kLanes * size_of(groups)),
      factors_(exponents_.size()),
      slopes_(exponents_.size(), kSlopeCount) {
  LaneTable room;
  Index first = 0;
  for (const AnswerGroup& group : groups) {
    Expected<PerLane> own{PerLane(), PerLane()};
    for (Index lane = 0; lane < kLanes; ++lane) {
      const Index answer = std::min(first + lane, count_ - 1);
      own.mean[lane] = misses[answer];
      own.variance[lane] = variances[answer];
    }
    const AnswerParts parts = group.parts(own, parameters[kAnswerShare], room);
    in_widest_lanes(Mixing{parts, group.log_wilds(), parameters[kAnswerLapse],
                           parameters[kAnswerSlip], first, *this});
    first += kLanes;
  }
}

double AnswerLikelihoods::total() const {
  return exponents_.head(count_).sum() + sum_of_logs(factors_.head(count_));
}

}  // namespace funclearn
