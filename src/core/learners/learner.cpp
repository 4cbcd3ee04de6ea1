#include "learners/learner.h"

#include "learners/option_scores.h"
#include "learners/relearner.h"

namespace funclearn {

Matrix average_rows(const MatrixView& rows, const Starts& runs) {
  Matrix means(size_of(runs) - 1, rows.cols());
  for (Index r = 0; r < means.rows(); ++r) {
    means.row(r) =
        rows.middleRows(runs[r], runs[r + 1] - runs[r]).colwise().mean();
  }
  return means;
}

Marginals Belief::marginals(const VectorView& x) const {
  const Moments joint = moments(x);
  return {joint.mean, joint.covariance.diagonal().cwiseMax(0).cwiseSqrt()};
}

Moments Belief::run_means(const VectorView& x, const Starts& runs) const {
  Moments result = moments(x);
  result.mean = average_rows(result.mean, runs);
  result.covariance =
      average_rows(average_rows(result.covariance, runs).transpose(), runs);
  return result;
}

FollowerPtr Learner::follow(const Vector& setting, const Vector& places) const {
  const auto afresh = [this, setting](const Curve& seen) {
    return learn(setting, seen);
  };
  return relearner({afresh, fewest_points(), false}, places);
}

Vector Learner::scores(const Vector& setting, const std::vector<Trial>& trials,
                       Rule rule) const {
  Vector result(option_count(trials));
  Index row = 0;
  for (const Trial& trial : trials) {
    const BeliefPtr belief = learn(setting, trial.prompt);
    for (const Curve& option : trial.options) {
      result[row++] = score_option(belief->moments(option.x), option.y, rule);
    }
  }
  return result;
}

}  // namespace funclearn
