#include "populations/cells.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// About 1 GB of states, for all the cells together.
constexpr Index kBudget = 125'000'000;
constexpr std::size_t kMostInterpolated = 3;
// States that are seldom asked for twice are kept only for the next few moves.
constexpr Index kFewStates = 3;

}  // namespace

Cells::Cells(LikelihoodPtr likelihood, Space space,
             std::vector<Indices> responses, Population population,
             Matrix peaks, Matrix held)
    : likelihood_(std::move(likelihood)),
      space_(std::move(space)),
      responses_(std::move(responses)),
      population_(std::move(population)),
      peaks_(std::move(peaks)),
      held_(std::move(held)),
      steps_(Matrix::Constant(peaks_.rows(), size(), std::nan(""))),
      budget_(kBudget / size()) {
  for (const Index which : population_.continuous()) {
    if (is_setting(which)) interpolated_.push_back(which);
  }
  const bool is_exact = likelihood_->has_quick_states() ||
                        interpolated_.size() > kMostInterpolated;
  if (is_exact && !interpolated_.empty()) {
    interpolated_.clear();
    const Vector setting = held_.col(0).head(space_.setting_size);
    const Index each = likelihood_->state(setting, responses_[0])->footprint();
    budget_ = std::min(budget_, kFewStates * each);
  }
  states_.assign(size(), Memo<State>(budget_));
}

void Cells::forget(Index cell) { states_[cell] = Memo<State>(budget_); }

const Axis& Cells::axis_of(Index which) const {
  return space_.axes[population_.latents[which].axis];
}

Index Cells::candidate(Index which, double latent) const {
  const Vector& cuts = population_.latents[which].cuts;
  return std::upper_bound(cuts.data(), cuts.data() + cuts.size(), latent) -
         cuts.data();
}

bool Cells::are_alike(Index which, double first, double second) const {
  return axis_of(which).continuous
             ? first == second
             : candidate(which, first) == candidate(which, second);
}

double Cells::value(Index which, double latent) const {
  const Axis& axis = axis_of(which);
  if (!axis.continuous) return axis.values[candidate(which, latent)];
  // Weights are relative to the last, and are scaled to their sum afterwards.
  if (axis.weight) return std::exp(latent);
  const Link link = population_.latents[which].link;
  if (link == Link::kLogit) {
    return axis.least + (axis.most - axis.least) / (1 + std::exp(-latent));
  }
  if (link == Link::kLog) latent = std::exp(latent);
  if (link == Link::kAsinh) latent = std::sinh(latent);
  return std::clamp(latent, axis.least, axis.most);
}

double Cells::exact(Index cell, const Vector& latent) {
  Vector values = held_.col(cell);
  for (Index which = 0; which < latent.size(); ++which) {
    values[population_.latents[which].axis] = value(which, latent[which]);
  }
  values = space_.normalised(std::move(values));
  const Vector setting = values.head(space_.setting_size);
  const StatePtr state = states_[cell].get(0, setting, [&] {
    return likelihood_->state(setting, responses_[cell]);
  });
  const double total =
      state->rough_total(values.tail(values.size() - setting.size()));
  return std::isnan(total) ? -kInfinity : population_.power * total;
}

double Cells::peak_width(Index cell, Index which) {
  constexpr int kMostHalvings = 10;
  const Vector peak = peaks_.col(cell);
  const double top = exact(cell, peak);
  const auto drop = [&](double distance) {
    return top -
           exact(cell, peak + distance * Vector::Unit(peak.size(), which));
  };
  double width = population_.latents[which].spread;
  for (int i = 0; i < kMostHalvings && drop(width) + drop(-width) > 2; ++i) {
    width /= 2;
  }
  return width;
}

// Among the corners of the simplex that holds the point. Each is one step on
// from the last, along the latent that has come furthest through its step.
double Cells::interpolate(Index cell, const Vector& latent) {
  std::vector<std::pair<double, Index>> shares;
  Vector places = latent;
  for (const Index which : interpolated_) {
    double& step = steps_(which, cell);
    // Halving gives cells nodes in common, and so they share their beliefs.
    if (std::isnan(step)) step = peak_width(cell, which) / 2;
    places[which] = std::floor(latent[which] / step);
    shares.emplace_back(latent[which] / step - places[which], which);
  }
  std::sort(shares.rbegin(), shares.rend());
  const auto at_corner = [&] {
    Vector corner = latent;
    for (const Index which : interpolated_) {
      corner[which] = places[which] * steps_(which, cell);
    }
    return exact(cell, corner);
  };
  double last = at_corner();
  double result = last;
  for (const auto& [share, which] : shares) {
    ++places[which];
    const double next = at_corner();
    result += share * (next - last);
    last = next;
  }
  return result;
}

double Cells::log_likelihood(Index cell, const Vector& latent) {
  if (interpolated_.empty()) return exact(cell, latent);
  const double interpolated = interpolate(cell, latent);
  return std::isfinite(interpolated) ? interpolated : exact(cell, latent);
}

}  // namespace funclearn
