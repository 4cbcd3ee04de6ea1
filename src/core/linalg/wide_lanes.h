#ifndef FUNCLEARN_CORE_LINALG_WIDE_LANES_H_
#define FUNCLEARN_CORE_LINALG_WIDE_LANES_H_

#include "linalg/double_lanes.h"

// R compiles for the oldest processors of a family, which hold four lanes in a
// register. Most x86 processors hold all eight. So the hottest loops are
// templates over the kind of lanes, and are compiled once for each.
//
// Such a loop is the run<>() of a `Work`, and must be EIGEN_ALWAYS_INLINE, as
// must any other template that it gives its lanes to. in_widest_lanes() runs it
// with the widest lanes that the processor has.

namespace funclearn {

// Tests clear this, to run what other processors would.
inline bool may_use_wide_lanes = true;

// The lanes of double precision that go with each kind of lanes.
template <typename AnyLanes>
struct DoublesOf {
  using Type = DoubleLanes;
};
template <typename AnyLanes>
using DoublesLike = typename DoublesOf<AnyLanes>::Type;

}  // namespace funclearn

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
  FUNCLEARN_WIDE WideLanes(double value)
      : floats(_mm256_set1_ps(static_cast<float>(value))) {}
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
FUNCLEARN_WIDE WideLanes operator/(const WideLanes& a, const WideLanes& b) {
  return WideLanes(a.floats / b.floats);
}
FUNCLEARN_WIDE WideLanes square(const WideLanes& a) { return a * a; }
FUNCLEARN_WIDE WideLanes inverse_root(const WideLanes& a) {
  return 1 / WideLanes(_mm256_sqrt_ps(a.floats));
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

// Behaves like DoubleLanes, in two registers.
struct WideDoubles {
  WideDoubles() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  FUNCLEARN_WIDE WideDoubles(double value)
      : low(_mm256_set1_pd(value)), high(low) {}
  FUNCLEARN_WIDE explicit WideDoubles(const WideLanes& lanes)
      : low(_mm256_cvtps_pd(_mm256_castps256_ps128(lanes.floats))),
        high(_mm256_cvtps_pd(_mm256_extractf128_ps(lanes.floats, 1))) {}
  FUNCLEARN_WIDE WideDoubles(__m256d first, __m256d second)
      : low(first), high(second) {}

  FUNCLEARN_WIDE static WideDoubles read(const double* eight) {
    return {_mm256_loadu_pd(eight), _mm256_loadu_pd(eight + kLanes / 2)};
  }
  FUNCLEARN_WIDE void write(double* eight) const {
    // After a write by Intel's own function, the compiler would read every
    // size and pointer again.
    // NOLINTNEXTLINE(modernize-use-using): clang would drop the alignment
    typedef double Four __attribute__((vector_size(32), aligned(8)));
    reinterpret_cast<Four*>(eight)[0] = low;
    reinterpret_cast<Four*>(eight)[1] = high;
  }

  __m256d low;
  __m256d high;
};

template <>
struct DoublesOf<WideLanes> {
  using Type = WideDoubles;
};

FUNCLEARN_WIDE WideDoubles operator+(const WideDoubles& a,
                                     const WideDoubles& b) {
  return {a.low + b.low, a.high + b.high};
}
FUNCLEARN_WIDE WideDoubles operator-(const WideDoubles& a,
                                     const WideDoubles& b) {
  return {a.low - b.low, a.high - b.high};
}
FUNCLEARN_WIDE WideDoubles operator*(const WideDoubles& a,
                                     const WideDoubles& b) {
  return {a.low * b.low, a.high * b.high};
}
FUNCLEARN_WIDE WideDoubles operator/(const WideDoubles& a,
                                     const WideDoubles& b) {
  return {a.low / b.low, a.high / b.high};
}
FUNCLEARN_WIDE WideDoubles square(const WideDoubles& a) { return a * a; }
FUNCLEARN_WIDE WideDoubles larger(const WideDoubles& a, const WideDoubles& b) {
  return {_mm256_max_pd(b.low, a.low), _mm256_max_pd(b.high, a.high)};
}
FUNCLEARN_WIDE WideDoubles smaller(const WideDoubles& a, const WideDoubles& b) {
  return {_mm256_min_pd(b.low, a.low), _mm256_min_pd(b.high, a.high)};
}
FUNCLEARN_WIDE WideDoubles inverse_root(const WideDoubles& a) {
  const __m256d one = _mm256_set1_pd(1);
  return {one / _mm256_sqrt_pd(a.low), one / _mm256_sqrt_pd(a.high)};
}
FUNCLEARN_WIDE WideDoubles lowest_bits_as_exponent(const WideDoubles& a) {
  const __m256i low = _mm256_castpd_si256(a.low);
  const __m256i high = _mm256_castpd_si256(a.high);
  return {_mm256_castsi256_pd(_mm256_slli_epi64(low, kDoubleMantissaBits)),
          _mm256_castsi256_pd(_mm256_slli_epi64(high, kDoubleMantissaBits))};
}

template <typename Work>
FUNCLEARN_WIDE void in_wide_lanes(const Work& work) {
  work.template run<WideLanes>();
}

template <typename Work>
void in_widest_lanes(const Work& work) {
  const bool has_wide_lanes =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  if (has_wide_lanes && may_use_wide_lanes) {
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
