#include "populations/evidence.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/gaussian.h"
#include "populations/distribution.h"
#include "responses/softmax.h"

// Importance sampling from two sources, weighted as one mixture (Veach and
// Guibas, 1995). Points around the participant's posterior serve every draw.
// But a draw's population may be narrower than that along some latents, so each
// draw adds points whose latents come mostly from whichever is the narrower.

namespace funclearn {
namespace {

constexpr Index kSharedPoints = 1000;

// A Student t around a participant's draws, whose tails are heavier than
// theirs.
class Envelope {
 public:
  explicit Envelope(const Matrix& columns)
      : centre_(columns.rowwise().mean()),
        factor_(gram((columns.colwise() - centre_).transpose()) /
                    static_cast<double>(columns.cols()),
                1e-10) {
    const auto size = static_cast<double>(centre_.size());
    log_peak_ = std::lgamma((kDf + size) / 2) - std::lgamma(kDf / 2) -
                size / 2 * std::log(kDf * kPi) - factor_.log_sd_sum();
  }

  double variance() const {
    return factor_.lower().squaredNorm() / static_cast<double>(centre_.size());
  }

  Vector draw(const Random& random) const {
    // Four degrees of freedom are two exponential variables.
    const double chi_squared =
        -2 * std::log(random.uniform() * random.uniform());
    return centre_ + factor_.colour(random.normals(centre_.size())) *
                         std::sqrt(kDf / chi_squared);
  }

  double log_density(const Vector& point) const {
    const auto size = static_cast<double>(centre_.size());
    const double distance = factor_.whiten(point - centre_).squaredNorm();
    return log_peak_ - (kDf + size) / 2 * std::log1p(distance / kDf);
  }

 private:
  static constexpr double kDf = 4;
  Vector centre_;
  Cholesky factor_;
  double log_peak_;
};

// A participant's latent values: those of each cell, for each latent in turn.
struct Point {
  Vector latent;
  double log_likelihood;
  double log_envelope;
  Vector log_margins;  // under each latent's own envelope
};

Vector own_values(const Matrix& latent, const Indices& cells) {
  Vector values(size_of(cells) * latent.cols());
  for (Index i = 0; i < values.size(); ++i) {
    values[i] = latent(cells[i % size_of(cells)], i / size_of(cells));
  }
  return values;
}

Matrix own_draws(const std::vector<Draw>& draws, const Indices& cells) {
  Matrix columns(size_of(cells) * draws[0].latent.cols(), draws.size());
  for (Index s = 0; s < columns.cols(); ++s) {
    columns.col(s) = own_values(draws[s].latent, cells);
  }
  return columns;
}

class Integrator {
 public:
  Integrator(Cells& cells, const Indices& own, const std::vector<Draw>& draws,
             const Random& random)
      : cells_(cells),
        own_(own),
        count_(size_of(own)),
        random_(random),
        fresh_(draws[0].latent),
        envelope_(own_draws(draws, own)) {
    const Matrix sampled = own_draws(draws, own);
    for (Index k = 0; k < fresh_.cols(); ++k) {
      margins_.emplace_back(sampled.middleRows(k * count_, count_));
    }
    points_.resize(kSharedPoints + (cells.is_cheap() ? 60 : 12));
    std::generate_n(points_.begin(), kSharedPoints,
                    [&] { return evaluated(envelope_.draw(random)); });
  }

  double log_likelihood(const std::vector<Distribution>& spreads) {
    const Index latents = size_of(spreads);
    Vector peaks(latents);
    Vector population_shares(latents);
    Vector centre(count_ * latents);
    for (Index k = 0; k < latents; ++k) {
      const Distribution& spread = spreads[k];
      peaks[k] =
          Residuals{count_, 0, 0}.log_density(spread.between, spread.within);
      const double narrowest =
          count_ > 1 ? std::min(spread.between, spread.within) : spread.between;
      population_shares[k] = std::clamp(
          1 / (1 + square(narrowest) / margins_[k].variance()), 0.1, 0.9);
      for (Index i = 0; i < count_; ++i) {
        centre[k * count_ + i] =
            cells_.population().latents[k].design.row(own_[i]).dot(
                spread.coefficients);
      }
    }
    std::generate(points_.begin() + kSharedPoints, points_.end(),
                  [&] { return mixed_point(spreads, population_shares); });

    Array terms(points_.size());
    Vector residuals(centre.size());
    for (Index i = 0; i < terms.size(); ++i) {
      const Point& point = points_[i];
      residuals = point.latent - centre;
      double log_prior = 0;
      // Each source's count times its density, over the population's.
      auto mixed = static_cast<double>(terms.size() - kSharedPoints);
      for (Index k = 0; k < latents; ++k) {
        const double own =
            peaks[k] -
            Residuals::of(residuals.segment(k * count_, count_))
                    .distance(spreads[k].between, spreads[k].within) /
                2;
        log_prior += own;
        mixed *=
            population_shares[k] +
            (1 - population_shares[k]) * std::exp(point.log_margins[k] - own);
      }
      terms[i] = point.log_likelihood -
                 std::log(mixed + kSharedPoints *
                                      std::exp(point.log_envelope - log_prior));
    }
    const double top = terms.maxCoeff();
    return top == -kInfinity ? top : top + std::log((terms - top).exp().sum());
  }

 private:
  Point evaluated(const Vector& latent) {
    Point point{latent, 0, envelope_.log_density(latent),
                Vector(margins_.size())};
    const Eigen::Map<const Matrix> by_cell(latent.data(), count_,
                                           size_of(margins_));
    for (Index i = 0; i < count_; ++i) {
      point.log_likelihood += cells_.log_likelihood(own_[i], by_cell.row(i));
    }
    for (Index k = 0; k < by_cell.cols(); ++k) {
      point.log_margins[k] = margins_[k].log_density(by_cell.col(k));
    }
    return point;
  }

  Point mixed_point(const std::vector<Distribution>& spreads,
                    const Vector& population_shares) {
    draw_participant(cells_.population(), spreads, own_, random_, fresh_);
    Vector latent = own_values(fresh_, own_);
    for (Index k = 0; k < population_shares.size(); ++k) {
      if (random_.uniform() > population_shares[k]) {
        latent.segment(k * count_, count_) = margins_[k].draw(random_);
      }
    }
    return evaluated(latent);
  }

  Cells& cells_;
  const Indices& own_;
  Index count_;
  const Random& random_;
  Matrix fresh_;
  Envelope envelope_;
  std::vector<Envelope> margins_;
  std::vector<Point> points_;
};

}  // namespace

Vector integrated_log_likelihoods(Cells& cells, Index participant,
                                  const std::vector<Draw>& draws,
                                  const Random& random) {
  const Population& population = cells.population();
  Integrator integrator(cells, population.participants[participant], draws,
                        random);
  Vector result(draws.size());
  for (Index s = 0; s < result.size(); ++s) {
    result[s] = integrator.log_likelihood(draws[s].distributions);
    if (population.has_guessers()) {
      result[s] = with_lapse(result[s], draws[s].guess_share,
                             population.guess_log_likelihoods[participant]);
    }
  }
  return result;
}

}  // namespace funclearn
