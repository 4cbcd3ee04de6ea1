#ifndef FUNCLEARN_CORE_RESPONSES_ANSWERS_H_
#define FUNCLEARN_CORE_RESPONSES_ANSWERS_H_

#include <array>
#include <cmath>
#include <vector>

#include "responses/answer_beliefs.h"
#include "responses/item_deviations.h"

// How a run's answers follow from the beliefs and from the answers before them.
//
//   aim    = belief's mean + anchor * (last answer - belief's mean)
//                          + recency * (recent feedback - belief's mean)
//   answer = aim + carry * (last answer - last aim) + deviation(x) + noise
//
// Recent feedback is an average, in which each answer's counts `lingering`
// times as much as the next one's. Feedback removes the share `correction` of
// what is carried. The noise has the variance (share * belief's SD)^2 +
// error_sd^2 + (error_growth * gap)^2. The deviation is a random function with
// the SD item_sd, which tests share until the next feedback. It is integrated
// out, answer by answer.
//
// An answer that lies over 4 / dismissal SDs from what was expected is a stray,
// such as a slip of the hand. Later answers go on from what was expected, as if
// that had been given. But the answer after a stray is never one itself, since
// the person may really have moved. The change at that limit is smooth.
//
// Where the belief has several peaks, the noise has one for each. It lies at
// that peak's centre, plus `share` of its departure from there, and has `share`
// of its SD. The deviation is then learned as if that noise were normal.

namespace funclearn {

enum AnswerParameter : Index {
  kAnswerShare,
  kAnswerErrorSd,
  kAnswerErrorGrowth,
  kAnswerLapse,
  kAnswerSlip,
  kAnswerAnchor,
  kAnswerCarry,
  kAnswerCorrection,
  kAnswerItemSd,
  kAnswerRecency,
  kAnswerLingering,
  kAnswerDismissal,
  kAnswerParameterCount
};
inline constexpr std::array<const char*, kAnswerParameterCount>
    kAnswerParameterNames{"share",   "error_sd", "error_growth", "lapse",
                          "slip",    "anchor",   "carry",        "correction",
                          "item_sd", "recency",  "lingering",    "dismissal"};

// The SD of a slip, in usual SDs; see answer_noise.h.
inline constexpr double kSlipStretch = 4;

// The factor by which slips raise the variance of all answers together.
template <typename Number>
Number slip_inflation(const Number& slip) {
  return 1 + (square(kSlipStretch) - 1) * slip;
}

// The ends of the response scale, which may be infinite.
struct Scale {
  double lower = -kInfinity;
  double upper = kInfinity;

  // -1 or 1 for an answer at an end, and otherwise 0.
  double side(double answer) const {
    return static_cast<double>(answer >= upper) -
           static_cast<double>(answer <= lower);
  }
};

// What the habits need to know of a run's asked rows, whatever the answers.
struct Questions {
  explicit Questions(const Run& run);

  struct Question {
    // To the nearest feedback before it, as a share of the run's range of x.
    double gap = 0;
    bool corrected = false;  // whether feedback came since the last answer
    // The latest feedback since the last answer, on a step that had none.
    double shown = std::nan("");
    // The feedback on the last answer, if that is the latest.
    double told = std::nan("");
    Index item = -1;  // of a test
  };

  std::vector<Question> each;
  double level = 0;  // the first feedback, from which later ones are counted
  // Tests with no feedback between them have items of their own, in order of x.
  ItemRow items;
};

// A `Number` is a double or Lanes.
template <typename Number>
using AnswerParameters = std::array<Number, kAnswerParameterCount>;

AnswerParameters<double> answer_parameters(const Vector& values);
AnswerParameters<Lanes> answer_parameters(const Batch& values);

// Adds one `peak` of the belief to what is expected of the `habits`.
template <typename Number>
EIGEN_ALWAYS_INLINE Expected<Number> with_peak(const Expected<Number>& habits,
                                               const Peak& peak,
                                               const Number& share) {
  return {habits.mean + peak.centre + share * peak.departure,
          habits.variance + square(share) * peak.variance};
}

// What leads to one answer. Its heights count from the belief's mean.
template <typename Number>
struct AnswerStep {
  // A weighted sum of the feedback so far, counted from the run's level, and
  // the sum of its weights.
  Number recent_heights = 0;
  Number recent_weights = 0;
  Number to_recent = 0;
  Number to_last = 0;  // the last answer, or what stands for it
  Number carried_share = 0;
  Number aim = 0;
  Number error_variance = 0;  // the noise that owes nothing to the belief
  Expected<Number> plain;     // but for the deviation
  bool has_deviation = false;
  Expected<Number> deviation;
  Number error = 0;      // about the aim
  Number surprise = 0;   // about the expected mean
  Number strayness = 0;  // from 0 to 1, by the surprise alone
  Number dismissed = 0;  // the share of the surprise that later answers ignore

  Number ignored() const { return dismissed * surprise; }
  Number variance() const { return plain.variance + deviation.variance; }
  // What is expected of the habits alone.
  Expected<Number> of_habits() const {
    return {plain.mean + deviation.mean, error_variance + deviation.variance};
  }
  // What is expected if the answer comes from one `peak` of the belief.
  Expected<Number> around(const Peak& peak, const Number& share) const {
    return with_peak(of_habits(), peak, share);
  }
};

// One pass through a run's answers. The questions and the beliefs must outlive
// it.
template <typename Number>
class Answering {
 public:
  Answering(const Questions& questions, const AnswerBeliefs& believed,
            const AnswerParameters<Number>& parameters, Scale scale)
      : questions_(questions),
        believed_(believed),
        parameters_(parameters),
        scale_(scale),
        dismisses_(is_ever_positive(parameters[kAnswerDismissal])),
        deviates_(is_ever_positive(parameters[kAnswerItemSd])),
        deviations_(questions.items, square(parameters[kAnswerItemSd])) {}

  // What leads to the next answer, given those that were heard. Call this and
  // hear() in turn.
  const AnswerStep<Number>& expect() {
    const Questions::Question& question = questions_.each[turn_];
    const double believed = believed_.mean[turn_];
    remember(question.told);
    step_.to_recent = step_.recent_heights -
                      step_.recent_weights * (believed - questions_.level);
    const Number ignored = dismisses_ ? step_.ignored() : Number(0);
    if (!std::isnan(question.shown)) {
      step_.to_last = question.shown - believed;
    } else if (turn_ > 0) {
      step_.to_last = last_answer_ - believed - ignored;
    }
    step_.aim = parameters_[kAnswerAnchor] * step_.to_last +
                parameters_[kAnswerRecency] * step_.to_recent;

    step_.carried_share =
        question.corrected ? 1 - parameters_[kAnswerCorrection] : Number(1);
    const Number carried = parameters_[kAnswerCarry] * step_.carried_share *
                           (step_.error - ignored);
    step_.plain.mean = step_.aim + carried;
    step_.error_variance =
        square(parameters_[kAnswerErrorSd]) +
        square(parameters_[kAnswerErrorGrowth] * question.gap);
    step_.plain.variance =
        square(parameters_[kAnswerShare]) * believed_.doubt[turn_] +
        believed_.switching[turn_] + step_.error_variance;

    step_.has_deviation = deviates_ && question.item >= 0;
    step_.deviation = step_.has_deviation ? deviations_.visit(question.item)
                                          : Expected<Number>();
    return step_;
  }

  void hear(double answer) {
    const double side = scale_.side(answer);
    const Number height = answer - believed_.mean[turn_++];
    step_.error = counted(height - step_.aim, side);
    step_.surprise =
        counted(height - step_.plain.mean - step_.deviation.mean, side);
    if (dismisses_) judge_stray();
    if (step_.has_deviation) {
      deviations_.measure(
          step_.deviation.mean + step_.surprise - step_.ignored(),
          step_.plain.variance);
    }
    last_answer_ = answer;
  }

  const AnswerStep<Number>& step() const { return step_; }
  const ItemDeviations<Number>& deviations() const { return deviations_; }

 private:
  // `told` is any feedback on the last answer.
  void remember(double told) {
    const Number& lingering = parameters_[kAnswerLingering];
    step_.recent_heights = lingering * step_.recent_heights;
    step_.recent_weights = lingering * step_.recent_weights;
    if (std::isnan(told)) return;
    const Number weight = 1 - lingering;
    step_.recent_heights =
        step_.recent_heights + weight * (told - questions_.level);
    step_.recent_weights = step_.recent_weights + weight;
  }

  // The odds of a stray grow with the eighth power of the surprise.
  void judge_stray() {
    constexpr double kLeastSds = 4;
    const Number variance =
        step_.variance() * slip_inflation(parameters_[kAnswerSlip]);
    const Number per_squared_limit =
        square(parameters_[kAnswerDismissal] * (1 / kLeastSds)) / variance;
    // The floor keeps its powers from being denormal numbers, which are slow.
    const Number squared_ratio =
        larger(1e-6, square(step_.surprise) * per_squared_limit);
    step_.strayness = 1 - 1 / (1 + square(square(squared_ratio)));
    step_.dismissed = step_.strayness * (1 - step_.dismissed);
  }

  // An answer at a limit is no error if something beyond the limit was meant.
  static Number counted(const Number& residual, double side) {
    if (side == 0) return residual;
    return side > 0 ? larger(residual, 0) : smaller(residual, 0);
  }

  const Questions& questions_;
  const AnswerBeliefs& believed_;
  AnswerParameters<Number> parameters_;
  Scale scale_;
  bool dismisses_;
  bool deviates_;
  ItemDeviations<Number> deviations_;
  Index turn_ = 0;
  double last_answer_ = 0;
  AnswerStep<Number> step_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWERS_H_
