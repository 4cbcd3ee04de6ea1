#ifndef FUNCLEARN_CORE_RESPONSES_DRAWING_BINS_H_
#define FUNCLEARN_CORE_RESPONSES_DRAWING_BINS_H_

#include <memory>
#include <utility>

#include "responses/drawings.h"

namespace funclearn {

// What the hand needs to know of a drawing's bins.
struct Bins {
  explicit Bins(const Drawing& drawing);

  // Whether one smoother serves both.
  bool lie_like(const Bins& other) const;

  KernelInputs centres;
  Vector means;
  Vector tremor_shares;  // of its variance, which averaging leaves
  Picture picture;
};

// What is believed of the means of a drawing's bins.
class BinMoments : public Moments {
 public:
  explicit BinMoments(Moments moments) : Moments(std::move(moments)) {}

  // The covariance is the sum of these columns' outer products. Each takes out
  // the largest variance that is left, so the last may hardly matter.
  struct Root {
    Matrix columns;
    Vector variances;  // that each took out
  };
  const Root& root() const;

  Index footprint() const { return 2 * Moments::footprint(); }

 private:
  mutable std::optional<Root> root_;  // made when it is first needed
};

struct Believed {
  const Bins* bins;
  std::shared_ptr<const BinMoments> moments;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_DRAWING_BINS_H_
