#ifndef FUNCLEARN_CORE_RESPONSES_LESSONS_H_
#define FUNCLEARN_CORE_RESPONSES_LESSONS_H_

#include <vector>

#include "responses/likelihood.h"
#include "teaching/teachers.h"

// The parameters are beta, the lapse rate, click_sd and then the weight of each
// teacher in the mixture.

namespace funclearn {

// How people may teach one task.
struct Strategy {
  TaskPtr task;
  // These pick one point at a time. With a planner, they do so on a lapse.
  std::vector<Teacher> teachers;
  // If it has a learner, a whole set is picked for that and shown in any order.
  Pupil planned_for;
};

struct Lesson {
  Index strategy;
  Points points;
};

// A point counts as its cell: the nearest candidate.
LikelihoodPtr lesson_likelihood(std::vector<Strategy> strategies,
                                std::vector<Lesson> lessons, bool ordered);

// The chance that each candidate is the one aimed at next.
Vector pick_probabilities(const Strategy& strategy, const Vector& setting,
                          const Points& taught, const Vector& parameters);

// The chance of each set of the open candidates, by rank, without a lapse.
Vector plan_probabilities(const Strategy& strategy, const Vector& setting,
                          Index size, double beta);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_LESSONS_H_
