#include "maxent/grid.h"

#include <algorithm>
#include <cmath>

namespace funclearn {
namespace {

// In steps. It lets through x that was rounded on its way to a file.
constexpr double kEvenTolerance = 0.01;
// A grid that is emptier than this says too little about each single step.
constexpr double kMostNodesPerPoint = 4;

bool on_nodes(const Grid& grid, const VectorView& x) {
  const Array position = (x.array() - grid.origin) / grid.step;
  return ((position - position.round()).abs() <= kEvenTolerance).all();
}

bool on_successive_nodes(const Grid& grid, const VectorView& x, Index first) {
  for (Index i = 0; i < x.size(); ++i) {
    const double expected =
        grid.origin + grid.step * static_cast<double>(first + i);
    if (std::abs(x[i] - expected) > kEvenTolerance * grid.step) return false;
  }
  return true;
}

}  // namespace

Grid grid_for(const VectorView& x) {
  const Index n = x.size();
  const double range = x[n - 1] - x[0];
  Grid even{x[0], range / static_cast<double>(n - 1), n, true};
  if (on_successive_nodes(even, x, 0)) return even;

  const Array gaps = x.tail(n - 1) - x.head(n - 1);
  const auto single = (gaps < 1.5 * gaps.minCoeff()).cast<double>().eval();
  const double steps =
      (gaps * single.sum() / (gaps * single).sum()).round().sum();
  if (steps < kMostNodesPerPoint * static_cast<double>(n)) {
    const Grid gapped{x[0], range / steps, static_cast<Index>(steps) + 1, true};
    const bool one_to_a_node = gaps.minCoeff() > gapped.step / 2;
    if (one_to_a_node && on_nodes(gapped, x)) return gapped;
  }
  even.exact = false;
  return even;
}

bool continues(const Grid& grid, const VectorView& later) {
  return on_successive_nodes(grid, later, grid.size);
}

Stencil stencil_at(double position, Index size) {
  constexpr double kRounding = 1e-9;
  Stencil stencil{};
  if (std::abs(position - std::round(position)) < kRounding) {
    stencil.start = static_cast<Index>(std::round(position));
    stencil.weights.setOnes(1);
    return stencil;
  }
  const auto below = static_cast<Index>(std::floor(position));
  Index count = 4;
  stencil.fraction = position - std::floor(position);
  stencil.start = below - 1;
  if (below >= 0 && below < size - 1) {
    count = std::min(count, size);
    stencil.start = std::clamp<Index>(stencil.start, 0, size - count);
  }
  const double offset = position - static_cast<double>(stencil.start);
  stencil.weights.setOnes(count);
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < count; ++j) {
      if (j == i) continue;
      stencil.weights[i] *=
          (offset - static_cast<double>(j)) / static_cast<double>(i - j);
    }
  }
  return stencil;
}

}  // namespace funclearn
