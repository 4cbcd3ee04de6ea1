#ifndef FUNCLEARN_CORE_PEDAGOGY_TRUST_H_
#define FUNCLEARN_CORE_PEDAGOGY_TRUST_H_

#include <vector>

#include "learners/learner.h"

// A sampled belief jumps a little with every change in beta, which no climb
// could follow. So a fitted beta mixes the beliefs at two points of a lattice.

namespace funclearn {

struct LatticePoint {
  double beta;
  double weight;
};

// The lattice is even in the logarithm down to 0.25, and then has 0.
std::vector<LatticePoint> neighbouring_betas(double beta);

// `beta` says where that stands in a setting. The learner is only asked on the
// lattice, and only once for each question.
LearnerPtr on_lattice(LearnerPtr learner, Slot beta);

// Where one of a naive learner's parameters is sampled.
struct LatticeAxis {
  Slot slot;     // its place in a setting
  Vector nodes;  // ascending
  bool logged;   // whether to interpolate in the logarithm
};

// A pedagogical learner whose naive one has continuous parameters. The naive
// belief is exact at every setting. What trust does to it changes slowly, so
// that is asked of the `sampled` learner only at the nodes, and interpolated.
// Beyond the nodes it is that of the last. `room` has the x that the teacher
// attends to.
LearnerPtr with_interpolated_trust(LearnerPtr naive, LearnerPtr sampled,
                                   Vector room, std::vector<LatticeAxis> axes);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_PEDAGOGY_TRUST_H_
