#include "pedagogy/tempering.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/gaussian.h"

namespace funclearn {
namespace {

// Particles are resampled only within an island. So the islands' means differ
// by any error that their particles share, such as the weight of a mode.
constexpr Index kIslands = 8;
// The later coordinates matter least, and are proposed from their prior.
constexpr Index kMostFitted = 48;

// The second half mirrors the first, and normal numbers come in pairs by
// Marsaglia's polar method. R's own would take a third of the sampler's time.
Matrix mirrored_normals(Index rows, Index columns, const Random& random) {
  Matrix result(rows, columns);
  for (Index j = 0; j < columns; ++j) {
    for (Index i = 0; i < rows;) {
      const double a = 2 * random.uniform() - 1;
      const double b = 2 * random.uniform() - 1;
      const double radius = square(a) + square(b);
      if (radius >= 1 || radius == 0) continue;
      const double scale = std::sqrt(-2 * std::log(radius) / radius);
      result.col(j).segment<4>(i) = scale * Eigen::Vector4d(a, -a, b, -b);
      i += 4;
    }
  }
  return result;
}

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
    for (Index i = 0; i < kIslands; ++i)
      by_island.row(i) = by_chain.middleRows(i * size, size).colwise().mean();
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
      fit_guide(weights);
      resample(weights);
      mix();
    }
    fit_guide(Array::Ones(particles_.rows()));
  }

  // Crank-Nicolson proposals around the guide (Cotter and others, 2013): with
  // a stride of 1 they are independent draws from it. Returns about the share
  // of each particle that was renewed.
  double sweep() {
    const Index count = particles_.rows();
    Array strides(count);
    for (Index i = 0; i < count; ++i)
      strides[i] = std::min(1.0, stride_ * (0.5 + random_.uniform()));
    const Array kept = (1 - strides.square()).sqrt();
    const Matrix whitened =
        kept.matrix().asDiagonal() * whitened_ +
        strides.matrix().asDiagonal() *
            mirrored_normals(count, particles_.cols(), random_);
    const Index fitted = centre_.size();
    Matrix proposed = whitened;
    proposed.leftCols(fitted).noalias() =
        whitened.leftCols(fitted) * root_.transpose();
    proposed.leftCols(fitted).rowwise() += centre_.transpose();
    const Array log_likelihoods = evidence_(proposed);
    Array log_ratios = power_ * (log_likelihoods - log_likelihoods_);
    for (Index j = 0; j < fitted; ++j) {
      log_ratios +=
          (whitened.col(j).array().square() - proposed.col(j).array().square() -
           whitened_.col(j).array().square() +
           particles_.col(j).array().square()) /
          2;
    }
    double accepted = 0;
    double renewed = 0;
    for (Index i = 0; i < count; ++i) {
      if (!(log_ratios[i] > 0 || random_.uniform() < std::exp(log_ratios[i])))
        continue;
      particles_.row(i) = proposed.row(i);
      whitened_.row(i) = whitened.row(i);
      log_likelihoods_[i] = log_likelihoods[i];
      ++accepted;
      renewed += 1 - kept[i];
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

  // A normal distribution like the weighted particles'.
  void fit_guide(const Array& weights) {
    const Index fitted =
        std::min({particles_.cols(), kMostFitted, particles_.rows() / 16});
    const Array shares = weights / weights.sum();
    centre_ = particles_.leftCols(fitted).transpose() * shares.matrix();
    Matrix covariance =
        gram(shares.sqrt().matrix().asDiagonal() *
             (particles_.leftCols(fitted).rowwise() - centre_.transpose()));
    // Few particles make some directions look narrower than they are.
    const double doubt =
        std::min(1.0, static_cast<double>(fitted) / effective_size(weights));
    covariance.diagonal() *= 1 + doubt;
    const Cholesky factor(covariance, 1e-10 + square(square(doubt)));
    root_ = factor.lower();
    whitened_ = particles_;
    whitened_.leftCols(fitted) =
        factor
            .whiten_columns(
                (particles_.leftCols(fitted).rowwise() - centre_.transpose())
                    .transpose())
            .transpose();
  }

  // Systematically. An island that has died out is settled from all the others.
  void resample(const Array& weights) {
    const Index size = weights.size() / kIslands;
    const Matrix particles = particles_;
    const Matrix whitened = whitened_;
    const Array log_likelihoods = log_likelihoods_;
    for (Index first = 0; first < weights.size(); first += size) {
      const bool lives = weights.segment(first, size).sum() > 0;
      Index source = lives ? first : 0;
      const Index end = lives ? first + size : weights.size();
      const double step = weights.segment(source, end - source).sum() /
                          static_cast<double>(size);
      double left = step * std::clamp(random_.uniform(), 1e-6, 1 - 1e-6);
      for (Index i = first; i < first + size; ++i, left += step) {
        while (source + 1 < end && left > weights[source])
          left -= weights[source++];
        particles_.row(i) = particles.row(source);
        whitened_.row(i) = whitened.row(source);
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
  Vector centre_;  // of the guide
  Matrix root_;
  Matrix whitened_;  // the particles, by the guide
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
      static_cast<Index>(std::clamp(0.0128 / square(tolerance), 8.0, 64.0));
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
