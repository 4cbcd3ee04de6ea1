#include "responses/best_gamma.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {

GammaFitter::GammaFitter(ChoicesMade choices)
    : choices_(std::move(choices)),
      at_chance_(normaliser(0)),
      solved_{{0, -normaliser(kInfinity).value},
              {at_chance_.mean, -at_chance_.value}} {}

GammaFitter::Normaliser GammaFitter::normaliser(double gamma) const {
  Normaliser result{0, 0, 0};
  double product = 1;  // spares a logarithm for each trial
  for (Index i = 0; i < choices_.chosen.size(); ++i) {
    const Softmax softmax = choices_.softmax(i, gamma);
    result.mean += softmax.mean();
    result.variance += softmax.variance();
    product *= softmax.total();
    if (product > 1e200) {
      result.value += std::log(product);
      product = 1;
    }
  }
  result.value += std::log(product);
  return result;
}

std::vector<GammaFitter::Solved>::const_iterator GammaFitter::first_above(
    double total) const {
  return std::upper_bound(
      solved_.begin(), solved_.end(), total,
      [](double value, const Solved& solved) { return value < solved.total; });
}

double GammaFitter::upper_bound(double total) const {
  if (total >= at_chance_.mean) return -at_chance_.value;
  const auto above = first_above(total);
  const auto below = above - 1;
  const double share = (total - below->total) / (above->total - below->total);
  return (1 - share) * below->log_likelihood + share * above->log_likelihood;
}

// Solves mean(gamma) = total by Newton steps on the logarithms, which are
// nearly linear in gamma whatever the scale of the scores, inside a shrinking
// bracket.
GammaFit GammaFitter::maximise(double total) {
  constexpr double kTolerance = 1e-12;
  constexpr double kLastStep = 1e-6;
  constexpr int kMostSteps = 500;
  constexpr std::size_t kMostRemembered = 256;
  if (total >= at_chance_.mean * (1 - kTolerance)) {
    return {0, 0, -at_chance_.value};
  }
  if (total == 0) return {kInfinity, 0, solved_.front().log_likelihood};

  double gamma = 0;
  double lower = 0;
  double upper = kInfinity;
  Normaliser here = at_chance_;
  for (int step = 0; step < kMostSteps; ++step) {
    const double excess = std::log(here.mean / total);
    if (std::abs(excess) < kTolerance) break;
    (excess > 0 ? lower : upper) = gamma;
    double next = gamma + excess * here.mean / here.variance;
    const bool newton = next > lower && next < upper;
    if (!newton) next = std::isinf(upper) ? 2 * lower : (lower + upper) / 2;
    const double move = next - gamma;
    gamma = next;
    // So short a Newton step lands within the tolerance, and needs no new
    // evaluation.
    if (move == 0 || (newton && std::abs(move) <= kLastStep * gamma)) {
      here.value += move * (here.variance * move / 2 - here.mean);
      break;
    }
    here = normaliser(gamma);
  }
  const double log_likelihood = -gamma * total - here.value;
  if (solved_.size() < kMostRemembered) {
    solved_.insert(first_above(total), {total, log_likelihood});
  }
  return {gamma, 0, log_likelihood};
}

}  // namespace funclearn
