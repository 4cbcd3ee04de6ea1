#include "gp/prompt.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <unsupported/Eigen/FFT>

namespace funclearn {
namespace {

// The periodogram has so many frequencies for each cycle across the points.
constexpr Index kPerCycle = 16;

// The least size from `least` on that a fast Fourier transform suits.
Index fourier_size(Index least) {
  for (Index size = least;; ++size) {
    Index rest = size;
    for (const Index prime : {2, 3, 5}) {
      while (rest % prime == 0) rest /= prime;
    }
    if (rest == 1) return size;
  }
}

Array detrended(const Array& position, const Array& y) {
  const Array across = position - position.mean();
  const Array up = y - y.mean();
  return up - across * ((across * up).sum() / across.square().sum());
}

// Entry k is the power at k + 1 steps of frequency, up to half a cycle a point.
Array periodogram(const Vector& x, const Vector& y) {
  const Index n = x.size();
  const Array position = (x.array() - x[0]) / (x[n - 1] - x[0]);
  const Array residuals = detrended(position, y);
  // Each point goes to the nearest node of a fine grid. Lines between uneven
  // points would blur short cycles.
  const Index size = 4 * fourier_size(16 * std::max<Index>(n, 8));
  const double nodes_across = static_cast<double>(size) / kPerCycle;
  std::vector<double> spread(size);
  for (Index i = 0; i < n; ++i) {
    spread[static_cast<Index>(std::nearbyint(position[i] * nodes_across))] +=
        residuals[i];
  }
  std::vector<std::complex<double>> waves;
  Eigen::FFT<double>().fwd(waves, spread);
  Array power(kPerCycle * (n - 1) / 2);
  for (Index k = 0; k < power.size(); ++k) power[k] = std::norm(waves[k + 1]);
  return power;
}

// Of one cycle or more.
Indices peaks_of(const Array& power) {
  Indices peaks;
  for (Index k = kPerCycle - 1; k < power.size(); ++k) {
    const double next = k + 1 < power.size() ? power[k + 1] : 0;
    if (power[k] > power[k - 1] && power[k] >= next) peaks.push_back(k);
  }
  return peaks;
}

// The `cycles` of the `count` weightiest peaks, without their side lobes.
std::vector<double> strongest(Indices peaks, const Array& cycles,
                              const Array& weights, Index count) {
  constexpr double kSideLobes = 1.6;
  std::stable_sort(peaks.begin(), peaks.end(),
                   [&](Index a, Index b) { return weights[a] > weights[b]; });
  std::vector<double> kept;
  for (const Index peak : peaks) {
    const auto is_near = [&](double other) {
      return std::abs(cycles[peak] - other) <= kSideLobes;
    };
    if (std::none_of(kept.begin(), kept.end(), is_near)) {
      kept.push_back(cycles[peak]);
    }
    if (size_of(kept) == count) break;
  }
  return kept;
}

// The periodogram is read plain, and with low frequencies played down, since a
// curved trend can hide a season. The strongest peak may be a harmonic, so
// twice its period is tried as well.
std::vector<double> likely_cycles(const Vector& x, const Vector& y) {
  const Array power = periodogram(x, y);
  const Array cycles =
      Array::LinSpaced(power.size(), 1, static_cast<double>(power.size())) /
      kPerCycle;
  const Indices peaks = peaks_of(power);
  if (peaks.empty()) return {2};
  std::vector<double> found = strongest(peaks, cycles, power, 3);
  std::vector<double> more = strongest(peaks, cycles, power * cycles, 2);
  more.push_back(more[0] / 2);
  for (const double each : more) {
    if (std::find(found.begin(), found.end(), each) == found.end()) {
      found.push_back(each);
    }
  }
  return found;
}

}  // namespace

EstimationPrompt::EstimationPrompt(const Points& seen)
    : points_(sorted_points(seen)),
      scales_(scales_of(points_, {0, seen.size()})) {}

Points EstimationPrompt::sample(Index count, Index stretch) const {
  constexpr double kGoldenShare = 0.6180339887498949;
  const double share =
      static_cast<double>(count) / static_cast<double>(points_.size());
  Indices kept;
  for (Index i = 0; i < points_.size(); ++i) {
    const Index run = i / stretch;
    if (std::fmod(kGoldenShare * static_cast<double>(run), 1) < share) {
      kept.push_back(i);
    }
  }
  return {rows_of(points_.x, kept), elements(points_.y, kept)};
}

const std::vector<double>& EstimationPrompt::likely_periods() const {
  if (!periods_) {
    periods_ =
        likely_cycles(one_input(points_.x, "Estimating a period"), points_.y);
    for (double& each : *periods_) each = scales_.span / each;
  }
  return *periods_;
}

}  // namespace funclearn
