#include "core/choice_fit.h"
#include "glue.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

// [[Rcpp::export(rng = false)]]
Rcpp::List core_fit_choices(const Rcpp::NumericMatrix& scores,
                            const Rcpp::IntegerVector& options_per_trial,
                            const Rcpp::IntegerVector& chosen,
                            const Rcpp::IntegerVector& choices_per_person,
                            bool lapse) {
  const auto values = glue::view(scores);
  glue::require(values.size() > 0 && values.allFinite(), "the scores");
  const std::vector<fl::Index> options =
      glue::as_indices(chosen, scores.nrow());
  const std::vector<fl::Index> starts =
      glue::as_starts(choices_per_person, chosen.size());
  std::vector<fl::Choices> people;
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    people.emplace_back(options.begin() + starts[i],
                        options.begin() + starts[i + 1]);
  }
  const std::vector<fl::ChoiceFit> fits =
      fl::fit_choices(values, glue::as_starts(options_per_trial, scores.nrow()),
                      people, lapse, glue::interrupt);

  const R_xlen_t n = choices_per_person.size();
  Rcpp::IntegerVector setting(n);
  Rcpp::NumericVector gamma(n);
  Rcpp::NumericVector lapse_rate(n);
  Rcpp::NumericVector loglik(n);
  Rcpp::LogicalVector identified(n);
  for (R_xlen_t i = 0; i < n; ++i) {
    setting[i] = static_cast<int>(fits[i].setting) + 1;
    gamma[i] = fits[i].gamma;
    lapse_rate[i] = fits[i].lapse;
    loglik[i] = fits[i].log_likelihood;
    identified[i] = static_cast<int>(fits[i].identified);
  }
  return Rcpp::List::create(
      Rcpp::Named("setting") = setting, Rcpp::Named("gamma") = gamma,
      Rcpp::Named("lapse") = lapse_rate, Rcpp::Named("loglik") = loglik,
      Rcpp::Named("identified") = identified);
}

// The last three arguments hold one value, or one for each choice.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_choice_loglik(
    const Rcpp::NumericMatrix& scores,
    const Rcpp::IntegerVector& options_per_trial,
    const Rcpp::IntegerVector& chosen, const Rcpp::IntegerVector& setting,
    const Rcpp::NumericVector& gamma, const Rcpp::NumericVector& lapse) {
  const auto values = glue::view(scores);
  const fl::TrialStarts starts =
      glue::as_starts(options_per_trial, scores.nrow());
  const std::vector<fl::Index> options =
      glue::as_indices(chosen, scores.nrow());
  const std::vector<fl::Index> columns =
      glue::as_indices(setting, scores.ncol());
  const R_xlen_t n = chosen.size();
  for (const R_xlen_t size : {setting.size(), gamma.size(), lapse.size()}) {
    glue::require(size == 1 || size == n, "the parameters");
  }
  const auto at = [](const auto& recycled, R_xlen_t i) {
    return recycled[recycled.size() == 1 ? 0 : i];
  };
  const auto gammas = glue::view(gamma);
  const auto lapses = glue::view(lapse);
  const std::vector<fl::Index> trial_of = fl::trial_of_each_option(starts);
  Rcpp::NumericVector result(n);
  for (R_xlen_t i = 0; i < n; ++i) {
    const fl::Index first = starts[trial_of[options[i]]];
    const fl::Index end = starts[trial_of[options[i]] + 1];
    result[i] = fl::choice_log_probability(
        values.col(at(columns, i)).segment(first, end - first),
        options[i] - first, at(gammas, i), at(lapses, i));
  }
  return result;
}
