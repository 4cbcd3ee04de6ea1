#ifndef FUNCLEARN_CORE_LINALG_WIDE_LANES_H_
#define FUNCLEARN_CORE_LINALG_WIDE_LANES_H_

#include "linalg/lanes.h"

// R compiles for the oldest processors of a family, which hold four lanes in a
// register. Most x86 processors hold all eight. So the hottest loops are
// templates over the kind of lanes, and are compiled once for each.
//
// Such a loop is the run<>() of a `Work`, and must be EIGEN_ALWAYS_INLINE, as
// must any other template that it gives its lanes to. in_widest_lanes() runs it
// with the widest lanes that the processor has.

// GCC for Windows does not align the stack as wide registers need.
#if defined(__x86_64__) && !defined(_WIN32)

#include <immintrin.h>

// Only functions with this mark get the newer instructions. So none can reach a
// processor that lacks them, as they could if a whole file had them.
#define FUNCLEARN_WIDE __attribute__((target("avx2,fma"))) inline

namespace funclearn {

// Behaves like Lanes, but without Eigen, whose registers are always the narrow
// ones.
struct WideLanes {
  // NOLINTNEXTLINE(google-explicit-constructor)
  FUNCLEARN_WIDE WideLanes(float value) : floats(_mm256_set1_ps(value)) {}
  FUNCLEARN_WIDE explicit WideLanes(__m256 values) : floats(values) {}

  FUNCLEARN_WIDE static WideLanes read(const float* eight) {
    return WideLanes(_mm256_loadu_ps(eight));
  }
  FUNCLEARN_WIDE void write(float* eight) const {
    _mm256_storeu_ps(eight, floats);
  }

  __m256 floats;
};
static_assert(sizeof(WideLanes) == sizeof(Lanes));

FUNCLEARN_WIDE WideLanes operator+(const WideLanes& a, const WideLanes& b) {
  return WideLanes(a.floats + b.floats);
}
FUNCLEARN_WIDE WideLanes operator-(const WideLanes& a, const WideLanes& b) {
  return WideLanes(a.floats - b.floats);
}
FUNCLEARN_WIDE WideLanes operator*(const WideLanes& a, const WideLanes& b) {
  return WideLanes(a.floats * b.floats);
}
FUNCLEARN_WIDE WideLanes larger(const WideLanes& a, const WideLanes& b) {
  return WideLanes(_mm256_max_ps(b.floats, a.floats));
}
FUNCLEARN_WIDE WideLanes smaller(const WideLanes& a, const WideLanes& b) {
  return WideLanes(_mm256_min_ps(b.floats, a.floats));
}
FUNCLEARN_WIDE WideLanes lowest_bits_as_exponent(const WideLanes& a) {
  const __m256i bits = _mm256_castps_si256(a.floats);
  return WideLanes(_mm256_castsi256_ps(_mm256_slli_epi32(bits, kMantissaBits)));
}

template <typename Work>
FUNCLEARN_WIDE void in_wide_lanes(const Work& work) {
  work.template run<WideLanes>();
}

template <typename Work>
void in_widest_lanes(const Work& work) {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    in_wide_lanes(work);
  } else {
    work.template run<Lanes>();
  }
}

}  // namespace funclearn

#else

namespace funclearn {

template <typename Work>
void in_widest_lanes(const Work& work) {
  work.template run<Lanes>();
}

}  // namespace funclearn

#endif

#endif  // FUNCLEARN_CORE_LINALG_WIDE_LANES_H_
