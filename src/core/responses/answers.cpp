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

// Numbers a stretch's items from the last asked to the first, so that those
// still to come are always the first few. Returns their correlations.
Matrix number_items(const std::vector<double>& places, const Indices& tests,
                    std::vector<Questions::Question>& questions) {
  std::map<double, Index> items;
  for (auto test = tests.rbegin(); test != tests.rend(); ++test) {
    questions[*test].item =
        items.try_emplace(places[*test], size_of(items)).first->second;
    questions[*test].live_items = size_of(items);
  }
  Matrix correlations(items.size(), items.size());
  for (const auto& [here, i] : items) {
    for (const auto& [there, j] : items) {
      correlations(i, j) = std::exp(-std::abs(here - there) / kItemReach);
    }
  }
  return correlations;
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
  for (const Indices& tests : stretches) {
    for (const Index test : tests) each[test].stretch = size_of(correlations);
    correlations.push_back(number_items(places, tests, each));
  }
}

Answering::Answering(const Questions& questions, const Marginals& believed,
                     const Vector& parameters, Scale scale)
    : questions_(questions),
      believed_(believed),
      parameters_(parameters),
      scale_(scale) {
  steps_.reserve(questions.each.size());
}

double Answering::last_height(Index step) const {
  const double shown = questions_.each[step].shown;
  return step > 0 && std::isnan(shown) ? steps_[step - 1].answer : shown;
}

double Answering::carried_share(Index step) const {
  return questions_.each[step].corrected ? 1 - parameters_[kAnswerCorrection]
                                         : 1;
}

bool Answering::has_deviation(Index step) const {
  return questions_.each[step].stretch >= 0 && parameters_[kAnswerItemSd] > 0;
}

Answering::Expected Answering::expect() {
  const Index t = size_of(steps_);
  const Questions::Question& question = questions_.each[t];
  Step step{};
  const double believed = believed_.mean[t];
  step.aim = believed +
             parameters_[kAnswerAnchor] * way(believed, last_height(t)) +
             parameters_[kAnswerRecency] * way(believed, question.told);
  const double carried =
      t > 0 ? parameters_[kAnswerCarry] * carried_share(t) * steps_.back().error
            : 0;
  step.expected = {step.aim + carried,
                   square(parameters_[kAnswerShare] * believed_.sd[t]) +
                       square(parameters_[kAnswerErrorSd]) +
                       square(parameters_[kAnswerErrorGrowth] * question.gap)};
  if (has_deviation(t)) {
    if (question.stretch != stretch_) {
      stretch_ = question.stretch;
      item_covariance_ = square(parameters_[kAnswerItemSd]) *
                         questions_.correlations[stretch_];
      item_means_.setZero(item_covariance_.rows());
    }
    step.expected.mean += item_means_[question.item];
    step.expected.variance +=
        std::max(item_covariance_(question.item, question.item), 0.0);
  }
  return steps_.emplace_back(step).expected;
}

void Answering::hear(double answer) {
  Step& step = steps_.back();
  step.answer = answer;
  step.error = counted(answer - step.aim, scale_.side(answer));
  step.surprise = counted(answer - step.expected.mean, scale_.side(answer));
  const Index t = size_of(steps_) - 1;
  if (!has_deviation(t) || step.expected.variance == 0) return;

  // A step of the Kalman filter, for a state that stands still.
  const Index live = questions_.each[t].live_items;
  const double* const column =
      item_covariance_.col(questions_.each[t].item).data();
  links_.insert(links_.end(), column, column + live);
  const Eigen::Map<const Vector> link(&links_[links_.size() - live], live);
  const double precision = 1 / step.expected.variance;
  item_means_.head(live) += step.surprise * precision * link;
  for (Index j = 0; j < live; ++j) {
    item_covariance_.col(j).head(live) -= link[j] * precision * link;
  }
}

// Runs the filter backwards. Each expected mean and variance also shaped the
// later ones, and its derivative takes that in. Returns the derivative in
// item_sd^2.
double Answering::pass_back_through_items(Array& by_mean,
                                          Array& by_variance) const {
  double by_item_variance = 0;
  Vector by_means;
  Matrix by_covariance;  // plus its transpose
  Vector by_link;
  Index stretch = -1;
  const auto finish_stretch = [&] {
    if (stretch < 0) return;
    by_item_variance +=
        by_covariance.cwiseProduct(questions_.correlations[stretch]).sum() / 2;
  };
  const double* link_end = links_.data() + links_.size();
  for (Index t = size_of(steps_) - 1; t >= 0; --t) {
    if (!has_deviation(t) || steps_[t].expected.variance == 0) continue;
    const Questions::Question& question = questions_.each[t];
    if (question.stretch != stretch) {
      finish_stretch();
      stretch = question.stretch;
      const Index items = questions_.correlations[stretch].rows();
      by_means.setZero(items);
      by_link.resize(items);
      by_covariance.setZero(items, items);
    }
    const Index live = question.live_items;
    link_end -= live;
    const Eigen::Map<const Vector> link(link_end, live);
    const double precision = 1 / steps_[t].expected.variance;
    const double surprise = steps_[t].surprise;
    const double by_surprise = precision * by_means.head(live).dot(link);
    auto own = by_link.head(live);
    own.noalias() = by_covariance.topLeftCorner(live, live) * link;
    by_variance[t] +=
        precision * (precision * own.dot(link) / 2 - by_surprise * surprise);
    if (surprise != 0) by_mean[t] -= by_surprise;
    own = precision * (surprise * by_means.head(live) - own);
    own[question.item] += by_variance[t];
    by_covariance.col(question.item).head(live) += own;
    by_covariance.row(question.item).head(live) += own.transpose();
    by_means[question.item] += by_mean[t];
  }
  finish_stretch();
  return by_item_variance;
}

void Answering::add_gradient(Array by_mean, Array by_variance,
                             Vector& gradient) const {
  const auto add_square = [&](Index k, double by_square) {
    gradient[k] += 2 * parameters_[k] * by_square;
  };
  add_square(kAnswerItemSd, pass_back_through_items(by_mean, by_variance));
  const double carry = parameters_[kAnswerCarry];
  double by_error = 0;  // through the next answer
  for (Index t = size_of(steps_) - 1; t >= 0; --t) {
    add_square(kAnswerShare, by_variance[t] * square(believed_.sd[t]));
    add_square(kAnswerErrorSd, by_variance[t]);
    add_square(kAnswerErrorGrowth,
               by_variance[t] * square(questions_.each[t].gap));
    const double by_aim = by_mean[t] - (steps_[t].error != 0 ? by_error : 0);
    const double believed = believed_.mean[t];
    gradient[kAnswerAnchor] += by_aim * way(believed, last_height(t));
    gradient[kAnswerRecency] += by_aim * way(believed, questions_.each[t].told);
    if (t == 0) break;
    const Step& last = steps_[t - 1];
    gradient[kAnswerCarry] += by_mean[t] * carried_share(t) * last.error;
    if (questions_.each[t].corrected) {
      gradient[kAnswerCorrection] -= by_mean[t] * carry * last.error;
    }
    by_error = by_mean[t] * carry * carried_share(t);
  }
}

}  // namespace funclearn
