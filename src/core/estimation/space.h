#ifndef FUNCLEARN_CORE_ESTIMATION_SPACE_H_
#define FUNCLEARN_CORE_ESTIMATION_SPACE_H_

#include <optional>
#include <vector>

#include "responses/likelihood.h"

namespace funclearn {

// How one of a person's parameters is searched.
struct Axis {
  // The candidates of a discrete parameter. For a continuous one, the values
  // from which to climb. They ascend.
  Vector values;
  bool continuous = false;
  bool logged = false;
  // Climbs stay within these, in steps of about `unit` after any logarithm.
  double lower = 0;
  double upper = 0;
  double unit = 1;
  // These are tried as well, since 0 and Inf are real estimates that a climb
  // can only approach.
  double least = 0;
  double most = 0;
  bool hills = false;   // each start may lie on a hill of its own
  bool weight = false;  // such parameters sum to 1
  Index first = 0;      // the place among the values where a search starts
  // Its value where the response adds least to the learner's own account.
  std::optional<double> plainest = std::nullopt;

  double position(double value) const;
  double value_at(double position) const;
};

// Values of all the axes.
struct Estimate {
  Vector values;
  double log_likelihood = -kInfinity;
};

// The axes of a setting, and then those of the response's parameters.
struct Space {
  std::vector<Axis> axes;
  Index setting_size;

  Index size() const { return size_of(axes); }
  Space holding(Index axis, double value) const;
  Bounds parameter_bounds() const;
  bool has_continuous_setting() const;
  // Whether the response has a parameter with several candidates.
  bool has_discrete_parameter() const;
  // Every combination of the settings' values, the first changing fastest.
  std::vector<Vector> settings() const;
  // Weights that are not held share what the held ones leave.
  Vector normalised(Vector values) const;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_SPACE_H_
