#include "responses/prediction_state.h"

#include <cmath>
#include <utility>

#include "responses/answer_likelihoods.h"
#include "responses/answer_record.h"
#include "responses/rough_answers.h"

namespace funclearn {
namespace {

class PredictionState : public State {
 public:
  PredictionState(std::vector<Passage> passages, const Array& log_wilds,
                  Scale scale)
      : passages_(std::move(passages)), scale_(scale), wilds_(log_wilds.exp()) {
    std::vector<FittedAnswer> answers;
    answers.reserve(log_wilds.size());
    for (const Passage& passage : passages_) {
      const Peak* const peaks = passage.believed->peaks.data();
      const Starts& starts = passage.believed->peaks_of_turns;
      for (const Index t : passage.fitted) {
        answers.push_back({peaks + starts[t], peaks + starts[t + 1],
                           scale.side((*passage.answers)[t]),
                           log_wilds[size_of(answers)]});
      }
    }
    groups_.reserve(answers.size() / kLanes + 1);
    for (Index first = 0; first < size_of(answers); first += kLanes) {
      groups_.emplace_back(answers, first);
    }
  }

  Vector pointwise(const Vector& parameters) const override {
    return likelihoods_after(passes_under(parameters), parameters).pointwise();
  }

  double total(const Vector& parameters, Vector* gradient) const override {
    const std::vector<AnswerRecord> passes = passes_under(parameters);
    const AnswerLikelihoods likelihoods = likelihoods_after(passes, parameters);
    if (gradient != nullptr) find_gradient(likelihoods, passes, *gradient);
    return likelihoods.total();
  }

  PerLane rough_totals(const Batch& parameters) const override {
    return rough_answer_totals(passages_, wilds_, scale_, parameters);
  }

  double rmse() const override {
    double squares = 0;
    for (const Passage& passage : passages_) {
      squares +=
          elements(*passage.answers - passage.believed->mean, passage.fitted)
              .squaredNorm();
    }
    return std::sqrt(squares / static_cast<double>(wilds_.size()));
  }

  Index footprint() const override {
    Index count = 50 + 2 * wilds_.size();
    for (const AnswerGroup& group : groups_) count += group.footprint();
    return count;
  }

 private:
  // One for each passage.
  std::vector<AnswerRecord> passes_under(const Vector& parameters) const {
    std::vector<AnswerRecord> passes;
    passes.reserve(passages_.size());
    for (const Passage& passage : passages_) {
      passes.emplace_back(*passage.questions, *passage.believed,
                          passage.answers->head(passage.fitted.back() + 1),
                          parameters, scale_);
    }
    return passes;
  }

  AnswerLikelihoods likelihoods_after(const std::vector<AnswerRecord>& passes,
                                      const Vector& parameters) const {
    Array misses(wilds_.size());
    Array variances(wilds_.size());
    Index answer = 0;
    for (Index p = 0; p < size_of(passes); ++p) {
      for (const Index t : passages_[p].fitted) {
        const Expected<double> expected = passes[p].step(t).of_habits();
        misses[answer] = expected.mean - passages_[p].height(t);
        variances[answer++] = expected.variance;
      }
    }
    return {groups_, misses, variances, parameters};
  }

  void find_gradient(const AnswerLikelihoods& likelihoods,
                     const std::vector<AnswerRecord>& passes,
                     Vector& gradient) const {
    using Slope = AnswerLikelihoods::Slope;
    gradient.setZero();
    gradient[kAnswerShare] = likelihoods.slopes(Slope::kByShare).sum();
    gradient[kAnswerLapse] = likelihoods.slopes(Slope::kByLapse).sum();
    gradient[kAnswerSlip] = likelihoods.slopes(Slope::kBySlip).sum();
    Index answer = 0;
    for (Index p = 0; p < size_of(passes); ++p) {
      // In each turn of the passage, whether or not it is fitted.
      Array by_mean = Array::Zero(passages_[p].fitted.back() + 1);
      Array by_variance = by_mean;
      for (const Index t : passages_[p].fitted) {
        by_mean[t] = likelihoods.slopes(Slope::kByMean)[answer];
        by_variance[t] = likelihoods.slopes(Slope::kByVariance)[answer++];
      }
      passes[p].add_gradient(by_mean, by_variance, gradient);
    }
  }

  std::vector<Passage> passages_;
  Scale scale_;
  Array wilds_;  // of each answer
  std::vector<AnswerGroup> groups_;
};

}  // namespace

StatePtr prediction_state(std::vector<Passage> passages, const Array& log_wilds,
                          Scale scale) {
  return std::make_shared<PredictionState>(std::move(passages), log_wilds,
                                           scale);
}

}  // namespace funclearn
