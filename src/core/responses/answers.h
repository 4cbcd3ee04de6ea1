#ifndef FUNCLEARN_CORE_RESPONSES_ANSWERS_H_
#define FUNCLEARN_CORE_RESPONSES_ANSWERS_H_

#include <cmath>
#include <vector>

#include "responses/item_deviations.h"
#include "responses/runs.h"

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
  kAnswerParameterCount
};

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
  // Of each item's deviation with the next one's. Tests with no feedback
  // between them have items of their own, in order of x.
  Array correlations;
};

// One pass through a run's answers. The arguments must outlive it.
class Answering {
 public:
  Answering(const Questions& questions, const Marginals& believed,
            const Vector& parameters, Scale scale);

  struct Expected {
    double mean;
    double variance;
  };
  // Of the next answer, given those that were heard. Call the two in turn.
  Expected expect();
  void hear(double answer);

  // From the derivatives of some total in each expected mean and variance, adds
  // its derivatives in the parameters.
  void add_gradient(Array by_mean, Array by_variance, Vector& gradient) const;

 private:
  // A weighted sum of the feedback so far, and the sum of its weights.
  struct Trace {
    double heights = 0;
    double weights = 0;

    double way_from(double height) const { return heights - weights * height; }
  };

  struct Step {
    Trace recent;
    double aim;
    Expected plain;  // but for the deviation
    ItemDeviations::Known deviation;
    double answer;
    double error;     // about the aim
    double surprise;  // about the expected mean
  };

  Trace told(Index step) const;
  // The last answer, or what stands for it. NaN if there is none.
  double last_height(Index step) const;
  double carried_share(Index step) const;
  bool has_deviation(Index step) const;
  double by_lingering(const Array& by_aims) const;
  double pass_back_through_items(Array& by_mean, Array& by_variance) const;

  const Questions& questions_;
  const Marginals& believed_;
  const Vector& parameters_;
  Scale scale_;
  std::vector<Step> steps_;
  ItemDeviations deviations_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWERS_H_
