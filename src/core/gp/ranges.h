#ifndef FUNCLEARN_CORE_GP_RANGES_H_
#define FUNCLEARN_CORE_GP_RANGES_H_

#include <vector>

#include "gp/prompt.h"
#include "kernels/prior.h"

// Estimation finds a prior's values: its kernel's parameters, and then its
// noise SD. The best mean follows from those in closed form.

namespace funclearn {

// A kernel, and what is to be estimated of it.
struct KernelProblem {
  GpPrior given;
  std::vector<bool> held;  // for each value, whether it stays as given
  bool estimates_mean;
};

// Where one value is estimated. Equal bounds hold it.
struct ValueRange {
  bool is_free() const { return extent.bounds.lower < extent.bounds.upper; }
  bool is_logged() const { return is_free() && extent.is_positive; }

  Measure measure;
  Extent extent;
  // The value goes with this power of the covariance's overall size. All powers
  // are zero where a held value keeps that size from being set freely.
  double size_power = 0;
};

using ValueRanges = std::vector<ValueRange>;

// A product of kernels has more variances than can be told apart, so the spare
// ones are held too.
ValueRanges value_ranges(const KernelProblem& problem,
                         const EstimationPrompt& prompt);

Index count_free(const ValueRanges& ranges);

// Whether a free value has ended at one of its bounds.
bool is_at_bound(const ValueRange& range, double value);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_RANGES_H_
