// Each person's best fit and intervals. Every `description` comes from
// with_problem() in R, and a matrix of `values` has a row for each person and a
// column for each axis.

#include "estimation/profile.h"
#include "estimation/survey.h"
#include "glue-problem.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

// From core_axis() in R.
fl::Axis as_axis(const Rcpp::List& axis) {
  const Rcpp::NumericVector values = axis["values"];
  glue::require(values.size() > 0, "a parameter");
  fl::Axis result{glue::view(values), axis["start"], axis["continuous"]};
  result.weight = axis["weight"];
  if (!result.continuous) return result;
  result.logged = axis["logged"];
  result.lower = axis["lower"];
  result.upper = axis["upper"];
  result.unit = axis["unit"];
  result.least = axis["least"];
  result.most = axis["most"];
  if (axis["plainest"] != R_NilValue) {
    result.plainest = Rcpp::as<double>(axis["plainest"]);
  }
  glue::require(result.lower < result.upper && result.unit > 0,
                "a parameter's range");
  return result;
}

fl::Space as_space(const Rcpp::List& axes, const fl::Likelihood& likelihood) {
  fl::Space space{{}, axes.size() - likelihood.parameter_count()};
  glue::require(space.setting_size >= 0, "the parameters");
  for (SEXP axis : axes) space.axes.push_back(as_axis(axis));
  return space;
}

// The first person's surface, with all that it refers to.
struct HeldSurface {
  explicit HeldSurface(const Rcpp::List& description)
      : problem(description),
        surface(*problem.likelihood, problem.people.at(0)) {}

  glue::Problem problem;
  fl::Surface surface;
};

}  // namespace

glue::Problem::Problem(const Rcpp::List& problem)
    : likelihood(held<LikelihoodPtr>(problem["likelihood"])),
      space(as_space(problem["axes"], *likelihood)),
      people(as_groups(problem["people"], likelihood->response_count())) {}

fl::Matrix glue::Problem::as_values(const Rcpp::NumericMatrix& values) const {
  require(values.nrow() == size_of(people) && values.ncol() == space.size(),
          "the parameters");
  return view(values);
}

// Each person's best `values`, their `loglik`, and whether they are
// `identified`. `done` is called after each person who takes a while. Where
// the fit `is_one_of_many`, as in cross-validation, it may be brief.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_maximise(const Rcpp::List& description, bool is_one_of_many,
                         const Rcpp::Function& done) {
  const glue::Problem problem(description);
  std::vector<fl::Survey> surveys =
      fl::solve_everyone(*problem.likelihood, problem.space, problem.people)
          .value_or(std::vector<fl::Survey>());
  for (fl::Index i = fl::size_of(surveys); i < fl::size_of(problem.people);
       ++i) {
    fl::Surface surface(*problem.likelihood, problem.people[i]);
    const bool is_brief = is_one_of_many && problem.likelihood->has_few_hills();
    surveys.push_back(is_brief ? fl::brief_survey(surface, problem.space)
                               : fl::survey(surface, problem.space));
    done();
  }
  fl::Matrix values(surveys.size(), problem.space.size());
  Rcpp::NumericVector loglik(values.rows());
  Rcpp::LogicalVector identified(values.rows());
  for (fl::Index i = 0; i < values.rows(); ++i) {
    values.row(i) = surveys[i].best.values;
    loglik[i] = surveys[i].best.log_likelihood;
    identified[i] = static_cast<int>(surveys[i].identified);
  }
  return Rcpp::List::create(Rcpp::Named("values") = glue::to_r(values),
                            Rcpp::Named("loglik") = loglik,
                            Rcpp::Named("identified") = identified);
}

// The log-likelihood of each response, one person after another.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_pointwise(const Rcpp::List& description,
                                   const Rcpp::NumericMatrix& values) {
  const glue::Problem problem(description);
  const fl::Matrix rows = problem.as_values(values);
  const fl::Index settings = problem.space.setting_size;
  std::vector<double> result;
  for (fl::Index i = 0; i < rows.rows(); ++i) {
    const fl::Vector own =
        problem.likelihood->state(rows.row(i).head(settings), problem.people[i])
            ->pointwise(rows.row(i).tail(rows.cols() - settings));
    result.insert(result.end(), own.data(), own.data() + own.size());
  }
  return {result.begin(), result.end()};
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_rmse(const Rcpp::List& description,
                              const Rcpp::NumericMatrix& values) {
  const glue::Problem problem(description);
  const fl::Matrix settings =
      problem.as_values(values).leftCols(problem.space.setting_size);
  Rcpp::NumericVector result(settings.rows());
  for (fl::Index i = 0; i < settings.rows(); ++i) {
    result[i] =
        problem.likelihood->state(settings.row(i), problem.people[i])->rmse();
  }
  return result;
}

// The gradient that climbs see for the first person, so that tests can check
// it.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_gradient(const Rcpp::List& description,
                                  const Rcpp::NumericMatrix& values) {
  const glue::Problem problem(description);
  const fl::Vector first = problem.as_values(values).row(0);
  fl::Vector gradient =
      fl::Vector::Constant(problem.likelihood->parameter_count(), R_NaN);
  problem.likelihood
      ->state(first.head(problem.space.setting_size), problem.people.at(0))
      ->total(first.tail(gradient.size()), &gradient);
  return glue::to_r(gradient);
}

// A likelihood that remembers its settings, so that a benchmark can maximise it
// by other means.
// [[Rcpp::export(rng = false)]]
SEXP core_surface(const Rcpp::List& description) {
  return glue::hold(std::make_shared<HeldSurface>(description));
}

// [[Rcpp::export(rng = false)]]
double core_height(SEXP handle, const Rcpp::NumericVector& values) {
  HeldSurface& held = *glue::held<std::shared_ptr<HeldSurface>>(handle);
  glue::require(values.size() == held.problem.space.size(), "the parameters");
  return held.surface.at(held.problem.space, glue::view(values)).log_likelihood;
}

// How far each person's profile along each of the axes drops at their values.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_profile_drops(const Rcpp::List& description,
                                       const Rcpp::NumericMatrix& values,
                                       const Rcpp::IntegerVector& axes,
                                       double depth,
                                       const Rcpp::Function& done) {
  const glue::Problem problem(description);
  const fl::Matrix rows = problem.as_values(values);
  const fl::Indices along = glue::as_indices(axes, problem.space.size());
  fl::Matrix drops(rows.rows(), along.size());
  for (fl::Index i = 0; i < drops.rows(); ++i) {
    done();
    fl::Profile profile(*problem.likelihood, problem.people[i], problem.space,
                        depth);
    for (fl::Index k = 0; k < drops.cols(); ++k) {
      drops(i, k) = profile.drop(along[k], rows(i, along[k]));
    }
  }
  return glue::to_r(drops);
}

// For each person and then each axis: the two ends of a continuous one's
// interval, or a discrete one's values within the cut-off. `fitted` has their
// best fits, and `cutoffs` a row for each too.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_intervals(const Rcpp::List& description,
                          const Rcpp::NumericMatrix& fitted,
                          const Rcpp::IntegerVector& axes,
                          const Rcpp::NumericMatrix& cutoffs,
                          const Rcpp::Function& done) {
  const glue::Problem problem(description);
  const fl::Indices along = glue::as_indices(axes, problem.space.size());
  glue::require(axes.size() > 0 && cutoffs.ncol() == axes.size() &&
                    cutoffs.nrow() == fitted.nrow(),
                "the cut-offs");
  std::vector<std::vector<double>> results;
  const fl::Matrix rows = problem.as_values(fitted);
  for (fl::Index i = 0; i < rows.rows(); ++i) {
    const fl::Vector own = glue::view(cutoffs).row(i);
    fl::Profile profile(*problem.likelihood, problem.people[i], problem.space,
                        own.maxCoeff() + 1, fl::Vector(rows.row(i)));
    for (fl::Index k = 0; k < fl::size_of(along); ++k) {
      results.push_back(profile.interval(along[k], own[k]));
    }
    done();
  }
  return Rcpp::wrap(results);
}
