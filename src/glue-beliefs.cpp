#include "glue.h"
#include "learners/option_scores.h"
#include "learners/plausible.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

class RBelief : public fl::Belief {
 public:
  explicit RBelief(SEXP belief) : belief_(belief) {}

  fl::Moments moments(const fl::VectorView& x) const override {
    fl::Moments result = glue::as_moments(glue::package_function(
        "belief_moments")(belief_, glue::to_r(fl::Vector(x))));
    glue::require(result.mean.size() == x.size(), "a belief");
    return result;
  }
  fl::Marginals marginals(const fl::VectorView& x) const override {
    const Rcpp::List result = glue::package_function("belief_marginals")(
        belief_, glue::to_r(fl::Vector(x)));
    const Rcpp::NumericVector mean = result["mean"];
    const Rcpp::NumericVector sd = result["sd"];
    glue::require(mean.size() == x.size() && sd.size() == x.size(), "a belief");
    return {glue::view(mean), glue::view(sd)};
  }
  fl::Index footprint() const override { return 2000; }

 private:
  Rcpp::RObject belief_;
};

class RLearner : public fl::Learner {
 public:
  RLearner(const Rcpp::Function& learn, fl::Index fewest_points)
      : learn_(learn), fewest_points_(fewest_points) {}

  fl::BeliefPtr learn(const fl::Vector& setting,
                      const fl::Curve& seen) const override {
    const Rcpp::RObject belief =
        learn_(glue::to_r(setting), glue::to_r(fl::Vector(seen.x)),
               glue::to_r(fl::Vector(seen.y)), static_cast<int>(seen.known));
    return std::make_shared<RBelief>(belief);
  }
  fl::Index fewest_points() const override { return fewest_points_; }

 private:
  Rcpp::Function learn_;
  fl::Index fewest_points_;
};

}  // namespace

// `learn` takes a setting, x, y and how many are known, and returns a belief.
// [[Rcpp::export(rng = false)]]
SEXP core_r_learner(const Rcpp::Function& learn, int fewest_points) {
  return glue::hold(
      fl::LearnerPtr(std::make_shared<RLearner>(learn, fewest_points)));
}

// R cannot see the size of what a handle holds, so it would collect it too
// late.
// [[Rcpp::export(rng = false)]]
void core_release(SEXP handle) { glue::Handle(handle).release(); }

// The matrices have a column for each centre.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_covering_sds(const Rcpp::NumericVector& centres,
                                      const Rcpp::NumericMatrix& means,
                                      const Rcpp::NumericMatrix& sds) {
  glue::require(means.nrow() > 0 && means.nrow() == sds.nrow() &&
                    means.ncol() == centres.size() &&
                    sds.ncol() == centres.size(),
                "a mixture");
  Rcpp::NumericVector result(centres.size());
  for (int i = 0; i < means.ncol(); ++i) {
    if (i % 256 == 0) fl::interrupt();
    result[i] = fl::covering_sd(centres[i], glue::view(means).col(i),
                                glue::view(sds).col(i));
  }
  return result;
}

// [[Rcpp::export(rng = false)]]
double core_score_option(const Rcpp::List& moments,
                         const Rcpp::NumericVector& y,
                         const Rcpp::String& rule) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(y.size() > 0 && belief.mean.size() == y.size(), "an option");
  return fl::score_option(belief, glue::view(y), glue::as_rule(rule));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_residuals(const Rcpp::List& moments,
                                   const Rcpp::NumericVector& y) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(belief.mean.size() == y.size(), "a curve");
  return glue::to_r(
      fl::Cholesky(belief.covariance, belief.noise_variance + belief.jitter)
          .whiten(glue::view(y) - belief.mean));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_draws(const Rcpp::List& moments,
                               const Rcpp::NumericMatrix& normals) {
  const fl::Moments belief = glue::as_moments(moments);
  glue::require(belief.mean.size() == normals.nrow(), "the draws");
  fl::Matrix draws =
      fl::Cholesky(belief.covariance, belief.noise_variance + belief.jitter)
          .colour(glue::view(normals));
  draws.colwise() += belief.mean;
  return glue::to_r(draws);
}
