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
  AnswerRecord(const Questions& questions, const Marginals& believed,
               const VectorView& answers, const Vector& parameters,
               Scale scale);

  // What was expected of the answer at this `turn`. Its mean counts from the
  // belief's.
  Expected<double> expected(Index turn) const;

  // From the derivatives of some total in each expected mean and variance, adds
  // its derivatives in the parameters.
  void add_gradient(Array by_mean, Array by_variance, Vector& gradient) const;

 private:
  double by_lingering(const Array& by_aims) const;
  double pass_back_through_items(Array& by_mean, Array& by_variance) const;

  const Questions& questions_;
  const Marginals& believed_;
  const Vector& parameters_;
  Answering<double> pass_;
  std::vector<AnswerStep<double>> steps_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWER_RECORD_H_
