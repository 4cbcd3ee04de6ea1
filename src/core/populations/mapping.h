#ifndef FUNCLEARN_CORE_POPULATIONS_MAPPING_H_
#define FUNCLEARN_CORE_POPULATIONS_MAPPING_H_

#include <vector>

#include "populations/atlas.h"

namespace funclearn {

// How thoroughly a cell's posterior is mapped.
struct Coverage {
  double depth;  // of the lowest summit that gets a page, below the highest
  bool scouts;  // whether other hills are sought, from both ends of each latent
};

// Climbs from each of the `starts`, which are latent values, and follows each
// hill that it finds from node to node.
Atlas map_cell(Cells& cells, Index cell, const PersonPrior& prior,
               const std::vector<Vector>& starts, Coverage coverage,
               const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_MAPPING_H_
