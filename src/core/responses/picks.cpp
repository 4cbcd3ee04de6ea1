#include "responses/picks.h"

#include <cmath>

namespace funclearn {
namespace {

// At gamma = Inf only the best open candidates remain, and ties are shared.
Table best_only(const Offers& offers, double bonus) {
  const auto closed = offers.situations->of == Situations::kClosed;
  Table scores = offers.table(0) + bonus * offers.table(1);
  const Array tolerances =
      1e-9 * (scores.colwise().maxCoeff() - scores.colwise().minCoeff());
  scores = closed.select(-kInfinity, scores);
  scores.rowwise() -= scores.colwise().maxCoeff().eval();
  return (scores.rowwise() + tolerances.transpose() < 0)
      .select(-kInfinity, Table::Zero(scores.rows(), scores.cols()));
}

}  // namespace

Array Situations::habit_weights(const Vector& parameters) const {
  Array weights = habits.transpose().lazyProduct(
      parameters.segment<kHabitCount>(kPickPull));
  weights[kClosed] = -kInfinity;
  return weights;
}

Table Offers::log_odds(const Vector& parameters) const {
  const double gamma = parameters[kPickGamma];
  const double bonus = parameters[kPickBonus];
  Table result(candidates(), picks());
  if (std::isinf(gamma)) {
    result = best_only(*this, bonus);
  } else {
    Eigen::Map<Vector>(result.data(), result.size()) =
        gamma * believed.col(0) + gamma * bonus * believed.col(1);
  }
  for (Index k = kFirstFeature; k < parameters.size(); ++k) {
    result += parameters[k] * table(2 + k - kFirstFeature);
  }
  const Array by_situation = situations->habit_weights(parameters);
  for (Index i = 0; i < result.size(); ++i) {
    result(i) += by_situation[situations->of(i)];
  }
  for (Index pick = 0; pick < picks(); ++pick) {
    result.col(pick) -= result.col(pick).maxCoeff();
  }
  return result;
}

Table odds_from(const Table& log_odds) {
  constexpr double kFarthest = 200;
  return log_odds.max(-kFarthest).exp();
}

Table Offers::chances(const Vector& parameters) const {
  const Table open = (situations->of != Situations::kClosed).cast<double>();
  const Table odds = odds_from(log_odds(parameters)) * open;
  const double lapse = parameters[kPickLapse];
  return (1 - lapse) * (odds.rowwise() / odds.colwise().sum()) +
         lapse * (open.rowwise() * situations->guesses.transpose());
}

}  // namespace funclearn
