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

// One component of what is believed of the means of a drawing's bins.
class BinMoments : public Moments {
 public:
  explicit BinMoments(Component component);

  // What someone means to draw who draws this `share` of a sample.
  Vector aim(double share) const { return mean - (1 - share) * departure; }

  double weight;
  Vector departure;  // of its mean from its centre
};

struct BinBelief {
  Index footprint() const {
    return size_of(components) * components[0].footprint();
  }

  std::vector<BinMoments> components;
};

struct Believed {
  const Bins* bins;
  std::shared_ptr<const BinBelief> belief;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_DRAWING_BINS_H_
