#ifndef FUNCLEARN_CORE_ESTIMATION_SPACE_H_
#define FUNCLEARN_CORE_ESTIMATION_SPACE_H_

#include <optional>
#include <vector>

#include "responses/likelihood.h"

// The values that one person's parameters may take. Each parameter is an
// `axis`. The first axes are the `setting`: the parameters of the learner or
// teacher, which are costly to change. The rest are the response's parameters,
// which are cheap to change (see responses/likelihood.h).

namespace funclearn {

// Which values of one parameter are tried, and how climbs move along it.
struct Axis {
  // The values to try, ascending. They are all the candidates of a discrete
  // parameter, a grid of a continuous setting, or a value on each of the hills
  // that a continuous parameter of the response may have.
  Vector values;
  double start = 0;  // where the maximiser sets out
  bool continuous = false;
  bool logged = false;  // whether climbs move on the log scale
  // Climbs stay within these, in steps of about `unit` after any logarithm.
  double lower = 0;
  double upper = 0;
  double unit = 1;
  // These are tried as well, since 0 and Inf are real estimates that a climb
  // can only approach.
  double least = 0;
  double most = 0;
  bool weight = false;  // such parameters sum to 1
  // Its value in a simpler model that this one contains.
  std::optional<double> plainest = std::nullopt;

  bool is_free() const { return continuous || values.size() > 1; }
  // Climbs move in positions. A position counts units from the lower bound, and
  // so runs from 0 to last_position().
  double position(double value) const;
  double value_at(double position) const;
  double last_position() const { return position(kInfinity); }
};

// A value for each axis, and the log-likelihood there.
struct Estimate {
  Vector values;
  double log_likelihood = -kInfinity;
  // What the climb to it learned of the surface, for the next to start with.
  // An axis of which nothing is known has 0 on the diagonal.
  Matrix curvature = {};
  // Whether no other values of the response's parameters can do better.
  bool is_solved = false;

  // These two return the same point with one axis, or the whole setting,
  // changed. Its log-likelihood is then unknown, and stands at -Inf.
  Estimate with(Index axis, double value) const;
  Estimate with_setting(const Vector& setting) const;
};

// The axes of a setting, and then those of the response's parameters.
struct Space {
  std::vector<Axis> axes;
  // How many of the axes belong to the setting.
  Index setting_size;

  Index size() const { return size_of(axes); }
  Vector starts() const;
  // The same space, in which one `axis` can take only that `value`.
  Space holding(Index axis, double value) const;
  // The space of the plainer model that this one contains, in which every axis
  // that has a plainest value is held at it. It is nothing if no axis has one.
  std::optional<Space> plain() const;
  // The least and the greatest value of each of the response's parameters.
  Bounds parameter_bounds() const;
  // The numbers of the continuous axes, from `first` to just before `end`.
  Indices continuous_axes(Index first, Index end) const;
  bool has_continuous_setting() const {
    return !continuous_axes(0, setting_size).empty();
  }
  // Every combination of the discrete settings' candidates, the first changing
  // fastest. The continuous settings are those of `around`.
  std::vector<Vector> candidate_settings(const Vector& around) const;
  // The `values`, with the weights scaled to sum to 1. Weights that are not
  // held share what the held ones leave.
  Vector normalised(Vector values) const;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_SPACE_H_
