#include <chrono>
#include <string>

#include "glue.h"

// Asking R is slow beside a look at the clock.
void funclearn::interrupt() {
  using Clock = std::chrono::steady_clock;
  using std::chrono_literals::operator""ms;
  static Clock::time_point checked;
  static Clock::time_point shown;
  const Clock::time_point now = Clock::now();
  if (now - checked < 20ms) return;
  checked = now;
  Rcpp::checkUserInterrupt();
  if (now - shown < 250ms) return;
  shown = now;
  glue::package_function("show_activity")();
}

void funclearn::refuse_size(const char* message) {
  glue::package_function("abort_input")(message, "size");
  throw Error(message);
}

namespace funclearn::glue {

Rcpp::Function package_function(const char* name) {
  return Rcpp::Environment::namespace_env("funclearn")[name];
}

void require(bool holds, const char* what) {
  if (holds) return;
  throw Error(std::string("An object is damaged: wrong shape of ") + what +
              ". Make it again with its constructor.");
}

Random r_random() { return {unif_rand, norm_rand, R::rchisq}; }

Eigen::Map<const Vector> view(const Rcpp::NumericVector& values) {
  return {values.begin(), values.size()};
}

Eigen::Map<const Matrix> view(const Rcpp::NumericMatrix& values) {
  return {values.begin(), values.nrow(), values.ncol()};
}

CurveView view_curve(const Rcpp::NumericVector& x,
                     const Rcpp::NumericVector& y) {
  require(x.size() == y.size(), "a curve");
  return {view(x), view(y)};
}

Inputs as_inputs(const Rcpp::NumericVector& x) {
  const bool is_matrix = Rf_isMatrix(x) == TRUE;
  const Index rows = is_matrix ? Rf_nrows(x) : x.size();
  const Index columns = is_matrix ? Rf_ncols(x) : 1;
  Inputs inputs = Eigen::Map<const Matrix>(x.begin(), rows, columns);
  require(columns > 0 && inputs.allFinite(), "the inputs");
  return inputs;
}

Points as_points(const Rcpp::List& points) {
  Inputs x = as_inputs(points["x"]);
  const Rcpp::NumericVector y = points["y"];
  require(x.rows() == y.size(), "the points");
  const int known =
      points.containsElementNamed("known") ? Rcpp::as<int>(points["known"]) : 0;
  require(known >= 0 && known <= y.size(), "the known points");
  return {std::move(x), view(y), known};
}

Curve as_curve(const Rcpp::List& points) {
  Points general = as_points(points);
  return {one_input(general.x, "A curve"), std::move(general.y), general.known};
}

std::vector<Trial> as_trials(const Rcpp::List& layout) {
  require(TYPEOF(layout["x"]) == REALSXP && TYPEOF(layout["y"]) == REALSXP,
          "the points");
  const CurveView all = view_curve(layout["x"], layout["y"]);
  const std::vector<Index> points =
      as_starts(layout["points_per_curve"], all.x.size(), 0);
  const std::vector<Index> curves = as_starts(
      layout["curves_per_trial"], static_cast<Index>(points.size()) - 1);
  const auto curve = [&](Index i) -> CurveView {
    const Index count = points[i + 1] - points[i];
    return {{all.x.data() + points[i], count},
            {all.y.data() + points[i], count}};
  };
  const Rcpp::IntegerVector known = layout["known"];
  require(known.size() + 1 == size_of(curves), "the known points");
  std::vector<Trial> trials;
  for (std::size_t t = 0; t + 1 < curves.size(); ++t) {
    trials.push_back({curve(curves[t]), {}});
    trials.back().prompt.known = known[static_cast<R_xlen_t>(t)];
    for (Index i = curves[t] + 1; i < curves[t + 1]; ++i) {
      trials.back().options.push_back(curve(i));
    }
  }
  return trials;
}

Indices as_indices(const Rcpp::IntegerVector& indices, Index size) {
  std::vector<Index> result(indices.begin(), indices.end());
  for (Index& index : result) {
    require(index >= 1 && index <= size, "an index");
    --index;
  }
  return result;
}

Starts as_starts(const Rcpp::IntegerVector& sizes, Index total, int least) {
  std::vector<Index> starts{0};
  for (const int size : sizes) {
    require(size >= least, "a group");
    starts.push_back(starts.back() + size);
  }
  require(starts.back() == total, "the groups");
  return starts;
}

std::vector<Indices> as_groups(const Rcpp::List& groups, Index size) {
  std::vector<Indices> result;
  result.reserve(groups.size());
  for (SEXP group : groups) result.push_back(as_indices(group, size));
  return result;
}

Rule as_rule(const Rcpp::String& rule) {
  return rule == "typicality" ? Rule::kTypicality : Rule::kLikelihood;
}

Names as_names(const Rcpp::CharacterVector& names) {
  return Rcpp::as<Names>(names);
}

Moments as_moments(const Rcpp::List& moments) {
  const Rcpp::NumericVector mean = moments["mean"];
  const Rcpp::NumericMatrix covariance = moments["covariance"];
  require(covariance.nrow() == mean.size() && covariance.ncol() == mean.size(),
          "a belief");
  return {view(mean), view(covariance), moments["noise_variance"],
          moments["jitter"]};
}

Rcpp::NumericVector to_r(const Vector& values) {
  return {values.data(), values.data() + values.size()};
}

Rcpp::IntegerVector to_r(const Indices& indices) {
  return Rcpp::IntegerVector(indices.begin(), indices.end()) + 1;
}

Rcpp::NumericMatrix to_r(const Matrix& values) {
  return {static_cast<int>(values.rows()), static_cast<int>(values.cols()),
          values.data()};
}

Rcpp::List to_r(const Moments& moments) {
  return Rcpp::List::create(
      Rcpp::Named("mean") = to_r(moments.mean),
      Rcpp::Named("covariance") = to_r(moments.covariance),
      Rcpp::Named("noise_variance") = moments.noise_variance,
      Rcpp::Named("jitter") = moments.jitter);
}

Rcpp::List to_r(const Marginals& marginals) {
  return Rcpp::List::create(Rcpp::Named("mean") = to_r(marginals.mean),
                            Rcpp::Named("sd") = to_r(marginals.sd));
}

Rcpp::NumericVector inputs_to_r(const InputsView& x) {
  if (x.cols() == 1) return to_r(Vector(x));
  return static_cast<SEXP>(to_r(Matrix(x)));
}

Rcpp::List to_r(const Points& points) {
  return Rcpp::List::create(
      Rcpp::Named("x") = inputs_to_r(points.x),
      Rcpp::Named("y") = to_r(points.y),
      Rcpp::Named("known") = static_cast<int>(points.known));
}

}  // namespace funclearn::glue
