#include "responses/answers.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace funclearn {
namespace {

// An item is an x, rounded to one of so many parts of the run's range. That
// bounds the work, however long the run.
constexpr double kItemsInRange = 50;
// The deviations of items this many apart have a correlation of 1 / e.
constexpr double kItemReach = 10;

// Gives some tests their items, whose correlations it adds to the others'.
void add_items(const std::vector<double>& places, const Indices& tests,
               std::vector<Questions::Question>& questions,
               std::vector<double>& correlations) {
  std::map<double, Indices> at_each_place;
  for (const Index test : tests) at_each_place[places[test]].push_back(test);
  double last_place = -kInfinity;
  for (const auto& [place, own_tests] : at_each_place) {
    if (!correlations.empty()) {
      correlations.back() = std::exp((last_place - place) / kItemReach);
    }
    for (const Index test : own_tests) {
      questions[test].item = size_of(correlations);
    }
    correlations.push_back(0);
    last_place = place;
  }
}

// How far a height lies from the belief's mean, or 0 if there is none.
double way(double believed, double height) {
  return std::isnan(height) ? 0 : height - believed;
}

// An answer at a limit is no error if something beyond the limit was meant.
double counted(double residual, double side) {
  return residual * side < 0 ? 0 : residual;
}

}  // namespace

Questions::Questions(const Run& run) {
  const double least = run.places.minCoeff();
  const double span = run.places.maxCoeff() - least;
  const double per_span = span > 0 ? 1 / span : 0;
  std::set<double> shown{-kInfinity, kInfinity};
  std::vector<double> places;
  std::vector<Indices> stretches(1);
  bool corrected = false;
  double unanswered_feedback = std::nan("");
  double answered_feedback = std::nan("");
  for (Index row = 0; size_of(each) < size_of(run.asked); ++row) {
    const double x = run.x(row);
    const bool is_test = std::isnan(run.y[row]);
    const bool is_asked = run.asked[each.size()] == row;
    if (is_asked) {
      const auto above = shown.lower_bound(x);
      const double gap = std::min(*above - x, x - *std::prev(above));
      if (is_test) stretches.back().push_back(size_of(each));
      each.push_back({std::isinf(gap) ? 0 : gap * per_span, corrected,
                      unanswered_feedback, answered_feedback});
      // Halves round up, whatever the units.
      places.push_back(
          std::round(kItemsInRange * (x - least) * per_span + 1e-9));
      corrected = false;
      unanswered_feedback = std::nan("");
      answered_feedback = run.y[row];
    } else if (!is_test) {
      unanswered_feedback = run.y[row];
      answered_feedback = std::nan("");
    }
    if (is_test) continue;
    shown.insert(x);
    corrected = true;
    if (!stretches.back().empty()) stretches.emplace_back();
  }
  std::vector<double> links;
  for (const Indices& tests : stretches) add_items(places, tests, each, links);
  correlations = Eigen::Map<const Array>(links.data(), size_of(links));
}

Answering::Answering(const Questions& questions, const Marginals& believed,
                     const Vector& parameters, Scale scale)
    : questions_(questions),
      believed_(believed),
      parameters_(parameters),
      scale_(scale),
      deviations_(questions.correlations, square(parameters[kAnswerItemSd])) {
  steps_.reserve(questions.each.size());
}

inline Answering::Trace Answering::told(Index step) const {
  const double height = questions_.each[step].told;
  return std::isnan(height) ? Trace() : Trace{height, 1};
}

inline double Answering::last_height(Index step) const {
  const double shown = questions_.each[step].shown;
  return step > 0 && std::isnan(shown) ? steps_[step - 1].answer : shown;
}

inline double Answering::carried_share(Index step) const {
  return questions_.each[step].corrected ? 1 - parameters_[kAnswerCorrection]
                                         : 1;
}

inline bool Answering::has_deviation(Index step) const {
  return questions_.each[step].item >= 0 && parameters_[kAnswerItemSd] > 0;
}

Answering::Expected Answering::expect() {
  const Index t = size_of(steps_);
  const Questions::Question& question = questions_.each[t];
  Step& step = steps_.emplace_back();
  const double believed = believed_.mean[t];
  const double lingering = parameters_[kAnswerLingering];
  const Trace earlier = t > 0 ? steps_[t - 1].recent : Trace();
  step.recent = {
      (1 - lingering) * told(t).heights + lingering * earlier.heights,
      (1 - lingering) * told(t).weights + lingering * earlier.weights};
  step.aim = believed +
             parameters_[kAnswerAnchor] * way(believed, last_height(t)) +
             parameters_[kAnswerRecency] * step.recent.way_from(believed);
  const double carried =
      t > 0 ? parameters_[kAnswerCarry] * carried_share(t) * steps_[t - 1].error
            : 0;
  step.plain = {step.aim + carried,
                square(parameters_[kAnswerShare] * believed_.sd[t]) +
                    square(parameters_[kAnswerErrorSd]) +
                    square(parameters_[kAnswerErrorGrowth] * question.gap)};
  if (has_deviation(t)) step.deviation = deviations_.visit(question.item);
  return {step.plain.mean + step.deviation.mean,
          step.plain.variance + step.deviation.variance};
}

void Answering::hear(double answer) {
  Step& step = steps_.back();
  const double side = scale_.side(answer);
  step.answer = answer;
  step.error = counted(answer - step.aim, side);
  step.surprise = counted(answer - step.plain.mean - step.deviation.mean, side);
  if (has_deviation(size_of(steps_) - 1)) {
    deviations_.measure(step.deviation.mean + step.surprise,
                        step.plain.variance);
  }
}

// Turns derivatives in each expected mean and variance into those in the plain
// ones, which also shaped what was expected later. Returns the derivative in
// item_sd^2.
double Answering::pass_back_through_items(Array& by_mean,
                                          Array& by_variance) const {
  ItemDeviations::Unwinder unwinder(deviations_);
  for (Index t = size_of(steps_) - 1; t >= 0; --t) {
    if (!has_deviation(t)) continue;
    const auto by_measurement = unwinder.undo_measure();
    // An answer that was no surprise measured just what was expected.
    const bool is_news = steps_[t].surprise != 0;
    unwinder.undo_visit(
        {by_mean[t] + (is_news ? 0 : by_measurement.value), by_variance[t]});
    if (is_news) by_mean[t] -= by_measurement.value;
    by_variance[t] += by_measurement.noise_variance;
  }
  return unwinder.by_variance();
}

double Answering::by_lingering(const Array& by_aims) const {
  const double lingering = parameters_[kAnswerLingering];
  double total = 0;
  Trace slope;
  Trace earlier;
  for (Index t = 0; t < by_aims.size(); ++t) {
    slope = {earlier.heights - told(t).heights + lingering * slope.heights,
             earlier.weights - told(t).weights + lingering * slope.weights};
    total += by_aims[t] * slope.way_from(believed_.mean[t]);
    earlier = steps_[t].recent;
  }
  return parameters_[kAnswerRecency] * total;
}

void Answering::add_gradient(Array by_mean, Array by_variance,
                             Vector& gradient) const {
  const auto add_square = [&](Index k, double by_square) {
    gradient[k] += 2 * parameters_[k] * by_square;
  };
  add_square(kAnswerItemSd, pass_back_through_items(by_mean, by_variance));
  const double carry = parameters_[kAnswerCarry];
  Array by_aims(steps_.size());
  double by_error = 0;  // through the next answer
  for (Index t = size_of(steps_) - 1; t >= 0; --t) {
    add_square(kAnswerShare, by_variance[t] * square(believed_.sd[t]));
    add_square(kAnswerErrorSd, by_variance[t]);
    add_square(kAnswerErrorGrowth,
               by_variance[t] * square(questions_.each[t].gap));
    const double by_aim = by_mean[t] - (steps_[t].error != 0 ? by_error : 0);
    const double believed = believed_.mean[t];
    gradient[kAnswerAnchor] += by_aim * way(believed, last_height(t));
    gradient[kAnswerRecency] += by_aim * steps_[t].recent.way_from(believed);
    by_aims[t] = by_aim;
    if (t == 0) break;
    const Step& last = steps_[t - 1];
    gradient[kAnswerCarry] += by_mean[t] * carried_share(t) * last.error;
    if (questions_.each[t].corrected) {
      gradient[kAnswerCorrection] -= by_mean[t] * carry * last.error;
    }
    by_error = by_mean[t] * carry * carried_share(t);
  }
  gradient[kAnswerLingering] += by_lingering(by_aims);
}

}  // namespace funclearn
