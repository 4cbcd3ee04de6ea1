#ifndef FUNCLEARN_CORE_POPULATIONS_MAPPING_H_
#define FUNCLEARN_CORE_POPULATIONS_MAPPING_H_

#include <vector>

#include "populations/atlas.h"

// To `map` a sitting is to find the hills of its posterior and make its atlas
// (see atlas.h).

namespace funclearn {

// How thoroughly a sitting's posterior is mapped.
struct Coverage {
  // A summit gets a page if its log posterior is within this of the highest.
  double depth;
  // Whether other hills are sought, by climbs from both ends of each latent.
  bool scouts;
};

constexpr Coverage kFullCoverage{11, true};

// Maps one `sitting` under a `prior`. It climbs from each of the `starts`,
// which are latent values, and follows each hill that it finds from node to
// node. It throws if the likelihood is 0 wherever it looks.
Atlas map_sitting(Sittings& sittings, Index sitting, const PersonPrior& prior,
                  const std::vector<Vector>& starts, Coverage coverage,
                  const Random& random);

// Maps a sitting again once chains have explored it, and may have found hills
// that its `atlas` lacks. `visited` has a column of latent values for each
// draw.
Atlas remap_sitting(Sittings& sittings, Index sitting, const PersonPrior& prior,
                    const Atlas& atlas, const Matrix& visited,
                    const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_MAPPING_H_
