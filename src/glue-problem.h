#ifndef FUNCLEARN_GLUE_PROBLEM_H_
#define FUNCLEARN_GLUE_PROBLEM_H_

#include "estimation/space.h"
#include "glue.h"

namespace funclearn::glue {

// What every estimator is given: a likelihood, the values that its parameters
// may take, and whose each response is. It is made from the list of
// with_problem() in R.
struct Problem {
  explicit Problem(const Rcpp::List& problem);

  // Copies `values`, having checked that they have a row for each person and a
  // column for each axis.
  Matrix as_values(const Rcpp::NumericMatrix& values) const;

  LikelihoodPtr likelihood;
  Space space;
  std::vector<Indices> people;  // each one's responses
};

}  // namespace funclearn::glue

#endif  // FUNCLEARN_GLUE_PROBLEM_H_
