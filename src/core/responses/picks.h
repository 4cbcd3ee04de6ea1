#ifndef FUNCLEARN_CORE_RESPONSES_PICKS_H_
#define FUNCLEARN_CORE_RESPONSES_PICKS_H_

#include <optional>

#include "responses/likelihood.h"

namespace funclearn {

// A searcher picks a candidate by
//   softmax(gamma * (mean + bonus * sd) - pull * distance),
// or with the chance `lapse` at random. The parameters come in this order.
enum PickParameter : Index {
  kPickGamma,
  kPickBonus,
  kPickPull,
  kPickLapse,
  kPickParameterCount
};

// Each has a row for each candidate and a column for each pick.
struct Offers {
  Offers(Index candidates, Index picks);

  // The chance of each candidate at each pick.
  Eigen::ArrayXXd chances(const Vector& parameters) const;

  Eigen::ArrayXXd mean;
  Eigen::ArrayXXd sd;
  Eigen::ArrayXXd distance;
  Eigen::ArrayXXd open;  // 1 where it may be picked, and otherwise 0
};

// `start` is where the search for the maximum sets out, and it is left where
// that ended. One person's settings share it, since their maxima lie close.
StatePtr pick_state(Offers offers, const Indices& picked,
                    std::shared_ptr<Vector> start);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_PICKS_H_
