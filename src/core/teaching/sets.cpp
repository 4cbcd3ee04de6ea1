#include "teaching/sets.h"

namespace funclearn {
namespace {

double choose(Index n, Index k) {
  double result = n < k ? 0 : 1;
  for (Index i = 1; i <= k && result > 0; ++i) {
    result = result * static_cast<double>(n - k + i) / static_cast<double>(i);
  }
  return result;
}

}  // namespace

SetSpace::SetSpace(Index candidates, Index size, bool repeats)
    : candidates_(candidates), size_(size), repeats_(repeats) {}

double SetSpace::count() const {
  return choose(candidates_ + (repeats_ ? size_ - 1 : 0), size_);
}

// The combinatorial number system. Adding i to the i-th member turns a multiset
// into a set.
Index SetSpace::rank(const Indices& members) const {
  double rank = 0;
  for (Index i = 0; i < size_; ++i) {
    rank += choose(members[i] + (repeats_ ? i : 0), i + 1);
  }
  return static_cast<Index>(rank);
}

Indices SetSpace::members(Index rank) const {
  Indices result(size_);
  auto rest = static_cast<double>(rank);
  for (Index i = size_ - 1; i >= 0; --i) {
    Index member = i;
    while (choose(member + 1, i + 1) <= rest) ++member;
    rest -= choose(member, i + 1);
    result[i] = member - (repeats_ ? i : 0);
  }
  return result;
}

}  // namespace funclearn
