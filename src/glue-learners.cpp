#include "glue.h"
#include "learners/associative.h"
#include "learners/guessing.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

// A researcher's belief. `moments` is an R function of x.
class RBelief : public fl::Belief {
 public:
  explicit RBelief(const Rcpp::Function& moments) : moments_(moments) {}

  fl::Moments moments(const fl::InputsView& x) const override {
    fl::Moments result = glue::as_moments(moments_(glue::inputs_to_r(x)));
    glue::require(result.mean.size() == x.rows(), "a belief");
    return result;
  }
  fl::Index footprint() const override { return 2000; }

 private:
  Rcpp::Function moments_;
};

class RLearner : public fl::Learner {
 public:
  RLearner(const Rcpp::Function& learn, fl::Index fewest_points)
      : learn_(learn), fewest_points_(fewest_points) {}

  fl::BeliefPtr learn(const fl::Vector& setting,
                      const fl::Points& seen) const override {
    const Rcpp::Function moments =
        learn_(glue::to_r(setting), glue::to_r(seen));
    return std::make_shared<RBelief>(moments);
  }
  fl::Index fewest_points() const override { return fewest_points_; }

 private:
  Rcpp::Function learn_;
  fl::Index fewest_points_;
};

}  // namespace

// `learn` takes a setting and the points seen. It returns a function from x to
// the belief's moments there.
// [[Rcpp::export(rng = false)]]
SEXP core_r_learner(const Rcpp::Function& learn, int fewest_points) {
  return glue::hold(
      fl::LearnerPtr(std::make_shared<RLearner>(learn, fewest_points)));
}

// [[Rcpp::export(rng = false)]]
SEXP core_guessing_learner(const Rcpp::NumericVector& blank) {
  return glue::hold(fl::guessing_learner(glue::view(blank)));
}

// [[Rcpp::export(rng = false)]]
SEXP core_associative_learner(const Rcpp::List& association,
                              const Rcpp::CharacterVector& setting_names) {
  return glue::hold(fl::associative_learner(
      {association["extrapolates"], association["width"], association["rate"],
       association["lowest"], association["highest"],
       association["first_guess"]},
      glue::as_names(setting_names)));
}

// For inputs that cover this `span`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_usual_association(double span) {
  return Rcpp::List::create(Rcpp::Named("width") = fl::usual_width(span),
                            Rcpp::Named("rate") = fl::kUsualRate);
}

// The belief of a learner as it was written, after the points `seen`.
// [[Rcpp::export(rng = false)]]
SEXP core_learn(SEXP learner, const Rcpp::List& seen) {
  return glue::hold(
      glue::held<fl::LearnerPtr>(learner)->learn({}, glue::as_points(seen)));
}

// [[Rcpp::export(rng = false)]]
double core_fewest_points(SEXP learner) {
  return static_cast<double>(
      glue::held<fl::LearnerPtr>(learner)->fewest_points());
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_scores(SEXP learner, const Rcpp::List& layout,
                                const Rcpp::String& rule,
                                const Rcpp::NumericVector& setting) {
  fl::interrupt();
  return glue::to_r(glue::held<fl::LearnerPtr>(learner)->scores(
      glue::view(setting), glue::as_trials(layout), glue::as_rule(rule)));
}
