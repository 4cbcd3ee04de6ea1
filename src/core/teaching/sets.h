#ifndef FUNCLEARN_CORE_TEACHING_SETS_H_
#define FUNCLEARN_CORE_TEACHING_SETS_H_

#include "types.h"

namespace funclearn {

// The sets of `size` candidates, or with `repeats` the multisets.
class SetSpace {
 public:
  SetSpace(Index candidates, Index size, bool repeats);

  Index size() const { return size_; }
  bool repeats() const { return repeats_; }
  // How many sets there are, which may be more than an integer holds.
  double count() const;
  // Numbers the sets from 0. Members ascend.
  Index rank(const Indices& members) const;
  // The set with this `rank`.
  Indices members(Index rank) const;

 private:
  Index candidates_;
  Index size_;
  bool repeats_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TEACHING_SETS_H_
