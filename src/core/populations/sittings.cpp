#include "populations/sittings.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "estimation/surface.h"

namespace funclearn {
namespace {

// About 1 GB of states, for all the sittings together.
constexpr Index kBudget = 125'000'000;

Index first_of(const LaneFlags& lanes) {
  return std::find(lanes.data(), lanes.data() + kLanes, true) - lanes.data();
}

}  // namespace

Sittings::Sittings(LikelihoodPtr likelihood, Space space,
                   std::vector<Indices> responses, Population population,
                   Matrix peaks, Matrix held)
    : likelihood_(std::move(likelihood)),
      space_(std::move(space)),
      responses_(std::move(responses)),
      population_(std::move(population)),
      peaks_(std::move(peaks)),
      held_(std::move(held)),
      steps_(Matrix::Constant(peaks_.rows(), size(), std::nan(""))),
      states_(size(), Memo<State>(kBudget / size())),
      latest_(size()),
      has_weights_(std::any_of(space_.axes.begin(), space_.axes.end(),
                               [](const Axis& axis) { return axis.weight; })) {
  for (Index which = 0; which < population_.size(); ++which) {
    const bool is_better =
        paged_ < 0 || (is_latticed(which) && !is_latticed(paged_));
    if (is_setting(which) && is_better) paged_ = which;
  }
  Indices other_settings;
  Indices discrete;
  for (Index which = 0; which < population_.size(); ++which) {
    if (which == paged_) continue;
    if (!axis_of(which).continuous) {
      discrete.push_back(which);
    } else if (is_setting(which)) {
      other_settings.push_back(which);
    } else {
      cheap_.push_back(which);
    }
  }
  guided_ = cheap_;
  guided_.insert(guided_.end(), other_settings.begin(), other_settings.end());
  unpaged_ = guided_;
  unpaged_.insert(unpaged_.end(), discrete.begin(), discrete.end());
}

void Sittings::forget(Index sitting) {
  states_[sitting] = Memo<State>(kBudget / size());
  latest_[sitting] = {};
}

const Axis& Sittings::axis_of(Index which) const {
  return space_.axes[population_.latents[which].axis];
}

bool Sittings::is_latticed(Index which) const {
  return is_setting(which) && axis_of(which).continuous;
}

double Sittings::value(Index which, double latent) const {
  const Axis& axis = axis_of(which);
  const Latent& own = population_.latents[which];
  if (!axis.continuous) return axis.values[own.candidate(latent)];
  // Weights are relative to the last, and are scaled to their sum afterwards.
  if (axis.weight) return std::exp(latent);
  const double unbounded = from_link(own.link, latent, axis.least, axis.most);
  return std::clamp(unbounded, axis.least, axis.most);
}

Batch Sittings::values_at(Index sitting, const Batch& latent) const {
  Batch values = in_all_lanes(held_.col(sitting));
  for (Index which = 0; which < latent.cols(); ++which) {
    const auto given = latent.col(which);
    auto own = values.col(population_.latents[which].axis);
    for (Index lane = 0; lane < kLanes; ++lane) {
      // Most latents are the same in every lane, and links are costly.
      const bool is_repeat = lane > 0 && given[lane] == given[lane - 1];
      own[lane] = is_repeat ? own[lane - 1] : value(which, given[lane]);
    }
  }
  if (!has_weights_) return values;
  for (Index lane = 0; lane < kLanes; ++lane) {
    values.row(lane) = space_.normalised(values.row(lane)).transpose();
  }
  return values;
}

// Halving gives sittings nodes in common, and so they share their beliefs.
double Sittings::step(Index sitting, Index which) {
  constexpr int kMostHalvings = 10;
  constexpr double kStepsInSd = 1.5;
  constexpr double kLevel = 0.3;  // in log units
  constexpr int kMostLevelSteps = 3;
  double& step = steps_(which, sitting);
  if (!std::isnan(step)) return step;
  Surface surface(*likelihood_, responses_[sitting]);
  const Vector peak = peaks_.col(sitting);
  const Vector start = values_at(sitting, in_all_lanes(peak)).row(0);
  const Estimate top = surface.climb(space_, {start}, {0.01});
  // How far the log-likelihood falls at some distance from the peak, with the
  // response's parameters fitted again.
  const auto drop = [&](double distance) {
    const Estimate moved = top.with(population_.latents[which].axis,
                                    value(which, peak[which] + distance));
    return top.log_likelihood -
           surface.climb(space_, moved, {0.01}).log_likelihood;
  };
  step = population_.latents[which].spread / 4;
  int level_steps = 0;
  for (int i = 0; i < kMostHalvings; ++i, step /= 2) {
    const double above = drop(kStepsInSd * step);
    const double below = drop(-kStepsInSd * step);
    if (!(above + below > 1)) break;
    // No step is fine enough for a jump. One that is small beside the level
    // ground on the other side will do.
    const bool has_level_side =
        std::min(std::abs(above), std::abs(below)) < kLevel;
    level_steps = has_level_side ? level_steps + 1 : 0;
    if (level_steps == kMostLevelSteps) break;
  }
  return step;
}

Index Sittings::node(Index sitting, Index which, double latent) {
  const Latent& own = population_.latents[which];
  if (own.is_discrete()) return own.candidate(latent);
  return std::lround(latent / step(sitting, which));
}

double Sittings::border(Index sitting, Index which, Index node) {
  const Latent& own = population_.latents[which];
  if (!own.is_discrete()) {
    return (static_cast<double>(node) + 0.5) * step(sitting, which);
  }
  // The first and the last candidate have no outer border to speak of.
  const Index inner = std::clamp<Index>(node, 0, own.cuts.size() - 1);
  return own.cuts[inner] + static_cast<double>(node - inner) * own.spread;
}

double Sittings::middle(Index sitting, Index which, Index node) {
  if (is_latticed(which)) {
    return static_cast<double>(node) * step(sitting, which);
  }
  return (border(sitting, which, node - 1) + border(sitting, which, node)) / 2;
}

bool Sittings::are_alike(Index sitting, Index which, double first,
                         double second) {
  if (first == second) return true;
  return (is_setting(which) || !axis_of(which).continuous) &&
         node(sitting, which, first) == node(sitting, which, second);
}

Batch Sittings::rounded(Index sitting, Batch latent) {
  for (Index which = 0; which < latent.cols(); ++which) {
    if (!is_latticed(which)) continue;
    for (Index lane = 0; lane < kLanes; ++lane) {
      double& own = latent(lane, which);
      own = middle(sitting, which, node(sitting, which, own));
    }
  }
  return latent;
}

const State& Sittings::state_at(Index sitting, const Vector& values) {
  auto& [setting, state] = latest_[sitting];
  if (!state || setting != values.head(space_.setting_size)) {
    const Vector wanted = values.head(space_.setting_size);
    state = states_[sitting].get(0, wanted, [&] {
      interrupt();
      return likelihood_->state(wanted, responses_[sitting]);
    });
    setting = wanted;
  }
  return *state;
}

PerLane Sittings::totals(Index sitting, const Batch& values,
                         const LaneFlags& lanes) {
  const Index count = values.cols() - space_.setting_size;
  const State& state = state_at(sitting, values.row(first_of(lanes)));
  PerLane totals = state.rough_totals(values.rightCols(count));
  Index last_exact = -1;
  for (Index lane = 0; lane < kLanes; ++lane) {
    if (!lanes[lane] || !std::isnan(totals[lane])) continue;
    const bool is_repeat =
        last_exact >= 0 && (values.row(lane) == values.row(last_exact)).all();
    totals[lane] = is_repeat
                       ? totals[last_exact]
                       : state.total(values.row(lane).tail(count), nullptr);
    last_exact = lane;
  }
  return totals.isNaN().select(-kInfinity, totals);
}

PerLane Sittings::log_likelihoods(Index sitting, const Batch& latent,
                                  LaneFlags wanted) {
  PerLane result = PerLane::Constant(-kInfinity);
  wanted = wanted && latent.rowwise().sum().isFinite();
  if (!wanted.any()) return result;
  // Every lane is worked out, so those that are not wanted copy one that is.
  Batch usable = latent;
  for (Index lane = 0; lane < kLanes; ++lane) {
    if (!wanted[lane]) usable.row(lane) = latent.row(first_of(wanted));
  }
  const Batch values = values_at(sitting, rounded(sitting, std::move(usable)));
  // The lanes that share a setting are answered together.
  while (wanted.any()) {
    LaneFlags alike = wanted;
    for (Index k = 0; k < space_.setting_size; ++k) {
      alike = alike && values.col(k) == values(first_of(wanted), k);
    }
    result = alike.select(totals(sitting, values, alike), result);
    wanted = wanted && !alike;
  }
  return population_.power * result;
}

double Sittings::log_likelihood(Index sitting, const VectorView& latent) {
  return log_likelihoods(sitting, in_all_lanes(latent), first_lanes(1))[0];
}

double Sittings::exact(Index sitting, const Vector& latent, Vector* slopes) {
  const Vector values = values_at(sitting, in_all_lanes(latent)).row(0);
  return state_at(sitting, values)
      .total(values.tail(values.size() - space_.setting_size), slopes);
}

double Sittings::smooth_log_likelihood(Index sitting, const Vector& latent,
                                       Vector& gradient) {
  constexpr double kSmall = 1e-5;
  const Vector at = rounded(sitting, in_all_lanes(latent)).row(0);
  Vector slopes =
      Vector::Constant(space_.size() - space_.setting_size, std::nan(""));
  const double here = exact(sitting, at, &slopes);
  const auto gain = [&](Index which, double distance) {
    return exact(sitting, at + distance * Vector::Unit(at.size(), which)) -
           here;
  };
  double result = here;
  gradient.setZero(latent.size());
  for (const Index which : guided_) {
    if (is_setting(which)) {
      // A parabola through the node and its neighbours.
      const double size = step(sitting, which);
      const double up = gain(which, size);
      const double down = gain(which, -size);
      const double away = (latent[which] - at[which]) / size;
      result += away * (up - down + away * (up + down)) / 2;
      gradient[which] = ((up - down) / 2 + away * (up + down)) / size;
      continue;
    }
    const double slope =
        slopes[population_.latents[which].axis - space_.setting_size];
    const double rise =
        value(which, at[which] + kSmall) - value(which, at[which] - kSmall);
    gradient[which] = std::isnan(slope) || axis_of(which).weight
                          ? gain(which, kSmall) / kSmall
                          : slope * rise / (2 * kSmall);
  }
  gradient *= population_.power;
  const bool is_known = std::isfinite(result) && gradient.allFinite();
  return is_known ? population_.power * result : -kInfinity;
}

}  // namespace funclearn
