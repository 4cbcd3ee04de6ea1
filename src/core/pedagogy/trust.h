#ifndef FUNCLEARN_CORE_PEDAGOGY_TRUST_H_
#define FUNCLEARN_CORE_PEDAGOGY_TRUST_H_

#include <vector>

#include "learners/learner.h"

// A sampled belief jumps a little with every change in beta, which no search
// could follow. So a fitted beta mixes the beliefs at two points of a lattice.

namespace funclearn {

struct LatticePoint {
  double beta;
  double weight;
};

// The lattice is even in the logarithm down to 0.25, and then has 0.
std::vector<LatticePoint> neighbouring_betas(double beta);

// Beta is a setting's value number `slot`. The learner is only asked on the
// lattice, and only once for each question.
LearnerPtr on_lattice(LearnerPtr learner, Index slot);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_PEDAGOGY_TRUST_H_
