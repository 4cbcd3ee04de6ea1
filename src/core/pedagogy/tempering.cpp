#include "pedagogy/tempering.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "linalg/gaussian.h"
#include "pedagogy/guide.h"

namespace funclearn {
namespace {

// Particles are resampled only within an island. So the islands' means differ
// by any error that their particles share, such as the weight of a mode.
constexpr Index kIslands = 16;

Array weights_of(const Array& log_likelihoods, double power) {
  const Array weights =
      (power * (log_likelihoods - log_likelihoods.maxCoeff())).max(-300).exp();
  return (log_likelihoods > -kInfinity).select(weights, 0);
}

double effective_size(const Array& weights) {
  return square(weights.sum()) / weights.square().sum();
}

// The sums over sweeps, for each chain.
class Tally {
 public:
  explicit Tally(const Matrix& particles)
      : sums_(Matrix::Zero(particles.rows(), particles.cols())),
        products_(Matrix::Zero(particles.cols(), particles.cols())) {}

  double sweeps() const { return sweeps_; }

  void add(const Matrix& particles) {
    ++sweeps_;
    sums_ += particles;
    products_ += gram(particles);
  }

  // The error by chains is measured better, and that by islands misses nothing.
  Tilt result(const Matrix& metric) const {
    const auto chains = static_cast<double>(sums_.rows());
    const Vector mean = sums_.colwise().mean() / sweeps_;
    const Matrix covariance =
        products_ / (chains * sweeps_) - mean * mean.transpose();
    const Matrix by_chain = (sums_ / sweeps_).rowwise() - mean.transpose();
    Matrix by_island(kIslands, mean.size());
    const Index size = sums_.rows() / kIslands;
    for (Index i = 0; i < kIslands; ++i) {
      by_island.row(i) = by_chain.middleRows(i * size, size).colwise().mean();
    }
    const auto variance = [&metric](const Matrix& means) {
      return gram(means).cwiseProduct(metric).sum() /
             static_cast<double>(means.rows() * (means.rows() - 1));
    };
    const double error = std::max(variance(by_chain), variance(by_island));
    return {mean,
            covariance,
            std::sqrt(error / covariance.cwiseProduct(metric).sum()),
            {}};
  }

 private:
  Matrix sums_;
  Matrix products_;
  double sweeps_ = 0;
};

class Swarm {
 public:
  Swarm(const Evidence& evidence, Index count, Index dimensions,
        const Random& random)
      : evidence_(evidence),
        random_(random),
        particles_(mirrored_normals(count, dimensions, random)),
        log_likelihoods_(evidence(particles_)) {}

  const Matrix& particles() const { return particles_; }
  bool is_possible() const { return log_likelihoods_.maxCoeff() > -kInfinity; }
  bool is_flat() const {
    return log_likelihoods_.maxCoeff() - log_likelihoods_.minCoeff() < 1e-9;
  }

  void temper() {
    while (power_ < 1) {
      const double rise = next_rise();
      power_ = rise < 1 - power_ ? power_ + rise : 1;
      const Array weights = weights_of(log_likelihoods_, rise);
      fit_guides(weights);
      resample(weights);
      mix();
    }
    fit_guides(Array::Ones(particles_.rows()));
    mix();
  }

  // Returns about the share of each particle that was renewed.
  double sweep() {
    const Index count = particles_.rows();
    const Index half = count / 2;
    Array strides(count);
    for (Index i = 0; i < count; ++i) {
      strides[i] = std::min(1.0, stride_ * (0.5 + random_.uniform()));
    }
    Matrix proposed(count, particles_.cols());
    Array log_ratios(count);
    for (const Index side : {0, 1}) {
      log_ratios.segment(side * half, half) =
          guides_[side].propose(particles_.middleRows(side * half, half),
                                strides.segment(side * half, half), random_,
                                proposed.middleRows(side * half, half));
    }
    const Array log_likelihoods = evidence_(proposed);
    log_ratios += power_ * (log_likelihoods - log_likelihoods_);
    double accepted = 0;
    double renewed = 0;
    for (Index i = 0; i < count; ++i) {
      if (!(log_ratios[i] > 0 || random_.uniform() < std::exp(log_ratios[i]))) {
        continue;
      }
      particles_.row(i) = proposed.row(i);
      log_likelihoods_[i] = log_likelihoods[i];
      ++accepted;
      renewed += 1 - std::sqrt(1 - square(strides[i]));
    }
    stride_ = std::min(
        2.0,
        stride_ * std::exp(2 * (accepted / static_cast<double>(count) - 0.25)));
    return renewed / static_cast<double>(count);
  }

 private:
  // As far as leaves half of the possible particles effective.
  double next_rise() const {
    const double wanted =
        static_cast<double>((log_likelihoods_ > -kInfinity).count()) / 2;
    const auto holds = [&](double rise) {
      return effective_size(weights_of(log_likelihoods_, rise)) >= wanted;
    };
    double rise = 1 - power_;
    if (holds(rise)) return rise;
    while (!holds(rise)) rise /= 2;
    return holds(1.4 * rise) ? 1.4 * rise : rise;
  }

  // Each half is guided by the other. A guide that is fitted to the particles
  // that it moves would draw them together.
  void fit_guides(const Array& weights) {
    const Index half = weights.size() / 2;
    for (const Index side : {0, 1}) {
      const Array own = weights.segment(side * half, half);
      guides_[1 - side] =
          own.sum() > 0
              ? FunctionGuide(particles_.middleRows(side * half, half), own)
              : FunctionGuide(particles_, weights);
    }
  }

  // Systematically. An island that has died out is settled from all the others.
  void resample(const Array& weights) {
    const Index size = weights.size() / kIslands;
    const Matrix particles = particles_;
    const Array log_likelihoods = log_likelihoods_;
    for (Index first = 0; first < weights.size(); first += size) {
      const bool lives = weights.segment(first, size).sum() > 0;
      Index source = lives ? first : 0;
      const Index end = lives ? first + size : weights.size();
      const double step = weights.segment(source, end - source).sum() /
                          static_cast<double>(size);
      double left = step * std::clamp(random_.uniform(), 1e-6, 1 - 1e-6);
      for (Index i = first; i < first + size; ++i, left += step) {
        while (source + 1 < end && left > weights[source]) {
          left -= weights[source++];
        }
        particles_.row(i) = particles.row(source);
        log_likelihoods_[i] = log_likelihoods[source];
      }
    }
  }

  // Until copies have moved apart.
  void mix() {
    constexpr int kMostSweeps = 30;
    double renewed = 0;
    for (int i = 0; i < kMostSweeps && renewed < 0.7; ++i) renewed += sweep();
  }

  const Evidence& evidence_;
  const Random& random_;
  Matrix particles_;
  Array log_likelihoods_;
  double power_ = 0;  // of the likelihood
  double stride_ = 2;
  std::array<FunctionGuide, 2> guides_;
};

// Longer chains are enough for as long as the error keeps falling.
Tilt run_chains(Swarm& swarm, const Matrix& metric, double tolerance) {
  constexpr double kMostSweeps = 1000;
  Tally tally(swarm.particles());
  Tilt tilt{{}, {}, kInfinity, {}};
  for (double planned = 4; tilt.error > tolerance && planned <= kMostSweeps;) {
    while (tally.sweeps() < planned) {
      swarm.sweep();
      tally.add(swarm.particles());
    }
    tilt = tally.result(metric);
    planned = std::ceil(planned *
                        std::clamp(square(tilt.error / tolerance), 1.1, 2.0));
  }
  tilt.draws = swarm.particles();
  return tilt;
}

}  // namespace

Tilt sample_tilt(const Evidence& evidence, const Matrix& loadings,
                 double tolerance, const Random& random) {
  constexpr int kRounds = 3;
  const Index dimensions = loadings.cols();
  Tilt tilt{Vector::Zero(dimensions), Matrix::Identity(dimensions, dimensions),
            kInfinity, Matrix(0, dimensions)};
  Index count =
      4 * kIslands *
      static_cast<Index>(std::clamp(0.0065 / square(tolerance), 6.0, 32.0));
  for (int round = 0; round < kRounds && tilt.error > tolerance;
       ++round, count *= 4) {
    Swarm swarm(evidence, count, dimensions, random);
    if (!swarm.is_possible()) continue;
    if (swarm.is_flat()) {
      tilt.error = 0;
      break;
    }
    swarm.temper();
    tilt = run_chains(swarm, gram(loadings), tolerance);
  }
  if (std::isinf(tilt.error)) {
    throw Error(
        "The assumed teacher would not have picked these points for any "
        "function that was tried. Lower `beta`, or assume another teacher.");
  }
  return tilt;
}

}  // namespace funclearn
