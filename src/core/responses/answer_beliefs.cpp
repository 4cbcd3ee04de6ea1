#include "responses/answer_beliefs.h"

#include <algorithm>
#include <cmath>

namespace funclearn {
namespace {

// A forecast that has run away is held at so many times the size of the
// heights, where sums of squares still work.
constexpr double kFarthestBelief = 1e50;
// Peaks with less weight are left out, since each costs as much as an answer.
constexpr double kLeastWeight = 1e-8;

}  // namespace

AnswerBeliefs::AnswerBeliefs(const Vector& setting, const Run& run)
    : mean(run.asked.size()),
      doubt(Vector::Zero(mean.size())),
      switching(Vector::Zero(mean.size())),
      farthest_(kFarthestBelief *
                std::max(std::abs(run.observer.level) + run.observer.sd, 1.0)) {
  peaks.reserve(run.asked.size());
  peaks_of_turns.reserve(run.asked.size() + 1);
  RunningBelief belief(setting);
  belief.start(run);
  // Rows with no feedback between them are answered together.
  Indices waiting;
  Index turn = 0;
  for (Index row = 0; turn < size_of(run.asked); ++row) {
    if (row % 256 == 0) interrupt();
    if (run.asked[turn] == row) {
      waiting.push_back(run.at[row]);
      ++turn;
    }
    const bool must_answer = !std::isnan(run.y[row]) || row == run.asked.back();
    if (must_answer && !waiting.empty()) {
      if (belief.has_components()) {
        add(belief.components(waiting));
      } else {
        add(belief.marginals(waiting));
      }
      waiting.clear();
    }
    belief.see(run, row);
  }
}

bool AnswerBeliefs::has_run_away(double own_mean, double sd) const {
  return !(std::abs(own_mean) < farthest_ && sd < farthest_);
}

void AnswerBeliefs::add_gaussian(double own_mean, double sd) {
  const Index turn = size_of(peaks_of_turns) - 1;
  const bool is_lost = has_run_away(own_mean, sd);
  mean[turn] = is_lost ? farthest_ : own_mean;
  doubt[turn] = is_lost ? 0 : square(sd);
  peaks.push_back({1, 0, 0, doubt[turn]});
  peaks_of_turns.push_back(size_of(peaks));
}

void AnswerBeliefs::add(const Marginals& beliefs) {
  for (Index i = 0; i < beliefs.mean.size(); ++i) {
    add_gaussian(beliefs.mean[i], beliefs.sd[i]);
  }
}

void AnswerBeliefs::add(const MarginalComponents& beliefs) {
  for (Index i = 0; i < beliefs.means.rows(); ++i) {
    const double own_mean = beliefs.weights.row(i).dot(beliefs.means.row(i));
    if (has_run_away(own_mean,
                     beliefs.weights.row(i).dot(beliefs.sds.row(i)))) {
      add_gaussian(farthest_, 0);
      continue;
    }
    const Index turn = size_of(peaks_of_turns) - 1;
    double own_doubt = 0;
    double own_switching = 0;
    for (Index k = 0; k < beliefs.means.cols(); ++k) {
      const double centre = beliefs.centres(i, k);
      const Peak peak{beliefs.weights(i, k), centre - own_mean,
                      beliefs.means(i, k) - centre, square(beliefs.sds(i, k))};
      if (peak.weight == 0) continue;
      own_doubt += peak.weight * (square(peak.departure) + peak.variance);
      own_switching += peak.weight * square(peak.centre);
      if (peak.weight >= kLeastWeight) peaks.push_back(peak);
    }
    mean[turn] = own_mean;
    doubt[turn] = own_doubt;
    switching[turn] = own_switching;
    peaks_of_turns.push_back(size_of(peaks));
  }
}

}  // namespace funclearn
