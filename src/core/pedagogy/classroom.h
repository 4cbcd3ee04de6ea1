#ifndef FUNCLEARN_CORE_PEDAGOGY_CLASSROOM_H_
#define FUNCLEARN_CORE_PEDAGOGY_CLASSROOM_H_

#include "pedagogy/tempering.h"
#include "responses/lessons.h"

// How likely a teacher was to give a lesson, for each of many functions.

namespace funclearn {

// Points are named by their place in `x`, which starts with the candidates.
struct Classroom {
  Vector x;
  Index candidates;  // how many
  Indices targets;
  Indices known;
  Indices taught;
  bool ordered;  // whether the learner knows the order of teaching
  bool repeats;  // whether the teacher could pick a point again
  double beta;   // how far the learner trusts the teacher
  // A function at x is the mean, plus the loadings times a row of sources.
  Vector mean;
  Matrix loadings;
};

// The likelihood of lessons.h itself, with each function as the target in turn.
// The strategy needs no task.
Evidence lesson_evidence(Classroom room, Strategy strategy);

// The same for a teacher who lowers the errors of a GP with a fixed prior.
// Those are linear in the function, so functions are scored side by side. Empty
// for any other teacher.
Evidence linear_evidence(const Classroom& room, const Teacher& teacher);

// Whichever of the two suits the `strategy`.
Evidence quickest_evidence(const Classroom& room, const Strategy& strategy);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_PEDAGOGY_CLASSROOM_H_
