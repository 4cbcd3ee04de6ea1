#include <array>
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

namespace {

double bessel_k(double z, double order) {
  std::array<double, 3> workspace{};
  return R::bessel_k_ex(z, order, 1, workspace.data());
}

// The kernel's R function is called by way of one that checks its result.
KernelPtr as_custom_kernel(const Rcpp::List& kernel, Index parameter_count) {
  const Rcpp::Function evaluate =
      Rcpp::Environment::namespace_env("funclearn")["custom_covariance"];
  return custom_kernel(
      [kernel, evaluate](const KernelInputs& inputs,
                         const VectorView& parameters) -> Matrix {
        const Rcpp::NumericMatrix result =
            evaluate(kernel, to_r(inputs.rows()), to_r(inputs.columns()),
                     to_r(Vector(parameters)));
        require(result.nrow() == inputs.rows().size() &&
                    result.ncol() == inputs.columns().size(),
                "a covariance matrix");
        return view(result);
      },
      parameter_count);
}

}  // namespace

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

Curve as_curve(const Rcpp::NumericVector& x, const Rcpp::NumericVector& y) {
  require(x.size() == y.size(), "a curve");
  return {view(x), view(y)};
}

Points as_points(const Rcpp::List& points) {
  const Rcpp::NumericVector x = points["x"];
  const Rcpp::NumericVector y = points["y"];
  const Curve curve = as_curve(x, y);
  const int known =
      points.containsElementNamed("known") ? Rcpp::as<int>(points["known"]) : 0;
  require(known >= 0 && known <= x.size(), "the known points");
  return {curve.x, curve.y, known};
}

std::vector<Trial> as_trials(const Rcpp::List& layout) {
  require(TYPEOF(layout["x"]) == REALSXP && TYPEOF(layout["y"]) == REALSXP,
          "the points");
  const Curve all = as_curve(layout["x"], layout["y"]);
  const std::vector<Index> points =
      as_starts(layout["points_per_curve"], all.x.size(), 0);
  const std::vector<Index> curves = as_starts(
      layout["curves_per_trial"], static_cast<Index>(points.size()) - 1);
  const auto curve = [&](Index i) -> Curve {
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

// NOLINTNEXTLINE(misc-no-recursion): a kernel is a tree.
KernelPtr as_kernel(const Rcpp::List& kernel) {
  const std::string type = kernel["type"];
  if (type == "rbf") return rbf_kernel();
  if (type == "periodic") return periodic_kernel();
  if (type == "spectral") return spectral_kernel();
  if (type == "rational_quadratic") return rational_quadratic_kernel();
  if (type == "constant") return constant_kernel();
  if (type == "white") return white_kernel();
  if (type == "linear") return linear_kernel();
  if (type == "matern") {
    const double nu = kernel["nu"];
    require(nu > 0, "nu");
    return matern_kernel(nu, bessel_k);
  }
  if (type == "custom") {
    return as_custom_kernel(kernel, Rf_xlength(kernel["parameters"]));
  }
  const Rcpp::List parts = kernel["parts"];
  require(parts.size() == 2, "a kernel");
  const KernelPtr first = as_kernel(parts[0]);
  const KernelPtr second = as_kernel(parts[1]);
  if (type == "sum") return sum_kernel(first, second);
  if (type == "product") return product_kernel(first, second);
  require(type == "changepoint", "a kernel");
  return changepoint_kernel(first, second);
}

GpPrior as_prior(const Rcpp::List& prior) {
  const Rcpp::NumericVector parameters = prior["parameters"];
  GpPrior result{as_kernel(prior["kernel"]), view(parameters),
                 prior["noise_sd"], prior["mean"], prior["jitter"]};
  require(result.kernel->parameter_count() == parameters.size(),
          "a kernel's parameters");
  return result;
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

}  // namespace funclearn::glue
