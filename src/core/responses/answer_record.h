#ifndef FUNCLEARN_CORE_RESPONSES_ANSWER_RECORD_H_
#define FUNCLEARN_CORE_RESPONSES_ANSWER_RECORD_H_

#include <vector>

#include "responses/answers.h"

namespace funclearn {

// A finished pass through some answers, which can be retraced for derivatives.
class AnswerRecord {
 public:
  // `answers` are the first of the run's. The questions, the beliefs and the
  // parameters must outlive it.
  AnswerRecord(const Questions& questions, const AnswerBeliefs& believed,
               const VectorView& answers, const Vector& parameters,
               Scale scale);

  const AnswerStep<double>& step(Index turn) const { return steps_[turn]; }

  // Some total has the derivatives `by_mean` and `by_variance` in each answer's
  // peaks, when they all move alike. This adds its derivatives in the
  // parameters, but for what `share` does directly to the peaks.
  void add_gradient(const Array& by_mean, const Array& by_variance,
                    Vector& gradient) const;

 private:
  // The total's derivatives in what an answer leaves to the next one.
  struct ByLegacy {
    double error = 0;   // that is carried
    double height = 0;  // that anchors
    double dismissed = 0;
  };

  // Retraces how a `step` was heard. It turns `by_expected` from the direct
  // derivatives in the expected mean and variance into all those in the plain
  // ones. It returns the derivative in the last step's `dismissed`.
  double undo_hearing(const AnswerStep<double>& step, const ByLegacy& by_legacy,
                      ItemUnwinder& unwinder, Expected<double>& by_expected,
                      Vector& gradient) const;
  // The same for its dismissal alone. `by_ignored` and `by_dismissed` are the
  // derivatives in those two of the step.
  double undo_dismissal(const AnswerStep<double>& step, double by_ignored,
                        double by_dismissed, Expected<double>& by_expected,
                        Vector& gradient) const;
  double by_lingering(const Array& by_aims) const;

  const Questions& questions_;
  const AnswerBeliefs& believed_;
  const Vector& parameters_;
  Answering<double> pass_;
  std::vector<AnswerStep<double>> steps_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWER_RECORD_H_
