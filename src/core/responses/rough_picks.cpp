#include "responses/rough_picks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>

#include "responses/softmax.h"

namespace funclearn {
namespace {

constexpr Index kBatch = 16;
using Batch = Eigen::Array<float, kBatch, 1>;

// Log odds beyond this would leave the range of a float.
constexpr float kFarthest = 80;

// To five digits, in half the time of Eigen's. It splits e^x into a whole power
// of 2, which is a float's exponent, and a remainder near 1, which is a
// polynomial.
Batch quick_exp(const Batch& exponents) {
  constexpr float kLog2OfE = 1.44269504F;
  // Adding this rounds to a whole number, whose lowest bits are then the
  // exponent.
  constexpr float kRounder = 0x1.8p23F + 127;
  constexpr unsigned kMantissaBits = 23;
  const Batch powers = exponents.max(-kFarthest).min(kFarthest) * kLog2OfE;
  Batch whole = powers + kRounder;
  const Batch rest = powers - (whole - kRounder);
  std::array<std::uint32_t, kBatch> bits{};
  std::memcpy(bits.data(), whole.data(), sizeof bits);
  for (std::uint32_t& each : bits) each <<= kMantissaBits;
  std::memcpy(whole.data(), bits.data(), sizeof bits);
  return whole *
         (1 +
          rest * (0.6931472F +
                  rest * (0.2402212F +
                          rest * (0.0555071F +
                                  rest * (0.009676F + rest * 0.0013277F)))));
}

// The last batch is filled up with copies of the last pick.
Index pick_at(Index place, Index picks) { return std::min(place, picks - 1); }

}  // namespace

RoughPicks::RoughPicks(const Offers& offers, const Indices& picked)
    : situations_(offers.situations), of_picked_(offers.picks()) {
  for (Index pick = 0; pick < offers.picks(); ++pick) {
    of_picked_[pick] = situations_->of(picked[pick], pick);
  }
  const Index batches = (offers.picks() + kBatch - 1) / kBatch;
  believed_.resize(kBatch,
                   batches * offers.candidates() * offers.believed.cols());
  Index next = 0;
  for (Index first = 0; first < offers.picks(); first += kBatch) {
    for (Index c = 0; c < offers.candidates(); ++c) {
      for (Index column = 0; column < offers.believed.cols();
           ++column, ++next) {
        for (Index k = 0; k < kBatch; ++k) {
          believed_(k, next) = static_cast<float>(
              offers.table(column)(c, pick_at(first + k, offers.picks())));
        }
      }
    }
  }
}

double RoughPicks::total(const Vector& parameters) const {
  const Situations& situations = *situations_;
  const Index picks = of_picked_.size();
  const auto gamma = static_cast<float>(parameters[kPickGamma]);
  const auto doubt = static_cast<float>(gamma * parameters[kPickBonus]);
  if (!std::isfinite(gamma + doubt)) return std::nan("");
  const Eigen::ArrayXf habits =
      situations.habit_weights(parameters).cast<float>();
  const Eigen::ArrayXf features =
      parameters.tail(parameters.size() - kFirstFeature).cast<float>();

  // Each pick's odds, relative to those of what was picked.
  Array sums(picks + kBatch);
  const float* believed = believed_.data();
  const auto next_column = [&believed] {
    return Eigen::Map<const Batch>(std::exchange(believed, believed + kBatch));
  };
  for (Index first = 0; first < picks; first += kBatch) {
    std::array<const int*, kBatch> offered{};
    Batch of_picked;
    for (Index k = 0; k < kBatch; ++k) {
      offered[k] = &situations.of(0, pick_at(first + k, picks));
      of_picked[k] = habits[of_picked_[pick_at(first + k, picks)]];
    }
    Batch sum = Batch::Zero();
    for (Index c = 0; c < situations.of.rows(); ++c) {
      Batch log_odds;
      for (Index k = 0; k < kBatch; ++k) log_odds[k] = habits[offered[k][c]];
      log_odds += gamma * next_column() - of_picked;
      log_odds += doubt * next_column();
      for (Index k = 0; k < features.size(); ++k) {
        log_odds += features[k] * next_column();
      }
      sum += quick_exp(log_odds);
    }
    sums.segment<kBatch>(first) = sum.cast<double>();
  }
  const double lapse = parameters[kPickLapse];
  const bool is_cut_off = sums.head(picks).maxCoeff() > std::exp(kFarthest - 1);
  if (is_cut_off && lapse < 1e-20) return std::nan("");
  return sum_of_logs((1 - lapse) / sums.head(picks) +
                     lapse * situations.guesses);
}

}  // namespace funclearn
