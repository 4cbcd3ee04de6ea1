#include "responses/prediction_state.h"

#include <cmath>
#include <utility>

#include "responses/answer_noise.h"
#include "responses/answer_record.h"
#include "responses/rough_answers.h"

// An answer's likelihood is a weighted sum over the peaks of its belief. So the
// arrays here have a `row` for each peak of each fitted answer.

namespace funclearn {
namespace {

class PredictionState : public State {
 public:
  PredictionState(std::vector<Passage> passages, const Array& log_wilds,
                  Scale scale)
      : passages_(std::move(passages)), scale_(scale) {
    rows_of_answers_.reserve(log_wilds.size() + 1);
    for (const Passage& passage : passages_) {
      const Starts& starts = passage.believed->peaks_of_turns;
      for (const Index t : passage.fitted) {
        rows_of_answers_.push_back(rows_of_answers_.back() + starts[t + 1] -
                                   starts[t]);
      }
    }
    sides_.resize(rows_of_answers_.back());
    log_wilds_.resize(sides_.size());
    log_weights_.resize(sides_.size());
    for_each_row([&](const Row& row) {
      sides_[row.number] =
          scale.side((*passages_[row.passage].answers)[row.turn]);
      log_wilds_[row.number] = log_wilds[row.answer];
      log_weights_[row.number] = row.peak.weight;
    });
    if (has_peaks()) log_weights_ = log_weights_.log();
    wilds_ = log_wilds.exp();
  }

  Vector pointwise(const Vector& parameters) const override {
    std::vector<AnswerRecord> passes;
    const AnswerNoise noise = noise_under(parameters, passes);
    Array shares;
    return has_peaks() ? summed_over_peaks(noise, shares) : noise.pointwise();
  }

  double total(const Vector& parameters, Vector* gradient) const override {
    std::vector<AnswerRecord> passes;
    const AnswerNoise noise = noise_under(parameters, passes);
    Array shares = Array::Ones(sides_.size());
    const double total =
        has_peaks() ? summed_over_peaks(noise, shares).sum() : noise.total();
    if (gradient != nullptr) {
      find_gradient(noise, shares, passes, parameters[kAnswerShare], *gradient);
    }
    return total;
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
    return 50 + 4 * wilds_.size() + 7 * sides_.size();
  }

 private:
  struct Row {
    Index number;
    Index answer;  // among all that are fitted
    Index passage;
    Index turn;
    const Peak& peak;
  };

  bool has_peaks() const { return sides_.size() >= size_of(rows_of_answers_); }

  template <typename Visit>
  void for_each_row(const Visit& visit) const {
    Index number = 0;
    Index answer = 0;
    for (Index p = 0; p < size_of(passages_); ++p) {
      const AnswerBeliefs& believed = *passages_[p].believed;
      for (const Index t : passages_[p].fitted) {
        for (Index k = believed.peaks_of_turns[t];
             k < believed.peaks_of_turns[t + 1]; ++k) {
          visit(Row{number++, answer, p, t, believed.peaks[k]});
        }
        ++answer;
      }
    }
  }

  // It leaves each passage's pass in `passes`.
  AnswerNoise noise_under(const Vector& parameters,
                          std::vector<AnswerRecord>& passes) const {
    passes.reserve(passages_.size());
    for (const Passage& passage : passages_) {
      passes.emplace_back(*passage.questions, *passage.believed,
                          passage.answers->head(passage.fitted.back() + 1),
                          parameters, scale_);
    }
    Array residuals(sides_.size());
    Array variances(sides_.size());
    for_each_row([&](const Row& row) {
      const Expected<double> expected =
          passes[row.passage].step(row.turn).around(row.peak,
                                                    parameters[kAnswerShare]);
      residuals[row.number] =
          passages_[row.passage].height(row.turn) - expected.mean;
      variances[row.number] = expected.variance;
    });
    return {residuals, std::move(variances), sides_, log_wilds_, parameters};
  }

  // Each answer's log-likelihood. It leaves in `shares` the chance that each
  // row is the one that its answer came from.
  Array summed_over_peaks(const AnswerNoise& noise, Array& shares) const {
    shares = noise.pointwise() + log_weights_;
    Array sums(wilds_.size());
    for (Index i = 0; i < sums.size(); ++i) {
      const Index first = rows_of_answers_[i];
      sums[i] =
          to_shares(shares.segment(first, rows_of_answers_[i + 1] - first));
    }
    return sums;
  }

  void find_gradient(const AnswerNoise& noise, const Array& shares,
                     const std::vector<AnswerRecord>& passes, double share,
                     Vector& gradient) const {
    gradient.setZero();
    gradient[kAnswerLapse] = (shares * noise.by_lapse()).sum();
    gradient[kAnswerSlip] = (shares * noise.by_slip()).sum();
    const Array by_mean = shares * noise.by_mean();
    const Array by_variance = shares * noise.by_variance();

    // The same for each turn of each passage.
    std::vector<Array> by_means;
    by_means.reserve(passages_.size());
    for (const Passage& passage : passages_) {
      by_means.emplace_back(Array::Zero(passage.fitted.back() + 1));
    }
    std::vector<Array> by_variances = by_means;
    for_each_row([&](const Row& row) {
      by_means[row.passage][row.turn] += by_mean[row.number];
      by_variances[row.passage][row.turn] += by_variance[row.number];
      gradient[kAnswerShare] +=
          by_mean[row.number] * row.peak.departure +
          by_variance[row.number] * 2 * share * row.peak.variance;
    });
    for (Index p = 0; p < size_of(passes); ++p) {
      passes[p].add_gradient(std::move(by_means[p]), std::move(by_variances[p]),
                             gradient);
    }
  }

  std::vector<Passage> passages_;
  Scale scale_;
  Starts rows_of_answers_{0};
  Array wilds_;  // of each answer
  Array sides_;
  Array log_wilds_;
  Array log_weights_;  // unless each answer has one peak
};

}  // namespace

StatePtr prediction_state(std::vector<Passage> passages, const Array& log_wilds,
                          Scale scale) {
  return std::make_shared<PredictionState>(std::move(passages), log_wilds,
                                           scale);
}

}  // namespace funclearn
