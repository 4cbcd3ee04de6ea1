#ifndef FUNCLEARN_CORE_RESPONSES_ANSWER_LIKELIHOODS_H_
#define FUNCLEARN_CORE_RESPONSES_ANSWER_LIKELIHOODS_H_

#include <vector>

#include "responses/answer_parts.h"

namespace funclearn {

// The likelihood of each of some answers, whether usual, slipped or wild.
class AnswerLikelihoods {
 public:
  // The derivatives of a log-likelihood. The first three are those of an
  // AnswerPart.
  enum Slope : Index {
    kByMean,
    kByVariance,
    kByShare,
    kByLapse,
    kBySlip,
    kSlopeCount
  };

  // The `groups` hold the answers. `misses` are what the habits expect of each,
  // less the answer, and `variances` are the habits' own.
  AnswerLikelihoods(const std::vector<AnswerGroup>& groups, const Array& misses,
                    const Array& variances, const Vector& parameters);

  Array pointwise() const { return (exponents_ + factors_.log()).head(count_); }
  double total() const;
  // Of each answer.
  auto slopes(Slope slope) const { return slopes_.col(slope).head(count_); }

 private:
  struct Mixing;

  Index count_;
  // These have a row for every lane. A likelihood is exp(exponent) * factor.
  Array exponents_;
  Array factors_;
  Eigen::Array<double, Eigen::Dynamic, kSlopeCount> slopes_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWER_LIKELIHOODS_H_
