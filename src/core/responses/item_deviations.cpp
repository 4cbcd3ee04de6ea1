#include "responses/item_deviations.h"

#include <algorithm>

namespace funclearn {

ItemDeviations::ItemDeviations(const Array& correlations, double variance)
    : correlations_(correlations),
      variance_(variance),
      items_(correlations.size()) {
  steps_.reserve(items_.size());
  visits_.reserve(items_.size());
}

double ItemDeviations::correlation(const Step& step) const {
  return correlations_[std::min(step.from, step.to)];
}

void ItemDeviations::walk_to(Index item) {
  const Index direction = item > current_ ? 1 : -1;
  const auto side = item > current_ ? &Item::left : &Item::right;
  Evidence behind = items_[current_].*side;
  for (; current_ != item; current_ += direction) {
    const Evidence passed = behind + items_[current_].own;
    Step& step = steps_.emplace_back();
    step.from = current_;
    step.to = current_ + direction;
    step.passed = passed;
    const double link = correlation(step);
    const double novelty = variance_ * (1 - square(link));
    const double kept = link / (1 + novelty * passed.precision);
    behind = {link * passed.precision * kept, passed.shift * kept};
    items_[step.to].*side = behind;
  }
}

ItemDeviations::Known ItemDeviations::visit(Index item) {
  const Index earlier_steps = size_of(steps_);
  walk_to(item);
  const Item& here = items_[item];
  const Evidence evidence = here.left + here.own + here.right;
  visits_.push_back({item, earlier_steps, evidence});
  const double variance = variance_ / (1 + variance_ * evidence.precision);
  return {variance * evidence.shift, variance};
}

void ItemDeviations::measure(double value, double noise_variance) {
  // An exact measurement would have no finite precision.
  noise_variance = std::max(noise_variance, 1e-10 * variance_);
  visits_.back().value = value;
  visits_.back().noise_variance = noise_variance;
  Evidence& own = items_[current_].own;
  own = own + Evidence{1 / noise_variance, value / noise_variance};
}

ItemDeviations::Unwinder::Unwinder(const ItemDeviations& deviations)
    : deviations_(deviations),
      visits_left_(size_of(deviations.visits_)),
      steps_left_(size_of(deviations.steps_)),
      by_items_(deviations.items_.size()) {}

ItemDeviations::Unwinder::ByMeasurement ItemDeviations::Unwinder::undo_measure()
    const {
  const Visit& visit = deviations_.visits_[visits_left_ - 1];
  const Evidence by_own = by_items_[visit.item].own;
  const double by_precision = by_own.precision + by_own.shift * visit.value;
  return {by_own.shift / visit.noise_variance,
          -by_precision / square(visit.noise_variance)};
}

void ItemDeviations::Unwinder::undo_visit(Known by_known) {
  const Visit& visit = deviations_.visits_[--visits_left_];
  const double left_open =
      1 / (1 + deviations_.variance_ * visit.evidence.precision);
  const double variance = deviations_.variance_ * left_open;
  const double by_own_variance =
      by_known.variance + by_known.mean * visit.evidence.shift;
  by_variance_ += by_own_variance * square(left_open);
  const Evidence by_evidence{-by_own_variance * square(variance),
                             by_known.mean * variance};
  Item& by_item = by_items_[visit.item];
  by_item = {by_item.left + by_evidence, by_item.own + by_evidence,
             by_item.right + by_evidence};
  while (steps_left_ > visit.earlier_steps) {
    undo_step(deviations_.steps_[--steps_left_]);
  }
}

void ItemDeviations::Unwinder::undo_step(const Step& step) {
  const auto side = step.to > step.from ? &Item::left : &Item::right;
  const Evidence by_result = by_items_[step.to].*side;
  by_items_[step.to].*side = {};  // the step overwrote what was there

  const double link = deviations_.correlation(step);
  const double novelty = deviations_.variance_ * (1 - square(link));
  const double damping = 1 / (1 + novelty * step.passed.precision);
  const double kept = link * damping;
  const double by_kept = by_result.precision * link * step.passed.precision +
                         by_result.shift * step.passed.shift;
  by_variance_ -=
      by_kept * kept * damping * step.passed.precision * (1 - square(link));
  const Evidence by_passed{
      by_result.precision * square(kept) -
          by_result.shift * step.passed.shift * kept * damping * novelty,
      by_result.shift * kept};
  Item& by_item = by_items_[step.from];
  by_item.*side = by_item.*side + by_passed;
  by_item.own = by_item.own + by_passed;
}

}  // namespace funclearn
