#ifndef FUNCLEARN_CORE_RESPONSES_ITEM_DEVIATIONS_H_
#define FUNCLEARN_CORE_RESPONSES_ITEM_DEVIATIONS_H_

#include <vector>

#include "types.h"

// What is known of a person's deviation at each of a row of items, from noisy
// measurements that come in any order.
//
// The deviations are a Markov chain along the row. So all that the items on one
// side say of an item is passed on to it through its neighbour, and going from
// one item to another takes only a step for each item between them.

namespace funclearn {

class ItemDeviations {
 public:
  // `correlations` are of each item with the next, and must outlive it.
  ItemDeviations(const Array& correlations, double variance);

  struct Known {
    double mean;
    double variance;
  };
  // Call these two in turn. The second measures the item of the first.
  Known visit(Index item);
  void measure(double value, double noise_variance);

  // Finds the derivatives of some total, by undoing those calls from the last
  // to the first.
  class Unwinder;

 private:
  // A log-likelihood of one deviation x: shift * x - precision * x^2 / 2.
  struct Evidence {
    double precision = 0;
    double shift = 0;

    Evidence operator+(Evidence other) const {
      return {precision + other.precision, shift + other.shift};
    }
  };

  // The evidence about an item, by where it comes from. That from the left is
  // up to date as far as the current item, and that from the right from there
  // on.
  struct Item {
    Evidence left;
    Evidence own;
    Evidence right;
  };

  struct Step {
    Index from;
    Index to;
    Evidence passed;  // about the item `from`
  };

  struct Visit {
    Index item;
    Index earlier_steps;
    Evidence evidence;
    double value = 0;
    double noise_variance = 0;
  };

  void walk_to(Index item);
  double correlation(const Step& step) const;

  const Array& correlations_;
  double variance_;
  std::vector<Item> items_;
  Index current_ = 0;
  std::vector<Step> steps_;
  std::vector<Visit> visits_;
};

class ItemDeviations::Unwinder {
 public:
  // The deviations must outlive it.
  explicit Unwinder(const ItemDeviations& deviations);

  struct ByMeasurement {
    double value;
    double noise_variance;
  };
  // Call these two in turn. The second takes the derivatives in what was known.
  ByMeasurement undo_measure() const;
  void undo_visit(Known by_known);

  double by_variance() const { return by_variance_; }

 private:
  void undo_step(const Step& step);

  const ItemDeviations& deviations_;
  Index visits_left_;
  Index steps_left_;
  std::vector<Item> by_items_;
  double by_variance_ = 0;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ITEM_DEVIATIONS_H_
