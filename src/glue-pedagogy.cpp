#include "glue-teaching.h"
#include "pedagogy/classroom.h"
#include "pedagogy/sources.h"
#include "pedagogy/trust.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

// `sources` are those of the belief at the room's `x`.
fl::Classroom as_classroom(const Rcpp::List& room, const fl::Moments& belief,
                           const fl::Sources& sources) {
  const Rcpp::NumericVector x = room["x"];
  const int candidates = room["candidates"];
  glue::require(x.size() == belief.mean.size() && candidates > 0 &&
                    candidates <= x.size(),
                "the candidates");
  fl::Classroom result{glue::view(x),
                       candidates,
                       glue::as_indices(room["targets"], x.size()),
                       glue::as_indices(room["known"], x.size()),
                       glue::as_indices(room["taught"], candidates),
                       room["ordered"],
                       room["repeats"],
                       room["beta"],
                       belief.mean,
                       sources.loadings};
  glue::require(!result.targets.empty() && !result.taught.empty() &&
                    (result.ordered || result.taught.size() <= 12),
                "a lesson");
  return result;
}

fl::Evidence evidence_for(const fl::Classroom& room, const Rcpp::List& strategy,
                          bool fast) {
  const fl::Strategy way = glue::as_strategy(strategy);
  const fl::Evidence linear = fast && !way.planned_for.learner
                                  ? fl::linear_evidence(room, way.teachers[0])
                                  : nullptr;
  return linear ? linear : fl::lesson_evidence(room, way);
}

fl::Tilt as_tilt(const Rcpp::List& tilt, const fl::Moments& joint) {
  const Rcpp::NumericVector mean = tilt["mean"];
  const Rcpp::NumericMatrix covariance = tilt["covariance"];
  glue::require(covariance.nrow() == mean.size() &&
                    covariance.ncol() == mean.size() &&
                    mean.size() < joint.mean.size(),
                "a tilt");
  return {glue::view(mean), glue::view(covariance), 0, {}};
}

}  // namespace

// [[Rcpp::export]]
Rcpp::List core_sample_tilt(const Rcpp::List& room, const Rcpp::List& moments,
                            const Rcpp::List& strategy, double tolerance) {
  const fl::Moments belief = glue::as_moments(moments);
  const fl::Sources sources = fl::sources_of(belief.covariance);
  if (sources.pivots.empty()) {
    throw fl::Error(
        "The learner is certain of the whole curve, so nothing can be sampled. "
        "Give it a broader kernel, or some `noise_sd`.");
  }
  const fl::Tilt tilt = fl::sample_tilt(
      evidence_for(as_classroom(room, belief, sources), strategy, true),
      sources.loadings, tolerance, glue::r_random());
  return Rcpp::List::create(
      Rcpp::Named("pivots") = glue::to_r(sources.pivots),
      Rcpp::Named("mean") = glue::to_r(tilt.mean),
      Rcpp::Named("covariance") = glue::to_r(tilt.covariance),
      Rcpp::Named("error") = tilt.error,
      Rcpp::Named("draws") = glue::to_r(tilt.draws));
}

// What the sampler sees of functions (rows) at the room's `x`, so that tests
// can check it.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_lesson_evidence(const Rcpp::List& room,
                                         const Rcpp::NumericMatrix& functions,
                                         const Rcpp::List& strategy,
                                         bool fast) {
  const fl::Index size = functions.ncol();
  const fl::Classroom own =
      as_classroom(room, {fl::Vector::Zero(size), {}, 0, 0},
                   {{}, fl::Matrix::Identity(size, size)});
  return glue::to_r(
      fl::Vector(evidence_for(own, strategy, fast)(glue::view(functions))));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_tilted(const Rcpp::List& moments, const Rcpp::List& tilt) {
  const fl::Moments joint = glue::as_moments(moments);
  return glue::to_r(fl::tilted(joint, as_tilt(tilt, joint)));
}

// The `shifts` of the mean by each draw of the sources, and the `rest`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_given_draws(const Rcpp::List& moments,
                            const Rcpp::NumericMatrix& draws) {
  const fl::Moments joint = glue::as_moments(moments);
  glue::require(draws.ncol() < joint.mean.size(), "the draws");
  const auto [shifts, rest] = fl::given_draws(joint, glue::view(draws));
  return Rcpp::List::create(Rcpp::Named("shifts") = glue::to_r(shifts),
                            Rcpp::Named("rest") = glue::to_r(rest));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_neighbouring_betas(double beta) {
  Rcpp::NumericVector values;
  Rcpp::NumericVector weights;
  for (const fl::LatticePoint& point : fl::neighbouring_betas(beta)) {
    values.push_back(point.beta);
    weights.push_back(point.weight);
  }
  return Rcpp::List::create(Rcpp::Named("values") = values,
                            Rcpp::Named("weights") = weights);
}

// The slot counts from one.
// [[Rcpp::export(rng = false)]]
SEXP core_on_lattice(SEXP learner, int slot) {
  glue::require(slot > 0, "a slot");
  return glue::hold(
      fl::on_lattice(glue::held<fl::LearnerPtr>(learner), slot - 1));
}

// Each axis has a `slot`, which counts from one, its `nodes` and `logged`.
// [[Rcpp::export(rng = false)]]
SEXP core_with_interpolated_trust(SEXP naive, SEXP sampled,
                                  const Rcpp::NumericVector& room,
                                  const Rcpp::List& axes) {
  std::vector<fl::LatticeAxis> lattice;
  for (const Rcpp::List axis : axes) {
    const int slot = axis["slot"];
    const Rcpp::NumericVector nodes = axis["nodes"];
    glue::require(slot > 0 && nodes.size() > 1, "an axis");
    lattice.push_back({slot - 1, glue::view(nodes), axis["logged"]});
  }
  return glue::hold(fl::with_interpolated_trust(
      glue::held<fl::LearnerPtr>(naive), glue::held<fl::LearnerPtr>(sampled),
      glue::view(room), std::move(lattice)));
}
