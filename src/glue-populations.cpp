#include <memory>
#include <random>
#include <string>

#include "glue-problem.h"
#include "populations/evidence.h"
#include "populations/sampler.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

using CellsPtr = std::shared_ptr<fl::Cells>;

// Chains call back into R, where a researcher's learner may use R's stream, so
// they have their own. Inversion gives the same numbers with every C++ library.
fl::Random own_random(int seed) {
  const auto engine = std::make_shared<std::mt19937_64>(seed);
  const auto uniform = [engine] {
    return (static_cast<double>((*engine)() >> 12U) + 0.5) * 0x1p-52;
  };
  return {uniform, [uniform] { return R::qnorm(uniform(), 0, 1, 1, 0); },
          [uniform](double df) { return R::qchisq(uniform(), df, 1, 0); }};
}

fl::Link as_link(const std::string& name) {
  if (name == "log") return fl::Link::kLog;
  return name == "logit" ? fl::Link::kLogit : fl::Link::kIdentity;
}

fl::Latent as_latent(const Rcpp::List& latent, const glue::Problem& problem) {
  const auto numbers = [&](const char* name) -> fl::Vector {
    return glue::view(Rcpp::NumericVector(latent[name]));
  };
  fl::Latent result{
      glue::as_indices(latent["axis"], problem.space.size()).at(0),
      as_link(latent["link"]),
      numbers("cuts"),
      glue::view(Rcpp::NumericMatrix(latent["design"])),
      numbers("prior_means"),
      numbers("prior_sds"),
      latent["sd_scale"],
      latent["spread"],
      latent["nuisance"]};
  const fl::Axis& axis = problem.space.axes[result.axis];
  glue::require(
      result.design.rows() == fl::size_of(problem.people) &&
          result.design.cols() == result.prior_means.size() &&
          result.design.cols() == result.prior_sds.size() &&
          (axis.continuous || result.cuts.size() + 1 == axis.values.size()),
      "a population");
  return result;
}

// Calls `visit` on each number of a draw, in the order of draw_columns() in R.
template <typename Visit>
void for_each_number(fl::Draw& draw, const Visit& visit) {
  const auto visit_all = [&](auto& numbers) {
    std::for_each(numbers.data(), numbers.data() + numbers.size(), visit);
  };
  for (fl::Distribution& distribution : draw.distributions) {
    visit_all(distribution.coefficients);
    visit(distribution.between);
    visit(distribution.within);
  }
  visit(draw.guess_share);
  visit_all(draw.guesses);
  visit_all(draw.latent);
}

fl::Draw as_draw(const fl::Cells& cells, const fl::Vector& numbers) {
  const fl::Population& population = cells.population();
  fl::Draw draw{{},
                0,
                fl::Vector(population.participants.size()),
                fl::Matrix(cells.size(), population.latents.size())};
  for (const fl::Latent& latent : population.latents) {
    draw.distributions.push_back({fl::Vector(latent.design.cols()), 0, 0});
  }
  fl::Index used = 0;
  for_each_number(draw, [&](double& number) {
    glue::require(used < numbers.size(), "a draw");
    number = numbers[used++];
  });
  glue::require(used == numbers.size(), "a draw");
  return draw;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP core_cells(const Rcpp::List& description, const Rcpp::List& hierarchy) {
  const glue::Problem problem(description);
  const Rcpp::NumericVector guesses = hierarchy["guess_logliks"];
  const Rcpp::NumericVector shapes = hierarchy["guess_prior"];
  const Rcpp::NumericVector held = hierarchy["held"];
  const Rcpp::NumericMatrix peaks = hierarchy["peaks"];
  fl::Population population{
      {},
      glue::as_groups(hierarchy["participants"], fl::size_of(problem.people)),
      glue::view(guesses),
      shapes.at(0),
      shapes.at(1)};
  for (SEXP latent : Rcpp::List(hierarchy["latents"])) {
    population.latents.push_back(as_latent(latent, problem));
  }
  glue::require(guesses.size() == fl::size_of(population.participants) &&
                    held.size() == problem.space.size() &&
                    peaks.nrow() == fl::size_of(problem.people) &&
                    peaks.ncol() == fl::size_of(population.latents) &&
                    peaks.ncol() > 0,
                "a population");
  return glue::hold(std::make_shared<fl::Cells>(
      problem.likelihood, problem.space, problem.people, std::move(population),
      glue::view(peaks), glue::view(held)));
}

// A matrix with a row for each draw.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_sample_population(SEXP handle,
                                           const Rcpp::NumericVector& start,
                                           const Rcpp::List& schedule, int seed,
                                           const Rcpp::Function& done) {
  fl::Cells& cells = *glue::held<CellsPtr>(handle);
  std::vector<fl::Draw> draws = fl::sample_population(
      cells, as_draw(cells, glue::view(start)),
      {Rcpp::as<int>(schedule["warm_up"]), Rcpp::as<int>(schedule["draws"]),
       Rcpp::as<int>(schedule["thinning"])},
      own_random(seed), [&done] { done(); });
  Rcpp::NumericMatrix result(static_cast<int>(draws.size()),
                             static_cast<int>(start.size()));
  for (int row = 0; row < result.nrow(); ++row) {
    int column = 0;
    for_each_number(draws[row],
                    [&](double number) { result(row, column++) = number; });
  }
  return result;
}

// A matrix of draws by the given participants. `done` is called after each.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_integrated_logliks(
    SEXP handle, const Rcpp::NumericMatrix& draws,
    const Rcpp::IntegerVector& participants, const Rcpp::IntegerVector& seeds,
    const Rcpp::Function& done) {
  fl::Cells& cells = *glue::held<CellsPtr>(handle);
  glue::require(draws.nrow() > 1 && seeds.size() == participants.size(),
                "the draws");
  std::vector<fl::Draw> unpacked;
  unpacked.reserve(draws.nrow());
  for (int row = 0; row < draws.nrow(); ++row) {
    unpacked.push_back(as_draw(cells, glue::view(draws).row(row)));
  }
  const fl::Indices wanted = glue::as_indices(
      participants, fl::size_of(cells.population().participants));
  fl::Matrix result(draws.nrow(), wanted.size());
  for (fl::Index i = 0; i < result.cols(); ++i) {
    result.col(i) = fl::integrated_log_likelihoods(cells, wanted[i], unpacked,
                                                   own_random(seeds[i]));
    done();
  }
  return glue::to_r(result);
}
