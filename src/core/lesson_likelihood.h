#ifndef FUNCLEARN_CORE_LESSON_LIKELIHOOD_H_
#define FUNCLEARN_CORE_LESSON_LIKELIHOOD_H_

#include <vector>

#include "teaching.h"

namespace funclearn {

// One person's points in one task. A point counts as its cell: the nearest of
// the ascending candidates.
struct Lesson {
  Eigen::Map<const Vector> candidates;
  std::vector<Index> cells;
  bool ordered;
  // A row for each candidate, -Inf where it cannot be picked, and a column for
  // each strategy after each history. With the order known, history h is the
  // first h points. Otherwise it is the points whose bits are set in h.
  Eigen::Map<const Matrix> scores;
};

struct LessonParameters {
  double beta;
  double lapse;
  double click_sd;
  Vector weights;  // of the strategies
};

// The chance that each candidate is the one aimed at next, given a column of
// scores for each strategy.
Vector pick_probabilities(const MatrixView& scores,
                          const LessonParameters& parameters);

// For a teacher who picks one point at a time.
double lesson_log_likelihood(const Lesson& lesson,
                             const LessonParameters& parameters);

// For one who picks a whole set by its score, and shows it in any order. The
// sets are of the candidates that `lesson.scores` first allows, and on a lapse
// the teacher picks by those scores.
double plan_log_likelihood(const Lesson& lesson, const SetSpace& space,
                           const VectorView& set_scores,
                           const LessonParameters& parameters);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LESSON_LIKELIHOOD_H_
