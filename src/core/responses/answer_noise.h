#ifndef FUNCLEARN_CORE_RESPONSES_ANSWER_NOISE_H_
#define FUNCLEARN_CORE_RESPONSES_ANSWER_NOISE_H_

#include "responses/answers.h"

// An answer is wild with the chance `lapse`. Otherwise it is normal around what
// was expected, with an SD that is four times as large on a `slip`. One beyond
// an end of the scale is given at that end, and so has a probability where the
// others have a density.

namespace funclearn {

// The log density or probability of a wild answer, which is uniform over a
// range of the given `width`, but now and then lands on an end of the scale.
double log_wild(double answer, double width, Scale scale);

// A random answer around what was `expected`, within the `scale`. A wild one
// lies within `wild`.
double draw_answer(Expected<double> expected, const Vector& parameters,
                   Scale scale, Scale wild, const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWER_NOISE_H_
