#include "learners/guessing.h"

#include <utility>

#include "inputs/scales.h"

namespace funclearn {
namespace {

class FlatBelief : public Belief {
 public:
  explicit FlatBelief(const Vector& heights)
      : level_(heights.mean()),
        noise_variance_(square(usable_sd(heights))),
        level_variance_(noise_variance_ / static_cast<double>(heights.size())) {
  }

  Moments moments(const InputsView& x) const override {
    return {Vector::Constant(x.rows(), level_),
            Matrix::Constant(x.rows(), x.rows(), level_variance_),
            noise_variance_, 0};
  }
  Marginals marginals(const InputsView& x) const override {
    return {Vector::Constant(x.rows(), level_),
            Vector::Constant(x.rows(), std::sqrt(level_variance_))};
  }
  double resolution(const InputsView& /*x*/) const override {
    return kUsualJitter * level_variance_;
  }
  Index footprint() const override { return 10; }

 private:
  double level_;
  double noise_variance_;
  double level_variance_;
};

class GuessingLearner : public Learner {
 public:
  explicit GuessingLearner(Vector blank) : blank_(std::move(blank)) {}

  BeliefPtr learn(const Vector& /*setting*/,
                  const Points& seen) const override {
    const Vector& heights = seen.size() > 0 ? seen.y : blank_;
    if (heights.size() == 0) throw Error("Guessing needs a point to learn.");
    return std::make_shared<FlatBelief>(heights);
  }
  Index fewest_points() const override { return blank_.size() > 0 ? 0 : 1; }

 private:
  Vector blank_;
};

}  // namespace

LearnerPtr guessing_learner(Vector blank) {
  return std::make_shared<GuessingLearner>(std::move(blank));
}

}  // namespace funclearn
