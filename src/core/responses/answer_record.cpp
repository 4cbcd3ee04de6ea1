#include "responses/answer_record.h"

#include <cmath>

namespace funclearn {

AnswerRecord::AnswerRecord(const Questions& questions,
                           const AnswerBeliefs& believed,
                           const VectorView& answers, const Vector& parameters,
                           Scale scale)
    : questions_(questions),
      believed_(believed),
      parameters_(parameters),
      pass_(questions, believed, answer_parameters(parameters), scale) {
  steps_.reserve(answers.size());
  for (Index t = 0; t < answers.size(); ++t) {
    pass_.expect();
    pass_.hear(answers[t]);
    steps_.push_back(pass_.step());
  }
}

double AnswerRecord::undo_dismissal(const AnswerStep<double>& step,
                                    double by_ignored, double by_dismissed,
                                    Expected<double>& by_expected,
                                    Vector& gradient) const {
  // There was then no surprise to speak of, or no dismissal.
  if (step.strayness == 0) return 0;
  const double by_share = by_dismissed + by_ignored * step.surprise;
  const double by_log_odds = by_share * step.dismissed * (1 - step.strayness);
  gradient[kAnswerDismissal] += 8 * by_log_odds / parameters_[kAnswerDismissal];
  gradient[kAnswerSlip] -= 4 * by_log_odds * (square(kSlipStretch) - 1) /
                           slip_inflation(parameters_[kAnswerSlip]);
  by_expected.mean -=
      by_ignored * step.dismissed + 8 * by_log_odds / step.surprise;
  by_expected.variance -= 4 * by_log_odds / step.variance();
  return -by_share * step.strayness;
}

double AnswerRecord::undo_hearing(const AnswerStep<double>& step,
                                  const ByLegacy& by_legacy,
                                  ItemUnwinder& unwinder,
                                  Expected<double>& by_expected,
                                  Vector& gradient) const {
  ItemUnwinder::ByMeasurement by_measurement{0, 0};
  if (step.has_deviation) by_measurement = unwinder.undo_measure();
  const double by_ignored =
      -(by_legacy.error + by_legacy.height + by_measurement.value);
  const double by_last_dismissed = undo_dismissal(
      step, by_ignored, by_legacy.dismissed, by_expected, gradient);
  if (!step.has_deviation) return by_last_dismissed;

  // An answer that was no surprise measured just what was expected.
  const bool is_news = step.surprise != 0;
  unwinder.undo_visit({by_expected.mean + (is_news ? 0 : by_measurement.value),
                       by_expected.variance});
  if (is_news) by_expected.mean -= by_measurement.value;
  by_expected.variance += by_measurement.noise_variance;
  return by_last_dismissed;
}

double AnswerRecord::by_lingering(const Array& by_aims) const {
  const double lingering = parameters_[kAnswerLingering];
  double total = 0;
  // The derivatives of the recent heights and weights.
  double heights = 0;
  double weights = 0;
  for (Index t = 1; t < by_aims.size(); ++t) {
    heights = lingering * heights + steps_[t - 1].recent_heights;
    weights = lingering * weights + steps_[t - 1].recent_weights;
    const double told = questions_.each[t].told;
    if (!std::isnan(told)) {
      heights -= told - questions_.level;
      weights -= 1;
    }
    const double believed = believed_.mean[t] - questions_.level;
    total += by_aims[t] * (heights - weights * believed);
  }
  return parameters_[kAnswerRecency] * total;
}

void AnswerRecord::add_gradient(const Array& by_mean, const Array& by_variance,
                                Vector& gradient) const {
  const auto add_square = [&](Index k, double by_square) {
    gradient[k] += 2 * parameters_[k] * by_square;
  };
  const double carry = parameters_[kAnswerCarry];
  ItemUnwinder unwinder(pass_.deviations());
  Array by_aims(steps_.size());
  ByLegacy by_legacy;
  for (Index t = size_of(steps_) - 1; t >= 0; --t) {
    const AnswerStep<double>& step = steps_[t];
    const Questions::Question& question = questions_.each[t];
    Expected<double> by_plain{by_mean[t], by_variance[t]};
    const double by_last_dismissed =
        undo_hearing(step, by_legacy, unwinder, by_plain, gradient);

    add_square(kAnswerShare,
               (by_plain.variance - by_variance[t]) * believed_.doubt[t]);
    add_square(kAnswerErrorSd, by_plain.variance);
    add_square(kAnswerErrorGrowth, by_plain.variance * square(question.gap));
    by_aims[t] = by_plain.mean - (step.error != 0 ? by_legacy.error : 0);
    gradient[kAnswerAnchor] += by_aims[t] * step.to_last;
    gradient[kAnswerRecency] += by_aims[t] * step.to_recent;
    if (t == 0) break;

    const double last_error = steps_[t - 1].error - steps_[t - 1].ignored();
    gradient[kAnswerCarry] += by_plain.mean * step.carried_share * last_error;
    if (question.corrected) {
      gradient[kAnswerCorrection] -= by_plain.mean * carry * last_error;
    }
    const bool is_anchored_on_answer = std::isnan(question.shown);
    by_legacy = {
        by_plain.mean * carry * step.carried_share,
        is_anchored_on_answer ? by_aims[t] * parameters_[kAnswerAnchor] : 0,
        by_last_dismissed};
  }
  add_square(kAnswerItemSd, unwinder.by_variance());
  gradient[kAnswerLingering] += by_lingering(by_aims);
}

}  // namespace funclearn
