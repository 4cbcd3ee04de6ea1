// Hierarchical fits and links, for R/pool-*.R and R/parameters.R.

#include <algorithm>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "glue-problem.h"
#include "populations/evidence.h"
#include "populations/link.h"
#include "populations/sampler.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

using SittingsPtr = std::shared_ptr<fl::Sittings>;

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
  if (name == "asinh") return fl::Link::kAsinh;
  return name == "logit" ? fl::Link::kLogit : fl::Link::kIdentity;
}

// Applies fl::to_link() or fl::from_link() to each of the `values`.
template <typename Convert>
Rcpp::NumericVector through_link(const Convert& convert,
                                 const Rcpp::NumericVector& values,
                                 const std::string& name,
                                 const Rcpp::NumericVector& limits) {
  glue::require(limits.size() == 2, "a parameter's limits");
  const fl::Link link = as_link(name);
  Rcpp::NumericVector result(values.size());
  for (R_xlen_t i = 0; i < values.size(); ++i) {
    result[i] = convert(link, values[i], limits[0], limits[1]);
  }
  return result;
}

// One of `count` latents, from new_latent() in R.
fl::Latent as_latent(const Rcpp::List& latent, fl::Index count,
                     const glue::Problem& problem) {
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
      latent["adds_up"],
      Rcpp::as<int>(latent["multiplier"]) - 1};
  const fl::Axis& axis = problem.space.axes[result.axis];
  glue::require(
      result.design.rows() == fl::size_of(problem.people) &&
          result.multiplier < count &&
          result.design.cols() == result.prior_means.size() &&
          result.design.cols() == result.prior_sds.size() &&
          (axis.continuous || result.cuts.size() + 1 == axis.values.size()),
      "a population");
  return result;
}

fl::Guessing as_guessing(const Rcpp::List& hierarchy, fl::Index participants) {
  const Rcpp::NumericVector log_likelihoods = hierarchy["guess_logliks"];
  const Rcpp::NumericVector shapes = hierarchy["guess_prior"];
  const Rcpp::NumericMatrix design = hierarchy["guess_design"];
  glue::require(log_likelihoods.size() == participants &&
                    design.nrow() == participants && shapes.size() == 2,
                "the guessers");
  return {glue::view(log_likelihoods), shapes[0], shapes[1], glue::view(design),
          hierarchy["guess_effect_sd"]};
}

// Calls `visit` on each number of a draw, in the order of draw_columns() in R.
template <typename Visit>
void for_each_number(fl::Draw& draw, const Visit& visit) {
  const auto visit_all = [&](auto&& numbers) {
    for (fl::Index i = 0; i < numbers.size(); ++i) visit(numbers[i]);
  };
  for (fl::Spread& spread : draw.distribution.spreads) {
    visit_all(spread.coefficients);
    visit(spread.between);
    visit(spread.within);
  }
  visit(draw.guess_share);
  visit_all(draw.guesses);
  const fl::Index size = draw.latent.rows();
  for (fl::Index k = 0; k < size; ++k) visit_all(draw.latent.row(k));
  for (fl::Index k = 0; k < size; ++k) {
    visit_all(draw.distribution.correlations.col(k).tail(size - k - 1));
  }
  visit_all(draw.guess_effects);
}

// A draw from its `numbers`, which are one row of the draws in R.
fl::Draw as_draw(const fl::Sittings& sittings, const fl::Vector& numbers) {
  const fl::Population& population = sittings.population();
  const fl::Index size = population.size();
  fl::Draw draw{{{}, fl::Matrix::Identity(size, size)},
                0,
                fl::Vector(population.guessing.design.cols()),
                fl::Vector(population.participants.size()),
                fl::Matrix(size, sittings.size())};
  for (const fl::Latent& latent : population.latents) {
    draw.distribution.spreads.push_back(
        {fl::Vector(latent.design.cols()), 0, 0});
  }
  fl::Index used = 0;
  for_each_number(draw, [&](double& number) {
    glue::require(used < numbers.size(), "a draw");
    number = numbers[used++];
  });
  glue::require(used == numbers.size(), "a draw");
  fl::Matrix& correlations = draw.distribution.correlations;
  correlations = fl::Matrix(correlations.selfadjointView<Eigen::Lower>());
  return draw;
}

// A row for each of the `draws`, each of which has `width` numbers.
Rcpp::NumericMatrix as_rows(std::vector<fl::Draw> draws, R_xlen_t width) {
  Rcpp::NumericMatrix result(static_cast<int>(draws.size()),
                             static_cast<int>(width));
  for (int row = 0; row < result.nrow(); ++row) {
    int column = 0;
    for_each_number(draws[row],
                    [&](double number) { result(row, column++) = number; });
  }
  return result;
}

std::vector<fl::Draw> as_draws(const fl::Sittings& sittings,
                               const Rcpp::NumericMatrix& rows) {
  glue::require(rows.nrow() > 1, "the draws");
  std::vector<fl::Draw> draws;
  draws.reserve(rows.nrow());
  for (int row = 0; row < rows.nrow(); ++row) {
    draws.push_back(as_draw(sittings, glue::view(rows).row(row)));
  }
  return draws;
}

// Workers get the atlases by way of R, where each is a matrix with a column for
// each page.
Rcpp::NumericMatrix packed(const fl::Atlas& atlas) {
  const auto column_of = [](const fl::Page& page) {
    const auto flat = [](const fl::Matrix& numbers) -> fl::Vector {
      return Eigen::Map<const fl::Vector>(numbers.data(), numbers.size());
    };
    const std::vector<fl::Vector> parts{
        Eigen::Vector2d(page.log_evidence, page.chart.is_straight() ? 1 : 0),
        page.summit,
        flat(page.site.precision),
        page.site.shift,
        page.hill.mean(),
        flat(page.hill.precision())};
    std::vector<double> numbers;
    for (const fl::Vector& part : parts) {
      numbers.insert(numbers.end(), part.data(), part.data() + part.size());
    }
    return numbers;
  };
  Rcpp::NumericMatrix result(
      static_cast<int>(column_of(atlas.pages()[0]).size()),
      static_cast<int>(atlas.pages().size()));
  auto* next = result.begin();
  for (const fl::Page& page : atlas.pages()) {
    const std::vector<double> column = column_of(page);
    next = std::copy(column.begin(), column.end(), next);
  }
  return result;
}

// The way back from packed().
fl::Atlas as_atlas(fl::Sittings& sittings, fl::Index sitting,
                   const Rcpp::NumericMatrix& columns) {
  const fl::Index size = sittings.population().size();
  const fl::Index guided = fl::size_of(sittings.guided());
  glue::require(
      columns.ncol() > 0 &&
          columns.nrow() == 2 + size * (size + 2) + guided * (guided + 1),
      "an atlas");
  const double* next = columns.begin();
  const auto take = [&next](fl::Index rows, fl::Index width) {
    return fl::Matrix(Eigen::Map<const fl::Matrix>(
        std::exchange(next, next + rows * width), rows, width));
  };
  std::vector<fl::Page> pages;
  for (int column = 0; column < columns.ncol(); ++column) {
    const fl::Vector marks = take(2, 1);
    const fl::Vector summit = take(size, 1);
    const fl::Site site{take(size, size), take(size, 1)};
    const fl::Normal hill{take(guided, 1), take(guided, guided)};
    const fl::Chart chart =
        marks[1] == 1 ? fl::Chart(sittings.population(), summit) : fl::Chart();
    pages.push_back({summit, chart, site, hill, marks[0]});
  }
  return {sittings, sitting, std::move(pages)};
}

Rcpp::List packed(const fl::Experience& experience, R_xlen_t width) {
  Rcpp::List atlases(experience.atlases.size());
  for (int sitting = 0; sitting < atlases.size(); ++sitting) {
    atlases[sitting] = packed(experience.atlases[sitting]);
  }
  fl::Matrix strides(2, experience.strides.size());
  for (fl::Index i = 0; i < strides.cols(); ++i) {
    strides.col(i) << experience.strides[i].size, experience.strides[i].tries;
  }
  return Rcpp::List::create(
      Rcpp::Named("draws") = as_rows(experience.draws, width),
      Rcpp::Named("atlases") = atlases,
      Rcpp::Named("repeats") = Rcpp::IntegerVector(experience.repeats.begin(),
                                                   experience.repeats.end()),
      Rcpp::Named("strides") = glue::to_r(strides),
      Rcpp::Named("efforts") = glue::to_r(experience.efforts));
}

fl::Experience as_experience(fl::Sittings& sittings, const Rcpp::List& packed) {
  const Rcpp::List atlases = packed["atlases"];
  const Rcpp::IntegerVector repeats = packed["repeats"];
  const Rcpp::NumericMatrix strides = packed["strides"];
  const Rcpp::NumericMatrix efforts = packed["efforts"];
  glue::require(efforts.nrow() == sittings.population().size() &&
                    efforts.ncol() == fl::kWayCount,
                "a pilot");
  glue::require(
      atlases.size() == sittings.size() && strides.nrow() == 2 &&
          repeats.size() == fl::size_of(sittings.population().participants),
      "a pilot");
  fl::Experience result{{},
                        as_draws(sittings, packed["draws"]),
                        fl::Indices(repeats.begin(), repeats.end()),
                        {},
                        glue::view(efforts)};
  for (int sitting = 0; sitting < atlases.size(); ++sitting) {
    result.atlases.push_back(as_atlas(sittings, sitting, atlases[sitting]));
  }
  for (int i = 0; i < strides.ncol(); ++i) {
    result.strides.push_back({strides(0, i), strides(1, i)});
  }
  return result;
}

// A column for each of some participants, from `integrate(participant,
// random)`.
template <typename Integrate>
Rcpp::NumericMatrix by_participant(fl::Sittings& sittings,
                                   const Rcpp::IntegerVector& participants,
                                   const Rcpp::IntegerVector& seeds,
                                   const Rcpp::Function& done, int rows,
                                   const Integrate& integrate) {
  const std::vector<fl::Indices>& everyone = sittings.population().participants;
  const fl::Indices wanted =
      glue::as_indices(participants, fl::size_of(everyone));
  glue::require(seeds.size() == participants.size(), "the seeds");
  fl::Matrix result(rows, wanted.size());
  for (fl::Index i = 0; i < result.cols(); ++i) {
    result.col(i) = integrate(wanted[i], own_random(seeds[i]));
    for (const fl::Index sitting : everyone[wanted[i]]) {
      sittings.forget(sitting);
    }
    done();
  }
  return glue::to_r(result);
}

}  // namespace

// These two take a parameter's `values` to the scale of its `link`, and back.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_to_link(const Rcpp::NumericVector& values,
                                 const std::string& link,
                                 const Rcpp::NumericVector& limits) {
  return through_link(fl::to_link, values, link, limits);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_from_link(const Rcpp::NumericVector& values,
                                   const std::string& link,
                                   const Rcpp::NumericVector& limits) {
  return through_link(fl::from_link, values, link, limits);
}

// The handle that the functions below take. `description` comes from
// with_problem() in R, and `hierarchy` from new_hierarchy().
// [[Rcpp::export(rng = false)]]
SEXP core_sittings(const Rcpp::List& description, const Rcpp::List& hierarchy) {
  const glue::Problem problem(description);
  const fl::Index sittings = fl::size_of(problem.people);
  const Rcpp::NumericMatrix held = hierarchy["held"];
  const Rcpp::NumericMatrix peaks = hierarchy["peaks"];
  const Rcpp::List participants = hierarchy["participants"];
  fl::Population population{{},
                            glue::as_groups(participants, sittings),
                            as_guessing(hierarchy, participants.size()),
                            hierarchy["correlation_shape"],
                            hierarchy["power"]};
  const Rcpp::List latents = hierarchy["latents"];
  for (SEXP latent : latents) {
    population.latents.push_back(as_latent(latent, latents.size(), problem));
  }
  glue::require(held.nrow() == sittings &&
                    held.ncol() == problem.space.size() &&
                    peaks.nrow() == sittings &&
                    peaks.ncol() == population.size() && peaks.ncol() > 0,
                "a population");
  return glue::hold(std::make_shared<fl::Sittings>(
      problem.likelihood, problem.space, problem.people, std::move(population),
      glue::view(peaks).transpose(), glue::view(held).transpose()));
}

// The pilot chain's experience, whose `draws` are rows.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_run_pilot(SEXP handle, const Rcpp::NumericVector& start,
                          int seed) {
  fl::Sittings& sittings = *glue::held<SittingsPtr>(handle);
  return packed(fl::run_pilot(sittings, as_draw(sittings, glue::view(start)),
                              own_random(seed)),
                start.size());
}

// The `experience`, with new atlases for the `chosen` sittings.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_remap(SEXP handle, const Rcpp::List& experience,
                      const Rcpp::IntegerVector& chosen, int seed) {
  fl::Sittings& sittings = *glue::held<SittingsPtr>(handle);
  fl::Experience known = as_experience(sittings, experience);
  fl::remap(sittings, glue::as_indices(chosen, sittings.size()),
            own_random(seed), known);
  return packed(known, Rcpp::NumericMatrix(experience["draws"]).ncol());
}

// One chain's `draws`, with a row for each, and its `travels`. The `experience`
// is like a pilot's.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_sample_population(SEXP handle, const Rcpp::NumericVector& start,
                                  const Rcpp::List& experience,
                                  const Rcpp::List& schedule, int seed,
                                  const Rcpp::Function& done) {
  fl::Sittings& sittings = *glue::held<SittingsPtr>(handle);
  const fl::Experience known = as_experience(sittings, experience);
  const fl::Schedule lengths{
      schedule["is_first"], Rcpp::as<int>(schedule["warm_up"]),
      Rcpp::as<int>(schedule["draws"]), Rcpp::as<int>(schedule["thinning"])};
  fl::ChainResult chain = fl::sample_population(
      sittings, as_draw(sittings, glue::view(start)), known, lengths,
      own_random(seed), [&done] { done(); });
  const fl::Travels& travels = chain.travels;
  return Rcpp::List::create(
      Rcpp::Named("draws") = as_rows(std::move(chain.draws), start.size()),
      Rcpp::Named("travels") = Rcpp::List::create(
          glue::to_r(travels.coefficients), glue::to_r(travels.between),
          glue::to_r(travels.within)));
}

// A matrix of draws by the given participants. `done` is called after each.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_integrated_logliks(
    SEXP handle, const Rcpp::NumericMatrix& draws,
    const Rcpp::IntegerVector& participants, const Rcpp::IntegerVector& seeds,
    const Rcpp::Function& done) {
  fl::Sittings& sittings = *glue::held<SittingsPtr>(handle);
  const std::vector<fl::Draw> unpacked = as_draws(sittings, draws);
  return by_participant(sittings, participants, seeds, done, draws.nrow(),
                        [&](fl::Index participant, const fl::Random& random) {
                          return fl::integrated_log_likelihoods(
                              sittings, participant, unpacked, random);
                        });
}

// The same in one row, with the population of one draw as everyone's `prior`.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_log_evidence(SEXP handle,
                                      const Rcpp::NumericVector& prior,
                                      const Rcpp::IntegerVector& participants,
                                      const Rcpp::IntegerVector& seeds,
                                      const Rcpp::Function& done) {
  fl::Sittings& sittings = *glue::held<SittingsPtr>(handle);
  const fl::Distribution distribution =
      as_draw(sittings, glue::view(prior)).distribution;
  return by_participant(
      sittings, participants, seeds, done, 1,
      [&](fl::Index participant, const fl::Random& random) {
        return fl::Vector::Constant(
            1, fl::log_evidence(sittings, participant, distribution, random));
      });
}
