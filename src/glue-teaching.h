#ifndef FUNCLEARN_GLUE_TEACHING_H_
#define FUNCLEARN_GLUE_TEACHING_H_

#include "glue.h"
#include "responses/lessons.h"

namespace funclearn::glue {

// It has a `task`, its `teachers` and, for a planner, whom it `planned_for`.
Strategy as_strategy(const Rcpp::List& strategy);

}  // namespace funclearn::glue

#endif  // FUNCLEARN_GLUE_TEACHING_H_
