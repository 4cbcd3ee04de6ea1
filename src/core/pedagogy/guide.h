#ifndef FUNCLEARN_CORE_PEDAGOGY_GUIDE_H_
#define FUNCLEARN_CORE_PEDAGOGY_GUIDE_H_

#include "types.h"

namespace funclearn {

// A Student's t distribution that is like some particles, for proposing new
// ones. Any later coordinates than it fits are proposed from their prior.
class FunctionGuide {
 public:
  FunctionGuide() = default;
  // `particles` has a row for each, and `weights` says how much each counts.
  FunctionGuide(const MatrixView& particles, const Array& weights);

  // A Crank-Nicolson step (Cotter and others, 2013) for each row. With a stride
  // of 1 it is a fresh draw. The new rows are written into `proposed`. Returns
  // the log acceptance ratios but for the likelihood.
  Array propose(const MatrixView& particles, const Array& strides,
                const Random& random, Eigen::Ref<Matrix> proposed) const;

 private:
  Vector centre_;
  Matrix root_;
  Matrix inverse_root_;
};

// Standard normal numbers, of which each is also used with its sign turned.
// `rows` must be a multiple of 4.
Matrix mirrored_normals(Index rows, Index columns, const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_PEDAGOGY_GUIDE_H_
