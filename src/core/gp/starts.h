#ifndef FUNCLEARN_CORE_GP_STARTS_H_
#define FUNCLEARN_CORE_GP_STARTS_H_

#include "gp/ranges.h"

namespace funclearn {

// Where the climbs of an estimation may set out.
struct StartingPoints {
  Matrix values;   // a column for each
  Indices groups;  // for each, a number that those on the same hill may share
};

// Combines the starts of each of the `ranges`: in every way, or in an even
// sample of the ways where there are more than `most_for_each` value that
// varies.
StartingPoints starting_points(ValueRanges ranges, Index most_for_each);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_STARTS_H_
