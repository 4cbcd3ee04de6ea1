#include "responses/rough_picks.h"

#include <algorithm>
#include <utility>

// Log odds are in base 2 here, which spares a multiplication.

namespace funclearn {
namespace {

// All the habits but the pull, which comes first. Each is 0 or 1, and they
// share a byte.
constexpr Index kFlagCount = kHabitCount - 1;
static_assert(kFlagCount <= 8);
using FlagWeights = std::array<Lanes, 1U << kFlagCount>;

// What each set of those habits adds to the log odds.
FlagWeights flag_weights(const Batch& parameters) {
  FlagWeights sums;
  for (Index flag = 0, known = 1; flag < kFlagCount; ++flag, known *= 2) {
    const Lanes weight(kLog2OfE * parameters.col(kPickPull + 1 + flag));
    for (Index i = 0; i < known; ++i) sums[known + i] = sums[i] + weight;
  }
  return sums;
}

std::vector<std::uint8_t> flags_of(const Situations& situations) {
  std::vector<std::uint8_t> flags(situations.habits.cols());
  for (Index i = 0; i < size_of(flags); ++i) {
    for (unsigned flag = 0; flag < kFlagCount; ++flag) {
      const double value = situations.habits(1 + flag, i);
      if (value != 0 && value != 1) {
        throw Error("A habit of searches must be 0 or 1.");
      }
      if (value == 1) flags[i] |= 1U << flag;
    }
  }
  return flags;
}

}  // namespace

RoughPicks::RoughPicks(const Offers& offers, const Indices& picked)
    : situations_(offers.situations),
      values_(offers.believed.cols() + 1,
              (offers.situations->of != Situations::kClosed).count()) {
  const std::vector<std::uint8_t> flags = flags_of(*situations_);
  const auto pulls = situations_->habits.row(0);
  int next = 0;
  for (Index pick = 0; pick < offers.picks(); ++pick) {
    const auto offered = situations_->of.col(pick);
    const int own = offered[picked[pick]];
    Indices order = first_indices(offers.candidates());
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) {
      return flags[offered[a]] < flags[offered[b]];
    });
    for (const Index c : order) {
      if (offered[c] == Situations::kClosed) continue;
      const bool is_first = size_of(habits_of_kinds_) == kinds_of_picks_.back();
      if (is_first || flags[offered[c]] != habits_of_kinds_.back()) {
        habits_of_kinds_.push_back(flags[offered[c]]);
        candidates_of_kinds_.push_back(next);
      }
      const auto believed = offers.believed.row(pick * offers.candidates() + c);
      values_(0, next) = static_cast<float>(pulls[offered[c]] - pulls[own]);
      values_.col(next).tail(believed.size()) = believed.cast<float>();
      candidates_of_kinds_.back() = ++next;
    }
    kinds_of_picks_.push_back(static_cast<int>(habits_of_kinds_.size()));
    habits_of_picked_.push_back(flags[own]);
  }
}

Batch RoughPicks::smooth_weights(const Batch& parameters) {
  const Index features = parameters.cols() - kFirstFeature;
  Batch weights(kLanes, 3 + features);
  weights.col(0) = parameters.col(kPickPull);
  weights.col(1) = parameters.col(kPickGamma);
  weights.col(2) = parameters.col(kPickGamma) * parameters.col(kPickBonus);
  weights.rightCols(features) = parameters.rightCols(features);
  return kLog2OfE * weights;
}

void RoughPicks::sum_kinds(const Eigen::ArrayXf& weights) {
  const Index count = values_.cols();
  Eigen::ArrayXf odds = Eigen::ArrayXf::Zero(count + kLanes);
  for (Index i = 0; i < count; ++i) {
    odds[i] = weights[0] * values_(0, i) + weights[1] * values_(1, i) +
              weights[2] * values_(2, i);
  }
  for (Index k = 3; k < weights.size(); ++k) {
    odds.head(count) += weights[k] * values_.row(k);
  }
  // Each kind's odds count from its highest, so that their sum stays a float.
  log_sums_.resize(size_of(habits_of_kinds_));
  for (Index kind = 0; kind < log_sums_.size(); ++kind) {
    float* const first = odds.data() + candidates_of_kinds_[kind];
    float* const end = odds.data() + candidates_of_kinds_[kind + 1];
    float highest = *first;
    for (float* each = first; each < end; ++each) {
      highest = std::max(highest, *each);
    }
    for (float* each = first; each < end; ++each) *each -= highest;
    log_sums_[kind] = highest;
  }
  for (Index i = 0; i < count; i += kLanes) {
    odds.segment<kLanes>(i) = quick_exp2(Lanes(odds.segment<kLanes>(i))).floats;
  }
  Eigen::ArrayXf sums(log_sums_.size());
  for (Index kind = 0; kind < sums.size(); ++kind) {
    sums[kind] =
        std::accumulate(odds.data() + candidates_of_kinds_[kind],
                        odds.data() + candidates_of_kinds_[kind + 1], 0.0F);
  }
  log_sums_ += static_cast<float>(kLog2OfE) * sums.log();
  summed_weights_ = weights;
}

template <typename Odds>
PerLane RoughPicks::totals_from(const Batch& parameters,
                                const Odds& odds_of) const {
  const FlagWeights habits = flag_weights(parameters);
  const Lanes lapse(parameters.col(kPickLapse));
  const Lanes heed(1 - parameters.col(kPickLapse));
  LogProduct product;
  for (Index pick = 0; pick < size_of(habits_of_picked_); ++pick) {
    const Lanes& of_picked = habits[habits_of_picked_[pick]];
    Lanes odds = 0;  // of all the candidates, relative to what was picked
    for (int kind = kinds_of_picks_[pick]; kind < kinds_of_picks_[pick + 1];
         ++kind) {
      odds = odds + odds_of(kind, habits[habits_of_kinds_[kind]] - of_picked);
    }
    product.multiply(heed / odds + lapse * situations_->guesses[pick]);
  }
  return product.logs();
}

PerLane RoughPicks::totals(const Batch& parameters) {
  const Batch weights = smooth_weights(parameters);
  const Eigen::ArrayXf first = weights.row(0).cast<float>();
  if (!weights.cast<float>().allFinite()) {
    return PerLane::Constant(std::nan(""));
  }

  if ((weights.rowwise() - weights.row(0) == 0).all()) {
    if (summed_weights_.size() == 0 || (first != summed_weights_).any()) {
      sum_kinds(first);
    }
    return totals_from(parameters, [this](int kind, const Lanes& habits) {
      return quick_exp2(Lanes(habits.floats + log_sums_[kind]));
    });
  }

  std::vector<Lanes::Floats> lanes(weights.cols());
  for (Index k = 0; k < weights.cols(); ++k) {
    lanes[k] = weights.col(k).cast<float>();
  }
  return totals_from(parameters, [&](int kind, const Lanes& habits) {
    Lanes odds = 0;
    for (int c = candidates_of_kinds_[kind]; c < candidates_of_kinds_[kind + 1];
         ++c) {
      const float* const values = &values_(0, c);
      Lanes log_odds(habits.floats + lanes[0] * values[0] +
                     (lanes[1] * values[1] + lanes[2] * values[2]));
      for (Index k = 3; k < size_of(lanes); ++k) {
        log_odds.floats += lanes[k] * values[k];
      }
      odds = odds + quick_exp2(log_odds);
    }
    return odds;
  });
}

}  // namespace funclearn
