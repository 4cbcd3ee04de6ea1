#ifndef FUNCLEARN_CORE_TEACHING_UTILITY_H_
#define FUNCLEARN_CORE_TEACHING_UTILITY_H_

#include <memory>

#include "teaching/sets.h"
#include "teaching/task.h"

namespace funclearn {

// The log utilities of teaching sets of points, given as places in a pool.
class SetUtilities {
 public:
  virtual ~SetUtilities() = default;

  // Of the chosen points and then each point.
  virtual Vector after(const Indices& chosen) const = 0;
  // Of every set, in order of rank.
  virtual Vector all(const SetSpace& space) const = 0;
  virtual Indices best(const SetSpace& space) const = 0;
  // The noise SD that rank-one updates assume, which must not be next to
  // nothing. NaN where each set is learned afresh.
  virtual double noise_sd() const = 0;
};

// For the `pupil` under a person's `setting`. Sets are made from the `pool`.
std::unique_ptr<SetUtilities> set_utilities(TaskPtr task, Pupil pupil,
                                            const Vector& setting,
                                            const Curve& pool);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TEACHING_UTILITY_H_
