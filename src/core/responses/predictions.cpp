#include "responses/predictions.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "memo.h"
#include "responses/answer_noise.h"
#include "responses/answer_record.h"

namespace funclearn {
namespace {

// A forecast that has run away is held here, where sums of squares still work.
constexpr double kFarthestBelief = 1e50;

Marginals held_finite(Marginals belief) {
  const auto lost = (!(belief.mean.array().abs() < kFarthestBelief &&
                       belief.sd.array() < kFarthestBelief))
                        .eval();
  belief.mean = lost.select(kFarthestBelief, belief.mean.array());
  belief.sd = lost.select(0, belief.sd.array());
  return belief;
}

// The answers to one run that a state is to explain.
struct Passage {
  const Questions* questions;
  std::shared_ptr<const Marginals> believed;
  const Vector* answers;
  Indices fitted;  // ascending

  // Of an answer, counted from the belief's mean.
  double height(Index turn) const {
    return (*answers)[turn] - believed->mean[turn];
  }
};

class PredictionState : public State {
 public:
  // `log_wilds` is of the fitted answers, passage after passage.
  PredictionState(std::vector<Passage> passages, Array log_wilds, Scale scale)
      : passages_(std::move(passages)),
        log_wilds_(std::move(log_wilds)),
        wilds_(log_wilds_.exp()),
        scale_(scale),
        sides_(log_wilds_.size()) {
    Index row = 0;
    for (const Passage& passage : passages_) {
      for (const Index t : passage.fitted) {
        sides_[row++] = scale.side((*passage.answers)[t]);
      }
    }
  }

  Vector pointwise(const Vector& parameters) const override {
    std::vector<AnswerRecord> passes;
    return noise_under(parameters, passes).pointwise();
  }

  double total(const Vector& parameters, Vector* gradient) const override {
    std::vector<AnswerRecord> passes;
    const AnswerNoise noise = noise_under(parameters, passes);
    if (gradient == nullptr) return noise.total();
    gradient->setZero();
    (*gradient)[kAnswerLapse] = noise.by_lapse();
    (*gradient)[kAnswerSlip] = noise.by_slip();
    const Array by_mean = noise.by_mean();
    const Array by_variance = noise.by_variance();
    Index row = 0;
    for (std::size_t p = 0; p < passes.size(); ++p) {
      const Indices& fitted = passages_[p].fitted;
      Array own_by_mean = Array::Zero(fitted.back() + 1);
      Array own_by_variance = own_by_mean;
      for (const Index t : fitted) {
        own_by_mean[t] = by_mean[row];
        own_by_variance[t] = by_variance[row++];
      }
      passes[p].add_gradient(std::move(own_by_mean), std::move(own_by_variance),
                             *gradient);
    }
    return noise.total();
  }

  PerLane rough_totals(const Batch& parameters) const override {
    const RoughNoise noise(parameters);
    LogProduct product;
    Index row = 0;
    for (const Passage& passage : passages_) {
      Answering<Lanes> pass(*passage.questions, *passage.believed,
                            answer_parameters(parameters), scale_);
      auto next = passage.fitted.begin();
      for (Index t = 0; next != passage.fitted.end(); ++t) {
        const Expected<Lanes> expected = pass.expect();
        pass.hear((*passage.answers)[t]);
        if (t != *next) continue;
        product.multiply(noise.likelihood(passage.height(t) - expected.mean,
                                          expected.variance, sides_[row],
                                          wilds_[row]));
        ++row;
        ++next;
      }
    }
    return product.logs(noise.least_trusted());
  }

  double rmse() const override {
    double squares = 0;
    for (const Passage& passage : passages_) {
      squares +=
          elements(*passage.answers - passage.believed->mean, passage.fitted)
              .squaredNorm();
    }
    return std::sqrt(squares / static_cast<double>(sides_.size()));
  }

  Index footprint() const override { return 50 + 6 * sides_.size(); }

 private:
  // It leaves each passage's pass in `passes`.
  AnswerNoise noise_under(const Vector& parameters,
                          std::vector<AnswerRecord>& passes) const {
    Array residuals(sides_.size());
    Array variances(sides_.size());
    Index row = 0;
    passes.reserve(passages_.size());
    for (const Passage& passage : passages_) {
      const AnswerRecord& pass = passes.emplace_back(
          *passage.questions, *passage.believed,
          passage.answers->head(passage.fitted.back() + 1), parameters, scale_);
      for (const Index t : passage.fitted) {
        const Expected<double> expected = pass.expected(t);
        residuals[row] = passage.height(t) - expected.mean;
        variances[row++] = expected.variance;
      }
    }
    return {residuals, std::move(variances), sides_, log_wilds_, parameters};
  }

  std::vector<Passage> passages_;
  Array log_wilds_;
  Array wilds_;
  Scale scale_;
  Array sides_;
};

class PredictionLikelihood : public Likelihood {
 public:
  PredictionLikelihood(std::vector<Run> runs, std::vector<Answered> answered,
                       std::vector<Turn> predictions, Scale scale)
      : runs_(std::move(runs)),
        questions_(runs_.begin(), runs_.end()),
        answered_(std::move(answered)),
        predictions_(std::move(predictions)),
        scale_(scale) {
    for (const Turn& turn : predictions_) {
      const Answered& own = answered_[turn.run];
      log_wilds_.push_back(
          log_wild(own.answers[turn.asked], own.wild_range, scale));
    }
  }

  Index response_count() const override { return size_of(predictions_); }
  Index parameter_count() const override { return kAnswerParameterCount; }
  bool has_rough_totals() const override { return true; }

  StatePtr state(const Vector& setting,
                 const Indices& responses) const override {
    std::vector<Passage> passages;
    Array log_wilds(responses.size());
    Turn last{-1, 0};
    for (Index i = 0; i < log_wilds.size(); ++i) {
      const Turn& turn = predictions_[responses[i]];
      if (turn.run != last.run || turn.asked <= last.asked) {
        passages.push_back(passage_of(answered_[turn.run], setting));
      }
      passages.back().fitted.push_back(turn.asked);
      log_wilds[i] = log_wilds_[responses[i]];
      last = turn;
    }
    return std::make_shared<PredictionState>(std::move(passages),
                                             std::move(log_wilds), scale_);
  }

 private:
  Passage passage_of(const Answered& own, const Vector& setting) const {
    const auto believed = beliefs_.get(own.run, setting, [&] {
      return std::make_shared<Marginals>(
          held_finite(believed_answers(setting, runs_[own.run])));
    });
    return {&questions_[own.run], believed, &own.answers, {}};
  }

  std::vector<Run> runs_;
  std::vector<Questions> questions_;  // of each run
  std::vector<Answered> answered_;
  std::vector<Turn> predictions_;
  Scale scale_;
  std::vector<double> log_wilds_;
  mutable Memo<Marginals> beliefs_{4'000'000};  // many people meet the same run
};

Scale range_of(const Run& run, const Marginals& believed) {
  Scale range{believed.mean.minCoeff(), believed.mean.maxCoeff()};
  for (Index row = 0; row < run.size(); ++row) {
    if (std::isnan(run.y[row])) continue;
    range = {std::min(range.lower, run.y[row]),
             std::max(range.upper, run.y[row])};
  }
  return range;
}

}  // namespace

Marginals believed_answers(const Vector& setting, const Run& run) {
  RunningBelief belief(setting);
  belief.start(run);
  Marginals result{Vector(run.asked.size()), Vector(run.asked.size())};
  // Rows with no feedback between them are answered together.
  Indices waiting;
  Index answered = 0;
  for (Index row = 0; answered < size_of(run.asked); ++row) {
    if (row % 256 == 0) interrupt();
    if (run.asked[answered + size_of(waiting)] == row) {
      waiting.push_back(run.at[row]);
    }
    if (!waiting.empty() &&
        (!std::isnan(run.y[row]) || row == run.asked.back())) {
      const Marginals now = belief.marginals(waiting);
      result.mean.segment(answered, size_of(waiting)) = now.mean;
      result.sd.segment(answered, size_of(waiting)) = now.sd;
      answered += size_of(waiting);
      waiting.clear();
    }
    belief.see(run, row);
  }
  return result;
}

LikelihoodPtr prediction_likelihood(std::vector<Run> runs,
                                    std::vector<Answered> answered,
                                    std::vector<Turn> predictions,
                                    Scale scale) {
  return std::make_shared<PredictionLikelihood>(
      std::move(runs), std::move(answered), std::move(predictions), scale);
}

Vector simulate_answers(const Vector& setting, const Vector& parameters,
                        const Run& run, const VectorView& given, Scale scale,
                        const Random& random) {
  const Questions questions(run);
  const Marginals believed = held_finite(believed_answers(setting, run));
  const Scale wild = std::isinf(scale.lower) ? range_of(run, believed) : scale;
  Answering<double> pass(questions, believed, answer_parameters(parameters),
                         scale);
  Vector answers(run.asked.size());
  for (Index t = 0; t < answers.size(); ++t) {
    Expected<double> expected = pass.expect();
    expected.mean += believed.mean[t];
    answers[t] = t < given.size()
                     ? given[t]
                     : draw_answer(expected, parameters, scale, wild, random);
    pass.hear(answers[t]);
  }
  return answers;
}

}  // namespace funclearn
