#ifndef FUNCLEARN_CORE_LEARNERS_GP_ESTIMATE_H_
#define FUNCLEARN_CORE_LEARNERS_GP_ESTIMATE_H_

#include <vector>

#include "learners/marginal_likelihood.h"

namespace funclearn {

// How one of the marginal likelihood's values is searched. Equal bounds fix it.
struct SearchAxis {
  double lower;
  double upper;
  bool logged;
  double unit;  // of the optimiser's steps, after any logarithm
  // The value goes with this power of the covariance's overall size. All powers
  // are zero where a fixed value keeps that size from being set freely.
  double size_power;
};

struct SearchPlan {
  std::vector<SearchAxis> axes;
  Matrix starts;              // a column for each
  std::vector<Index> groups;  // of starts that may lie on one hill
  Index climbs;               // how many groups' best starts are optimised
};

struct GpEstimate {
  Vector values;
  double mean = 0;
  double log_likelihood = -kInfinity;
};

GpEstimate estimate_gp(const MarginalLikelihood& likelihood,
                       const SearchPlan& plan);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_GP_ESTIMATE_H_
