#ifndef FUNCLEARN_CORE_LEARNERS_BELIEF_H_
#define FUNCLEARN_CORE_LEARNERS_BELIEF_H_

#include <memory>
#include <vector>

#include "inputs/points.h"
#include "linalg/gaussian.h"

namespace funclearn {

// What is asked about: the curve itself, or new points with their noise.
enum class Of { kCurve, kObservations };

// One Gaussian of a belief about some points jointly. Weights sum to 1.
struct Component {
  double weight;
  Moments moments;
};

// The Gaussians of a belief about each point alone. Each matrix has a row for
// each point and a column for each component, and a row's weights sum to 1.
struct MarginalComponents {
  Matrix weights;
  Matrix means;
  Matrix sds;
};

// What a learner believes about the curve. It is a weighted sum of Gaussians,
// and by default there is one, so a new belief needs only moments() and
// footprint(). Throughout, `x` has the points that are asked about.
class Belief {
 public:
  virtual ~Belief() = default;

  // These two are of the whole belief, however many components it has.
  virtual Moments moments(const InputsView& x) const = 0;
  virtual Marginals marginals(const InputsView& x) const;

  // The marginals, with any noise that is asked for.
  Marginals marginals_of(Of what, const InputsView& x) const;

  virtual Index component_count() const { return 1; }
  virtual std::vector<Component> components(const InputsView& x) const;
  virtual MarginalComponents marginal_components(const InputsView& x,
                                                 Of what) const;

  // Of a drawn curve's mean over each of the `runs` of the ascending x.
  virtual Moments run_means(const VectorView& x, const Starts& runs) const;

  // A column for each of `count` random curves.
  virtual Matrix draw(const InputsView& x, Index count, Of what,
                      const Random& random) const;
  // The smallest variance that stands clear of rounding error.
  virtual double resolution(const InputsView& /*x*/) const { return 0; }

  // About how many numbers it holds.
  virtual Index footprint() const = 0;

 protected:
  // As draw(), from the given `moments` at x.
  Matrix draw_around(Moments moments, const InputsView& x, Index count, Of what,
                     const Random& random) const;
};

using BeliefPtr = std::shared_ptr<const Belief>;

// A curve for each column of independent standard `normals`.
Matrix coloured(const Moments& moments, const MatrixView& normals);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_BELIEF_H_
