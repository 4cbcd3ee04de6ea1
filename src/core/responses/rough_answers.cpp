#include "responses/rough_answers.h"

#include <cmath>

#include "linalg/wide_lanes.h"
#include "responses/answer_noise.h"

// This is answer_noise.cpp in lanes. A pass through the answers first finds
// what the habits make of each. Only then are the belief's peaks summed, since
// those sums do not wait on each other.

namespace funclearn {
namespace {

// A fitted answer, as the habits leave it to the belief's peaks to explain.
struct Remainder {
  Expected<Lanes> miss;  // what the habits expect, less the answer
  const Peak* first_peak;
  const Peak* end_peak;
  double side;  // see Scale::side()
};

// The parameters that the peaks need.
struct LaneNoise {
  explicit LaneNoise(const Batch& parameters)
      : share(parameters.col(kAnswerShare)),
        usual((1 - parameters.col(kAnswerLapse)) *
              (1 - parameters.col(kAnswerSlip))),
        slipped((1 - parameters.col(kAnswerLapse)) *
                parameters.col(kAnswerSlip)),
        lapse(parameters.col(kAnswerLapse)) {}

  Lanes share;
  // The weights of the three parts.
  Lanes usual;
  Lanes slipped;
  Lanes lapse;
};

void add_remainders(const Passage& passage, Scale scale,
                    const AnswerParameters<Lanes>& parameters,
                    std::vector<Remainder>& remainders) {
  const AnswerBeliefs& believed = *passage.believed;
  Answering<Lanes> pass(*passage.questions, believed, parameters, scale);
  auto next = passage.fitted.begin();
  for (Index t = 0; next != passage.fitted.end(); ++t) {
    const AnswerStep<Lanes>& step = pass.expect();
    const double answer = (*passage.answers)[t];
    if (t == *next) {
      const Expected<Lanes> expected = step.of_habits();
      remainders.push_back(
          {{expected.mean - passage.height(t), expected.variance},
           believed.peaks.data() + believed.peaks_of_turns[t],
           believed.peaks.data() + believed.peaks_of_turns[t + 1],
           scale.side(answer)});
      ++next;
    }
    pass.hear(answer);
  }
}

// Writes the density of each remainder, but for wild answers.
struct TameDensities {
  const std::vector<Remainder>& remainders;
  const LaneNoise& noise;
  std::vector<Lanes>& densities;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    const AnyLanes share = AnyLanes::read(noise.share.floats.data());
    const AnyLanes usual = AnyLanes::read(noise.usual.floats.data());
    const AnyLanes slipped = AnyLanes::read(noise.slipped.floats.data());
    for (std::size_t i = 0; i < remainders.size(); ++i) {
      const Remainder& own = remainders[i];
      const Expected<AnyLanes> habits{
          AnyLanes::read(own.miss.mean.floats.data()),
          AnyLanes::read(own.miss.variance.floats.data())};
      AnyLanes narrow_sum = 0;
      AnyLanes wide_sum = 0;
      for (const Peak* peak = own.first_peak; peak != own.end_peak; ++peak) {
        const Expected<AnyLanes> miss = with_peak(habits, *peak, share);
        const AnyLanes per_sd = inverse_root(miss.variance);
        const AnyLanes power =
            square(miss.mean * per_sd) * (-kLog2OfE / 2 / square(kSlipStretch));
        // Products of anything under 2^-70 would be denormal numbers, which are
        // slow.
        const AnyLanes wide = quick_exp2(larger(power, -70));
        static_assert(square(kSlipStretch) == 16);
        const AnyLanes narrow =
            square(square(square(square(larger(wide, 0.048)))));
        const AnyLanes weight = peak->weight * per_sd;
        narrow_sum = narrow_sum + weight * narrow;
        wide_sum = wide_sum + weight * wide;
      }
      const AnyLanes sum =
          usual * narrow_sum + slipped * wide_sum * (1 / kSlipStretch);
      (sum * (1 / std::sqrt(2 * kPi))).write(densities[i].floats.data());
    }
  }
};

// The chance that a standard normal number exceeds z.
Lanes tail(const Lanes& z) {
  return Lanes(z.doubles().unaryExpr(
      [](double own) { return std::erfc(own / std::sqrt(2.0)) / 2; }));
}

// The chance of a tame answer beyond the end of the scale at which this one is.
Lanes tame_chance(const Remainder& own, const LaneNoise& noise) {
  Lanes sum = 0;
  for (const Peak* peak = own.first_peak; peak != own.end_peak; ++peak) {
    const Expected<Lanes> miss = with_peak(own.miss, *peak, noise.share);
    const Lanes z = -own.side * miss.mean * inverse_root(miss.variance);
    sum = sum + peak->weight * (noise.usual * tail(z) +
                                noise.slipped * tail(z / kSlipStretch));
  }
  return sum;
}

}  // namespace

PerLane rough_answer_totals(const std::vector<Passage>& passages,
                            const Array& wilds, Scale scale,
                            const Batch& parameters) {
  const AnswerParameters<Lanes> in_lanes = answer_parameters(parameters);
  std::vector<Remainder> remainders;
  remainders.reserve(wilds.size());
  for (const Passage& passage : passages) {
    add_remainders(passage, scale, in_lanes, remainders);
  }

  const LaneNoise noise(parameters);
  std::vector<Lanes> densities(remainders.size());
  in_widest_lanes(TameDensities{remainders, noise, densities});
  LogProduct product;
  for (Index i = 0; i < wilds.size(); ++i) {
    const Remainder& own = remainders[i];
    const Lanes tame = own.side == 0 ? densities[i] : tame_chance(own, noise);
    product.multiply(tame + noise.lapse * wilds[i]);
  }
  // A smaller likelihood may have lost the far tail of a normal density.
  return product.logs(1e-16 / in_lanes[kAnswerErrorSd]);
}

}  // namespace funclearn
