#ifndef FUNCLEARN_GLUE_PROBLEM_H_
#define FUNCLEARN_GLUE_PROBLEM_H_

#include "estimation/space.h"
#include "glue.h"

namespace funclearn::glue {

// What every estimator is given; see with_problem() in R.
struct Problem {
  explicit Problem(const Rcpp::List& problem);

  // A matrix with a row for each person and a column for each axis.
  Matrix as_values(const Rcpp::NumericMatrix& values) const;

  const Space& space_of(Index person) const {
    return own_spaces.empty() ? space : own_spaces[space_numbers[person]];
  }

  LikelihoodPtr likelihood;
  Space space;
  std::vector<Indices> people;  // each one's responses
  // The same axes, with the ranges that suit each person's own trials.
  std::vector<Space> own_spaces;
  Indices space_numbers;
};

}  // namespace funclearn::glue

#endif  // FUNCLEARN_GLUE_PROBLEM_H_
