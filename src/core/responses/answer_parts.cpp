#include "responses/answer_parts.h"

#include <algorithm>
#include <cmath>

#include "linalg/wide_lanes.h"

namespace funclearn {
namespace {

// The sums of an AnswerPart. A `Number` is a double or a kind of DoubleLanes.
template <typename Number>
struct PartSums {
  // Adds a peak's `likelihood`, whose log has these derivatives in its mean and
  // in its variance. `share_moves` has the derivatives of those two in `share`.
  EIGEN_ALWAYS_INLINE void add(const Number& likelihood,
                               const Expected<Number>& log_slopes,
                               const Expected<Number>& share_moves) {
    const Number own_by_mean = likelihood * log_slopes.mean;
    const Number own_by_variance = likelihood * log_slopes.variance;
    factor = factor + likelihood;
    by_mean = by_mean + own_by_mean;
    by_variance = by_variance + own_by_variance;
    by_share = by_share + own_by_mean * share_moves.mean +
               own_by_variance * share_moves.variance;
  }

  Number factor = 0;
  Number by_mean = 0;
  Number by_variance = 0;
  Number by_share = 0;
};

// Writes the `parts` of answers that lie within the scale.
struct Densities {
  // The columns of the `room`, which has a row for each peak. An answer lies z
  // of the usual SDs above the peak.
  enum Column : Index { kPerSd, kZ, kSquaredZ, kColumnCount };

  const std::vector<LanePeak>& peaks;
  const Expected<PerLane>& misses;
  double share;
  LaneTable& room;
  AnswerParts& parts;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    using Doubles = DoublesLike<AnyLanes>;
    const auto least = standardise<Doubles>();
    PartSums<Doubles> usual;
    PartSums<Doubles> slipped;
    for (Index k = 0; k < size_of(peaks); ++k) {
      const Doubles excess = Doubles::read(room.cell(k, kSquaredZ)) - least;
      // Products of anything far under exp(-200) would be denormal numbers,
      // which are slow.
      const Doubles wide =
          fine_exp(smaller(excess * (0.5 / square(kSlipStretch)), 200) * -1);
      static_assert(square(kSlipStretch) == 16);
      const Doubles narrow = square(square(square(square(larger(wide, 4e-6)))));
      add_peak(k, 1, narrow, usual);
      add_peak(k, kSlipStretch, wide, slipped);
    }
    write(usual, least * -0.5, parts.usual);
    write(slipped, least * (-0.5 / square(kSlipStretch)), parts.slipped);
  }

  // Fills the room, and returns the least squared z.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE Doubles standardise() const {
    const Doubles miss = Doubles::read(misses.mean.data());
    const Doubles variance = Doubles::read(misses.variance.data());
    Doubles least = kInfinity;
    for (Index k = 0; k < size_of(peaks); ++k) {
      const LanePeak& peak = peaks[k];
      const Doubles per_sd = inverse_root(
          variance + square(share) * Doubles::read(peak.variance.data()));
      const Doubles own_miss = miss + Doubles::read(peak.centre.data()) +
                               share * Doubles::read(peak.departure.data());
      const Doubles z = 0 - own_miss * per_sd;
      const Doubles squared_z = square(z);
      per_sd.write(room.cell(k, kPerSd));
      z.write(room.cell(k, kZ));
      squared_z.write(room.cell(k, kSquaredZ));
      least = smaller(least, squared_z);
    }
    return least;
  }

  // Adds peak `k` to the `sums` of the part whose SD has that `stretch`. Its
  // `bell` is its exponential, over the largest of any peak.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE void add_peak(Index k, double stretch,
                                    const Doubles& bell,
                                    PartSums<Doubles>& sums) const {
    const LanePeak& peak = peaks[k];
    const Doubles per_sd = Doubles::read(room.cell(k, kPerSd));
    const Doubles z = Doubles::read(room.cell(k, kZ));
    const Doubles pull = z * (1 / square(stretch));
    const Doubles top = per_sd * (1 / (stretch * std::sqrt(2 * kPi)));
    sums.add(Doubles::read(peak.weight.data()) * top * bell,
             {pull * per_sd, (pull * z - 1) * square(per_sd) * 0.5},
             {Doubles::read(peak.departure.data()),
              2 * share * Doubles::read(peak.variance.data())});
  }

  template <typename Doubles>
  EIGEN_ALWAYS_INLINE static void write(const PartSums<Doubles>& sums,
                                        const Doubles& exponent,
                                        AnswerPart& part) {
    exponent.write(part.exponent.data());
    sums.factor.write(part.factor.data());
    sums.by_mean.write(part.by_mean.data());
    sums.by_variance.write(part.by_variance.data());
    sums.by_share.write(part.by_share.data());
  }
};

// The log of the chance that a standard normal number exceeds z.
double log_tail(double z) {
  constexpr double kUnderflow = 35;
  if (z < kUnderflow) return std::log(std::erfc(z / std::sqrt(2.0)) / 2);
  const double inverse = 1 / square(z);
  return -(square(z) + kLogTwoPi) / 2 - std::log(z) +
         std::log1p(inverse * (3 * inverse - 1));
}

// The log of the chance that one peak gives an answer beyond an end of the
// scale, and its derivatives in the peak's mean and variance.
struct Overshoot {
  // `miss` counts from the end on that `side`, and the SD has that `stretch`.
  Overshoot(Expected<double> miss, double side, double stretch) {
    const double sd = stretch * std::sqrt(miss.variance);
    const double z = -side * miss.mean / sd;
    log_chance = log_tail(z);
    const double hazard =
        z > 1e3 ? z : std::exp(-(square(z) + kLogTwoPi) / 2 - log_chance);
    slopes = {hazard * side / sd, hazard * z / (2 * miss.variance)};
  }

  double log_chance;
  Expected<double> slopes;
};

// Writes one `lane` of a `part`, for an `answer` at an end of the scale.
void write_chance(const FittedAnswer& answer, Expected<double> miss,
                  double share, double stretch, Index lane, AnswerPart& part) {
  std::vector<Overshoot> overshoots;
  overshoots.reserve(answer.end_peak - answer.first_peak);
  double largest = -kInfinity;
  for (const Peak* peak = answer.first_peak; peak != answer.end_peak; ++peak) {
    overshoots.emplace_back(with_peak(miss, *peak, share), answer.side,
                            stretch);
    largest = std::max(largest, overshoots.back().log_chance);
  }
  PartSums<double> sums;
  for (Index k = 0; k < size_of(overshoots); ++k) {
    const Peak& peak = answer.first_peak[k];
    sums.add(peak.weight * std::exp(overshoots[k].log_chance - largest),
             overshoots[k].slopes, {peak.departure, 2 * share * peak.variance});
  }
  part.exponent[lane] = largest;
  part.factor[lane] = sums.factor;
  part.by_mean[lane] = sums.by_mean;
  part.by_variance[lane] = sums.by_variance;
  part.by_share[lane] = sums.by_share;
}

}  // namespace

AnswerGroup::AnswerGroup(const std::vector<FittedAnswer>& answers,
                         Index first) {
  Index most_peaks = 0;
  for (Index lane = 0; lane < kLanes; ++lane) {
    const FittedAnswer& own =
        answers[std::min(first + lane, size_of(answers) - 1)];
    answers_[lane] = own;
    log_wilds_[lane] = own.log_wild;
    most_peaks = std::max<Index>(most_peaks, own.end_peak - own.first_peak);
  }
  peaks_.resize(most_peaks);
  for (Index lane = 0; lane < kLanes; ++lane) {
    const Index count = answers_[lane].end_peak - answers_[lane].first_peak;
    for (Index k = 0; k < most_peaks; ++k) {
      const Peak& peak = answers_[lane].first_peak[std::min(k, count - 1)];
      peaks_[k].weight[lane] = k < count ? peak.weight : 0;
      peaks_[k].centre[lane] = peak.centre;
      peaks_[k].departure[lane] = peak.departure;
      peaks_[k].variance[lane] = peak.variance;
    }
  }
}

AnswerParts AnswerGroup::parts(const Expected<PerLane>& misses, double share,
                               LaneTable& room) const {
  AnswerParts parts;
  room.resize(size_of(peaks_), Densities::kColumnCount);
  in_widest_lanes(Densities{peaks_, misses, share, room, parts});
  for (Index lane = 0; lane < kLanes; ++lane) {
    if (answers_[lane].side == 0) continue;
    const Expected<double> miss{misses.mean[lane], misses.variance[lane]};
    write_chance(answers_[lane], miss, share, 1, lane, parts.usual);
    write_chance(answers_[lane], miss, share, kSlipStretch, lane,
                 parts.slipped);
  }
  return parts;
}

}  // namespace funclearn
