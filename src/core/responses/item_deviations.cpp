#include "responses/item_deviations.h"

namespace funclearn {

ItemUnwinder::ItemUnwinder(const ItemDeviations<double>& deviations)
    : deviations_(deviations),
      visits_left_(size_of(deviations.visits_)),
      steps_left_(size_of(deviations.steps_)),
      by_items_(deviations.items_.size()) {}

ItemUnwinder::ByMeasurement ItemUnwinder::undo_measure() const {
  const Visit& visit = deviations_.visits_[visits_left_ - 1];
  const Evidence by_own = by_items_[visit.item].own;
  const double by_precision = by_own.precision + by_own.shift * visit.value;
  return {by_own.shift * visit.precision,
          -by_precision * square(visit.precision)};
}

void ItemUnwinder::undo_visit(Expected<double> by_known) {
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

void ItemUnwinder::undo_step(const Step& step) {
  const auto side = step.to > step.from ? &Item::left : &Item::right;
  const Evidence by_result = by_items_[step.to].*side;
  by_items_[step.to].*side = {};  // the step overwrote what was there

  const double link = deviations_.correlation(step.from, step.to);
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
