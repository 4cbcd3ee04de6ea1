#include "responses/clicks.h"

#include <cmath>

namespace funclearn {
namespace {

Aims aims_of(const Vector& at, Index cell, double click_sd) {
  constexpr double kMostSds = 12;
  if (click_sd == 0) return {{cell, 1}};
  const double left = cell == 0 ? -kInfinity : (at[cell - 1] + at[cell]) / 2;
  const double right =
      cell == at.size() - 1 ? kInfinity : (at[cell] + at[cell + 1]) / 2;
  const double scale = click_sd * std::sqrt(2.0);
  Aims aims;
  for (Index c = 0; c < at.size(); ++c) {
    // Subtracting within the nearer tail keeps small chances accurate.
    const double near = c < cell ? left - at[c] : at[c] - right;
    const double far = c < cell ? right - at[c] : at[c] - left;
    if (near > kMostSds * click_sd) continue;
    aims.push_back({c, (std::erfc(near / scale) - std::erfc(far / scale)) / 2});
  }
  return aims;
}

}  // namespace

std::vector<Aims> possible_aims(const Vector& candidates, const Indices& cells,
                                double click_sd) {
  std::vector<Aims> aims;
  aims.reserve(cells.size());
  for (const Index cell : cells) {
    aims.push_back(aims_of(candidates, cell, click_sd));
  }
  return aims;
}

}  // namespace funclearn
