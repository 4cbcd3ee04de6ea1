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

constexpr Coverage kFullCoverage{11, true};

// Climbs from each of the `starts`, which are latent values, and follows each
// hill that it finds from node to node.
Atlas map_cell(Cells& cells, Index cell, const PersonPrior& prior,
               const std::vector<Vector>& starts, Coverage coverage,
               const Random& random);

// Maps a cell again once chains have explored it, and may have found hills that
// its `atlas` lacks. `visited` has a column of latent values for each draw.
Atlas remap_cell(Cells& cells, Index cell, const PersonPrior& prior,
                 const Atlas& atlas, const Matrix& visited,
                 const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_MAPPING_H_
