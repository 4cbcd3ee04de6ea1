#ifndef FUNCLEARN_CORE_RESPONSES_HAND_H_
#define FUNCLEARN_CORE_RESPONSES_HAND_H_

#include <array>

#include "kernels/inputs.h"
#include "learners/belief.h"
#include "linalg/lanes.h"

// A person means to draw their belief's mean, plus a `share` of a sample's
// departure from it. Their hand smooths that curve, damps it towards the level
// of the prompt (or, with negative damping, exaggerates it), wanders from it as
// a Matern process, and trembles. Where the belief has several components, each
// drawing follows one. Its mean then lies `share` of the way from that
// component's centre to the component's own mean.
//
// People take more care over some drawings than others. So all of a drawing's
// departure from the hand's mean is stretched, by one of eight factors that
// rise from 1 in steps of root 2. Each is `unevenness` times as common as the
// one before.

namespace funclearn {

enum DrawingParameter : Index {
  kShare,
  kHandSmoothing,
  kErrorSd,
  kErrorLength,
  kErrorSmoothness,
  kTremorSd,
  kErrorScaling,
  kDamping,
  kUnevenness,
  kDrawingParameterCount
};
inline constexpr std::array<const char*, kDrawingParameterCount>
    kDrawingParameterNames{"share",         "hand_smoothing",   "error_sd",
                           "error_length",  "error_smoothness", "tremor_sd",
                           "error_scaling", "damping",          "unevenness"};

struct Picture {
  double span;   // of the place to draw
  double level;  // the mean height of the prompt
  // Its size, relative to that of the design's usual picture.
  double height;
  double width;
};

// From heights at x to those that a hand follows: local lines, weighted by a
// normal density of the given SD. A straight line stays as it is.
class Smoother {
 public:
  Smoother() = default;  // which changes nothing, as does an SD of 0
  // It works out its slopes() only `with_slopes`.
  Smoother(const VectorView& x, double sd, bool with_slopes);

  // Smooths each of the `columns`, which hold heights at x.
  Matrix apply(const MatrixView& columns) const;
  // From derivatives in smoothed heights to those in the heights themselves.
  Matrix pass_back(const MatrixView& columns) const;
  // The derivative of its matrix in the log of the SD.
  const Matrix& slopes() const { return slopes_; }

 private:
  Matrix matrix_;
  Matrix slopes_;
};

// The parameters, as they work in one picture. The errors' sizes go with the
// picture's, to the power error_scaling.
struct Hand {
  Hand(const Vector& parameters, const Picture& picture);

  // Heights, from their smoothed distances above the level.
  Vector damped(const Vector& distances) const {
    return level + gain * distances.array();
  }
  // The covariance at each of the inputs' distances. Any `slopes` are its
  // derivatives in the log of the length.
  Array wander(const KernelInputs& inputs, Array* slopes) const;

  double level;
  double gain;
  double wander_variance;
  double wander_length;
  double smoothness;
  double tremor_variance;
};

// A drawing's density, with its stretch summed out.
struct Stretched {
  // `squares` is the sum of the squares of its `count` whitened residuals.
  Stretched(double squares, Index count, double unevenness);

  double log_density;  // but for the determinant of the covariance
  double by_unevenness;
  double care;  // the expected inverse square of the stretch
};

// The same, with an unevenness in each lane.
class LaneStretches {
 public:
  explicit LaneStretches(const PerLane& unevenness);

  // Stretched::log_density, in each lane.
  PerLane log_densities(const PerLane& squares, Index count) const;

 private:
  PerLane log_unevenness_;
  PerLane log_first_chance_;
};

// The factor by which stretches raise a drawing's variance, on average.
double mean_stretch(double unevenness);

// A drawing of the `belief` at x.
Vector simulate_stroke(const Belief& belief, const Vector& x,
                       const Vector& parameters, const Picture& picture,
                       const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_HAND_H_
