#ifndef FUNCLEARN_CORE_RESPONSES_ROUGH_PICKS_H_
#define FUNCLEARN_CORE_RESPONSES_ROUGH_PICKS_H_

#include "responses/picks.h"

namespace funclearn {

// The log-likelihood of picks in single precision, which a chain asks for
// millions of times. It is laid out so that the processor works on several
// picks at once.
class RoughPicks {
 public:
  // What is believed in the `offers` must count from what was `picked`.
  RoughPicks(const Offers& offers, const Indices& picked);

  // NaN where single precision will not do.
  double total(const Vector& parameters) const;

 private:
  std::shared_ptr<const Situations> situations_;
  Eigen::ArrayXi of_picked_;  // the situation of what was picked
  // A row for each pick of a batch. The columns are those of the offers, for
  // one candidate after another and then one batch after another.
  Eigen::ArrayXXf believed_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ROUGH_PICKS_H_
