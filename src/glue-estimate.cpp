#include <array>
#include <exception>

#include "core/gp_estimate.h"
#include "glue.h"

// After Rcpp's headers, which must come before R's.
#include <R_ext/Applic.h>

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

// What R's optimiser passes to its callbacks. It asks for the value and then
// the gradient at the same place. An exception cannot cross its C frames, so it
// is kept here while a flat objective ends the search.
struct Callbacks {
  const fl::Objective& objective;
  fl::Vector gradient;
  std::exception_ptr failure;
};

double value_callback(int size, double* position, void* data) {
  auto& callbacks = *static_cast<Callbacks*>(data);
  try {
    if (!callbacks.failure) {
      return callbacks.objective(Eigen::Map<fl::Vector>(position, size),
                                 callbacks.gradient);
    }
  } catch (...) {
    callbacks.failure = std::current_exception();
  }
  callbacks.gradient.setZero(size);
  return 0;
}

void gradient_callback(int size, double* /*position*/, double* gradient,
                       void* data) {
  Eigen::Map<fl::Vector>(gradient, size) =
      static_cast<Callbacks*>(data)->gradient;
}

void minimise(const fl::Objective& objective, fl::Vector start,
              fl::Vector lower, fl::Vector upper) {
  constexpr int kMemory = 20;
  constexpr int kBothBounds = 2;
  constexpr double kEpsilonsOfGain = 1e7;
  constexpr double kFlatGradient = 1e-6;
  constexpr int kMostIterations = 200;
  Callbacks callbacks{objective, {}, nullptr};
  std::vector<int> bounds(start.size(), kBothBounds);
  std::array<char, 100> message{};
  double minimum = 0;
  int status = 0;
  int values = 0;
  int gradients = 0;
  lbfgsb(static_cast<int>(start.size()), kMemory, start.data(), lower.data(),
         upper.data(), bounds.data(), &minimum, value_callback,
         gradient_callback, &status, &callbacks, kEpsilonsOfGain, kFlatGradient,
         &values, &gradients, kMostIterations, message.data(), 0, 1);
  if (callbacks.failure) std::rethrow_exception(callbacks.failure);
}

fl::SearchPlan as_plan(const Rcpp::List& plan, R_xlen_t size) {
  const Rcpp::NumericMatrix axes = plan["axes"];
  const Rcpp::NumericMatrix starts = plan["starts"];
  const Rcpp::IntegerVector groups = plan["groups"];
  glue::require(axes.nrow() == size && axes.ncol() == 5 &&
                    starts.nrow() == size && starts.ncol() == groups.size() &&
                    groups.size() > 0,
                "a search");
  fl::SearchPlan result{{},
                        glue::view(starts),
                        {groups.begin(), groups.end()},
                        Rcpp::as<int>(plan["climbs"])};
  for (int k = 0; k < size; ++k) {
    glue::require(axes(k, 0) <= axes(k, 1), "a parameter's bounds");
    result.axes.push_back(
        {axes(k, 0), axes(k, 1), axes(k, 2) != 0, axes(k, 3), axes(k, 4)});
  }
  return result;
}

fl::MarginalLikelihood as_likelihood(const fl::GpPrior& prior,
                                     bool estimate_mean,
                                     const fl::Curve& seen) {
  glue::require(seen.x.size() > 0, "a prompt");
  return {prior, estimate_mean, seen.x, seen.y};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_estimate(const Rcpp::List& prior, bool estimate_mean,
                            const Rcpp::NumericVector& x,
                            const Rcpp::NumericVector& y,
                            const Rcpp::List& plan) {
  const fl::GpPrior gp = glue::as_prior(prior);
  const fl::GpEstimate best = fl::estimate_gp(
      as_likelihood(gp, estimate_mean, glue::as_curve(x, y)),
      as_plan(plan, gp.parameters.size() + 1), minimise, glue::interrupt);
  return Rcpp::List::create(Rcpp::Named("values") = glue::to_r(best.values),
                            Rcpp::Named("mean") = best.mean,
                            Rcpp::Named("loglik") = best.log_likelihood);
}

// What the optimiser sees, so that tests can check it.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_gp_gradient(const Rcpp::List& prior, bool estimate_mean,
                            const Rcpp::NumericVector& x,
                            const Rcpp::NumericVector& y) {
  const fl::GpPrior gp = glue::as_prior(prior);
  fl::Vector values(gp.parameters.size() + 1);
  values << gp.parameters, gp.noise_sd;
  const auto at = as_likelihood(gp, estimate_mean, glue::as_curve(x, y))
                      .evaluate(values, true);
  return Rcpp::List::create(Rcpp::Named("loglik") = at.log_likelihood,
                            Rcpp::Named("gradient") = glue::to_r(at.gradient));
}
