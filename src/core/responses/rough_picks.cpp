#include "responses/rough_picks.h"

#include <numeric>

#include "linalg/wide_lanes.h"

// Log odds are in base 2 here, which spares a multiplication.

namespace funclearn {
namespace {

// The columns that every searcher has: the pull, the mean and the SD.
constexpr Index kUsualColumns = 3;

// A column for each of the smooth values.
Batch smooth_weights(const Batch& parameters) {
  const Index features = parameters.cols() - kFirstFeature;
  Batch weights(kLanes, kUsualColumns + features);
  weights.col(0) = parameters.col(kPickPull);
  weights.col(1) = parameters.col(kPickGamma);
  weights.col(2) = parameters.col(kPickGamma) * parameters.col(kPickBonus);
  weights.rightCols(features) = parameters.rightCols(features);
  return kLog2OfE * weights;
}

// What the habits of each of the `kinds` add to the log odds.
std::vector<Lanes> kind_weights(const PickHistory::Kinds& kinds,
                                const Batch& parameters) {
  constexpr Index kCount = PickHistory::Kinds::RowsAtCompileTime;
  const Eigen::Array<float, kLanes, kCount> weights =
      (kLog2OfE * parameters.middleCols<kCount>(kPickPull + 1)).cast<float>();
  std::vector<Lanes> sums(kinds.cols());
  for (Index kind = 0; kind < kinds.cols(); ++kind) {
    Lanes sum = 0;
    for (Index habit = 0; habit < kCount; ++habit) {
      sum.floats += weights.col(habit) * static_cast<float>(kinds(habit, kind));
    }
    sums[kind] = sum;
  }
  return sums;
}

// Whether the odds of the `habits` can be multiplied by those of the smooth
// values. Further apart, they would magnify what quick_exp2() cuts off.
bool are_moderate(const std::vector<Lanes>& habits) {
  constexpr float kWidestSpread = kFarthestPower - 25;
  Lanes least = 0;
  Lanes most = 0;
  for (const Lanes& own : habits) {
    least = smaller(least, own);
    most = larger(most, own);
  }
  return ((most - least).floats < kWidestSpread).all();
}

// Writes the odds of every offer under one set of `weights`, from the smooth
// values alone. Neighbouring offers share a batch of lanes.
struct OddsOfOffers {
  const Eigen::ArrayXXf& values;
  const Eigen::VectorXf& weights;
  Eigen::ArrayXf& odds;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    const Index stride = values.rows();
    const Index columns = values.cols();
    const AnyLanes pull = weights[0];
    const AnyLanes gamma = weights[1];
    const AnyLanes bonus = weights[2];
    for (Index first = 0; first + kLanes < stride; first += kLanes) {
      const float* const value = values.data() + first;
      AnyLanes log_odds = pull * AnyLanes::read(value) +
                          gamma * AnyLanes::read(value + stride) +
                          bonus * AnyLanes::read(value + 2 * stride);
      for (Index k = kUsualColumns; k < columns; ++k) {
        log_odds = log_odds + weights[k] * AnyLanes::read(value + k * stride);
      }
      quick_exp2(log_odds).write(odds.data() + first);
    }
  }
};

// Writes the summed odds of each pick's offers, relative to what was picked.
// Each lane has its own `weights` of the smooth values, and its own `habits`.
struct OddsOfPicks {
  const PickHistory& history;
  const Eigen::ArrayXXf& values;
  const Eigen::Array<float, kLanes, Eigen::Dynamic>& weights;
  const std::vector<Lanes>& habits;
  std::vector<Lanes>& odds;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    const Index stride = values.rows();
    const Index columns = values.cols();
    const AnyLanes pull = AnyLanes::read(&weights(0, 0));
    const AnyLanes gamma = AnyLanes::read(&weights(0, 1));
    const AnyLanes bonus = AnyLanes::read(&weights(0, 2));
    int offer = 0;
    for (Index pick = 0; pick < size_of(odds); ++pick) {
      const auto of_picked = habit<AnyLanes>(history.kind_of_picked[pick]);
      const int end =
          history.offers_of_groups[history.groups_of_picks[pick + 1]];
      AnyLanes sum = 0;
      for (; offer < end; ++offer) {
        const float* const value = values.data() + offer;
        AnyLanes log_odds = habit<AnyLanes>(history.kind_of_offer[offer]) -
                            of_picked + pull * value[0] +
                            (gamma * value[stride] + bonus * value[2 * stride]);
        for (Index k = kUsualColumns; k < columns; ++k) {
          log_odds =
              log_odds + AnyLanes::read(&weights(0, k)) * value[k * stride];
        }
        sum = sum + quick_exp2(log_odds);
      }
      sum.write(odds[pick].floats.data());
    }
  }

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE AnyLanes habit(int kind) const {
    return AnyLanes::read(habits[kind].floats.data());
  }
};

}  // namespace

RoughPicks::RoughPicks(const PickHistory& history, const Matrix& believed)
    : history_(history),
      // The spare rows let the last offers be taken a batch at a time.
      values_(size_of(history.rows) + kLanes, 1 + believed.cols()) {
  const Index count = size_of(history.rows);
  values_.bottomRows<kLanes>() = 0;
  values_.col(0).head(count) = history.pulls.cast<float>();
  for (Index k = 0; k < believed.cols(); ++k) {
    for (Index offer = 0; offer < count; ++offer) {
      values_(offer, k + 1) =
          static_cast<float>(believed(history.rows[offer], k));
    }
  }
}

void RoughPicks::sum_groups(const Eigen::VectorXf& weights) {
  Eigen::ArrayXf odds(values_.rows());
  in_widest_lanes(OddsOfOffers{values_, weights, odds});
  const std::vector<int>& starts = history_.offers_of_groups;
  sums_.resize(size_of(history_.kind_of_group));
  for (Index group = 0; group < sums_.size(); ++group) {
    sums_[group] = std::accumulate(odds.data() + starts[group],
                                   odds.data() + starts[group + 1], 0.0F);
  }
  summed_weights_ = weights;
}

bool RoughPicks::has_sums_for(const Batch& weights) {
  // A larger sum may owe something to what quick_exp2() cuts off.
  constexpr float kMostTrusted = 1e30F;
  const bool lanes_agree = (weights.rowwise() - weights.row(0) == 0).all();
  if (!lanes_agree) return false;
  const Eigen::VectorXf shared = weights.row(0).cast<float>();
  if (summed_weights_.size() == 0 || shared != summed_weights_) {
    sum_groups(shared);
  }
  return sums_.maxCoeff() < kMostTrusted;
}

template <typename Odds>
PerLane RoughPicks::totals_from(const PerLane& lapses,
                                const Odds& odds_of) const {
  const Lanes lapse(lapses);
  const Lanes heed(1 - lapses);
  LogProduct product;
  for (Index pick = 0; pick < size_of(history_.picked); ++pick) {
    product.multiply(heed / odds_of(pick) +
                     lapse * history_.situations->guesses[pick]);
  }
  return product.logs();
}

PerLane RoughPicks::totals(const Batch& parameters) {
  const Batch weights = smooth_weights(parameters);
  if (!parameters.cast<float>().allFinite() ||
      !weights.cast<float>().allFinite()) {
    return PerLane::Constant(std::nan(""));
  }
  const std::vector<Lanes> habits = kind_weights(history_.kinds, parameters);
  const std::vector<int>& groups = history_.groups_of_picks;

  if (are_moderate(habits) && has_sums_for(weights)) {
    std::vector<PerLane> habit_odds;
    habit_odds.reserve(habits.size());
    for (const Lanes& own : habits) {
      habit_odds.push_back(quick_exp2(own).doubles());
    }
    return totals_from(parameters.col(kPickLapse), [&](Index pick) {
      PerLane odds = PerLane::Zero();
      for (int group = groups[pick]; group < groups[pick + 1]; ++group) {
        odds += habit_odds[history_.kind_of_group[group]] * sums_[group];
      }
      return Lanes(odds / habit_odds[history_.kind_of_picked[pick]]);
    });
  }

  std::vector<Lanes> odds(history_.picked.size());
  in_widest_lanes(
      OddsOfPicks{history_, values_, weights.cast<float>(), habits, odds});
  return totals_from(parameters.col(kPickLapse),
                     [&](Index pick) { return odds[pick]; });
}

}  // namespace funclearn
