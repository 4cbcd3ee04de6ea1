#include "populations/chart.h"

#include <algorithm>
#include <cmath>
#include <utility>

// A weight is a parameter itself or, if it has a multiplier, its product with
// that. Multipliers have the log link, and those that they multiply have none.

namespace funclearn {

Chart::Chart(const Population& population, Vector origin)
    : population_(&population), origin_(std::move(origin)) {}

Vector Chart::coordinates(Vector latent) const {
  if (!is_straight()) return latent;
  Vector result = latent;
  for (Index k = 0; k < latent.size(); ++k) {
    const Latent& own = population_->latents[k];
    const double from = origin_[k];
    if (!own.adds_up) continue;
    if (own.link == Link::kLog) {
      result[k] = from + std::expm1(latent[k] - from);
    } else if (own.link == Link::kAsinh) {
      result[k] =
          from + (std::sinh(latent[k]) - std::sinh(from)) / std::cosh(from);
    } else if (own.multiplier >= 0) {
      const double ratio =
          std::exp(latent[own.multiplier] - origin_[own.multiplier]);
      result[k] = from + (latent[k] - from) * ratio;
    }
  }
  return result;
}

Vector Chart::latent(Vector coordinates) const {
  if (!is_straight()) return coordinates;
  Vector result = coordinates;
  for (Index k = 0; k < result.size(); ++k) {
    const Latent& own = population_->latents[k];
    const double from = origin_[k];
    const double distance = coordinates[k] - from;
    if (!own.adds_up) continue;
    if (own.link == Link::kLog) {
      result[k] = from + std::log1p(distance);
    } else if (own.link == Link::kAsinh) {
      result[k] = std::asinh(std::sinh(from) + distance * std::cosh(from));
    } else if (own.multiplier >= 0) {
      const double ratio =
          1 + coordinates[own.multiplier] - origin_[own.multiplier];
      result[k] = from + distance / ratio;
    }
  }
  return result;
}

double Chart::log_volume(const VectorView& latent) const {
  double total = 0;
  for (Index k = 0; is_straight() && k < latent.size(); ++k) {
    const Latent& own = population_->latents[k];
    if (!own.adds_up) continue;
    if (own.link == Link::kLog) {
      total += latent[k] - origin_[k];
    } else if (own.link == Link::kAsinh) {
      total += std::log(std::cosh(latent[k]) / std::cosh(origin_[k]));
    } else if (own.multiplier >= 0) {
      total += latent[own.multiplier] - origin_[own.multiplier];
    }
  }
  return total;
}

Vector Chart::log_volume_slopes(const Vector& latent) const {
  Vector result = Vector::Zero(latent.size());
  for (Index k = 0; is_straight() && k < latent.size(); ++k) {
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
