#ifndef FUNCLEARN_CORE_MAXENT_GRID_H_
#define FUNCLEARN_CORE_MAXENT_GRID_H_

#include "types.h"

namespace funclearn {

// The even grid on which an autoregression runs.
struct Grid {
  double origin;
  double step;
  Index size;
  bool exact;  // every observed point lies on a node

  // In steps from the origin.
  double position(double x) const { return (x - origin) / step; }
};

// The grid of sorted, distinct points: their own where they have one, gaps
// allowed, and otherwise as many nodes as points over the same range.
Grid grid_for(const VectorView& x);

// True where `later` carries on from the grid's last node, step by step.
bool continues(const Grid& grid, const VectorView& later);

// Cubic interpolation: weights on the nodes from `start` on.
struct Stencil {
  Index start;
  Eigen::Matrix<double, Eigen::Dynamic, 1, 0, 4, 1> weights;
  double fraction;  // of a step past the node below; 0 on a node
};

// A position among the nodes uses only those nodes; one outside uses the grid's
// extension.
Stencil stencil_at(double position, Index size);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MAXENT_GRID_H_
