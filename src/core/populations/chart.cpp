#include "populations/chart.h"

#include <algorithm>
#include <cmath>
#include <utility>

// A weight is a parameter itself or, if it has a multiplier, its product with
// that. Multipliers have the log link, and those that they multiply have none.

namespace funclearn {

Chart::Chart(const Population& population, Vector origin)
    : population_(&population), origin_(std::move(origin)) {}

Batch Chart::coordinates_of(Batch latent) const {
  if (!is_straight()) return latent;
  Batch result = latent;
  for (Index k = 0; k < latent.cols(); ++k) {
    const Latent& own = population_->latents[k];
    if (!own.adds_up) continue;
    const double from = origin_[k];
    const PerLane distance = latent.col(k) - from;
    if (own.link == Link::kLog) {
      result.col(k) = from + (distance.exp() - 1);
    } else if (own.link == Link::kAsinh) {
      const PerLane rise = latent.col(k).exp();
      const PerLane weight = (rise - rise.inverse()) / 2;
      result.col(k) = from + (weight - std::sinh(from)) / std::cosh(from);
    } else if (own.multiplier >= 0) {
      const auto growth = latent.col(own.multiplier) - origin_[own.multiplier];
      result.col(k) = from + distance * growth.exp();
    }
  }
  return result;
}

Batch Chart::latents(Batch coordinates) const {
  if (!is_straight()) return coordinates;
  Batch result = coordinates;
  for (Index k = 0; k < result.cols(); ++k) {
    const Latent& own = population_->latents[k];
    if (!own.adds_up) continue;
    const double from = origin_[k];
    const PerLane distance = coordinates.col(k) - from;
    if (own.link == Link::kLog) {
      result.col(k) = from + (1 + distance).log();
    } else if (own.link == Link::kAsinh) {
      const PerLane weight = std::sinh(from) + distance * std::cosh(from);
      result.col(k) =
          weight.sign() * (weight.abs() + (weight.square() + 1).sqrt()).log();
    } else if (own.multiplier >= 0) {
      const auto growth =
          coordinates.col(own.multiplier) - origin_[own.multiplier];
      result.col(k) = from + distance / (1 + growth);
    }
  }
  return result;
}

PerLane Chart::log_volumes(const Batch& latent) const {
  PerLane totals = PerLane::Zero();
  if (!is_straight()) return totals;
  for (Index k = 0; k < latent.cols(); ++k) {
    const Latent& own = population_->latents[k];
    if (!own.adds_up) continue;
    if (own.link == Link::kLog) {
      totals += latent.col(k) - origin_[k];
    } else if (own.link == Link::kAsinh) {
      const PerLane rise = latent.col(k).exp();
      totals += ((rise + rise.inverse()) / (2 * std::cosh(origin_[k]))).log();
    } else if (own.multiplier >= 0) {
      totals += latent.col(own.multiplier) - origin_[own.multiplier];
    }
  }
  return totals;
}

Vector Chart::log_volume_slopes(const Vector& latent) const {
  Vector result = Vector::Zero(latent.size());
  if (!is_straight()) return result;
  for (Index k = 0; k < latent.size(); ++k) {
    const Latent& own = population_->latents[k];
    if (!own.adds_up) continue;
    if (own.link == Link::kLog) {
      result[k] += 1;
    } else if (own.link == Link::kAsinh) {
      result[k] += std::tanh(latent[k]);
    } else if (own.multiplier >= 0) {
      result[own.multiplier] += 1;
    }
  }
  return result;
}

Vector Chart::slopes(const Vector& latent, const Vector& by_latent) const {
  if (!is_straight()) return by_latent;
  Vector result = Vector::Zero(latent.size());
  for (Index k = 0; k < latent.size(); ++k) {
    const Latent& own = population_->latents[k];
    double slope = by_latent[k];
    if (own.adds_up && own.link == Link::kLog) {
      slope *= std::exp(origin_[k] - latent[k]);
    } else if (own.adds_up && own.link == Link::kAsinh) {
      slope *= std::cosh(origin_[k]) / std::cosh(latent[k]);
    } else if (own.adds_up && own.multiplier >= 0) {
      slope *= std::exp(origin_[own.multiplier] - latent[own.multiplier]);
      result[own.multiplier] -= slope * (latent[k] - origin_[k]);
    }
    result[k] += slope;
  }
  return result;
}

bool has_straight_charts(const Population& population) {
  return std::any_of(population.latents.begin(), population.latents.end(),
                     [](const Latent& latent) {
                       return latent.adds_up && (latent.link == Link::kAsinh ||
                                                 latent.multiplier >= 0);
                     });
}

}  // namespace funclearn
