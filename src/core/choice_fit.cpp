#include "choice_fit.h"

#include <algorithm>
#include <map>

#include "gamma_search.h"

namespace funclearn {
namespace {

// Log-likelihoods this close count as tied.
constexpr double kTie = 1e-8;

Matrix deficits_of(const MatrixView& scores, const TrialStarts& starts) {
  Matrix deficits(scores.rows(), scores.cols());
  for (Index k = 0; k < scores.cols(); ++k) {
    for (std::size_t t = 0; t + 1 < starts.size(); ++t) {
      const Index count = starts[t + 1] - starts[t];
      const auto options = scores.col(k).segment(starts[t], count).array();
      deficits.col(k).segment(starts[t], count) = options.maxCoeff() - options;
    }
  }
  return deficits;
}

ChoiceFit first_of_best(const std::vector<GammaFit>& fits) {
  double best = -kInfinity;
  for (const GammaFit& fit : fits) best = std::max(best, fit.log_likelihood);
  const auto tied = [best](const GammaFit& fit) {
    return fit.log_likelihood >= best - kTie;
  };
  const auto first = std::find_if(fits.begin(), fits.end(), tied);
  if (first == fits.end()) throw Error("No setting has a finite likelihood.");
  return {first - fits.begin(), first->gamma, first->lapse,
          first->log_likelihood, std::none_of(first + 1, fits.end(), tied)};
}

// Solves the settings in order of their bounds, until no other could win.
std::vector<GammaFit> fit_promising(std::vector<GammaSearch>& searches,
                                    const Vector& totals) {
  Vector bounds(totals.size());
  for (Index k = 0; k < bounds.size(); ++k) {
    bounds[k] = searches[k].upper_bound(totals[k]);
  }
  std::vector<GammaFit> fits(searches.size(), {0, 0, -kInfinity});
  double best = -kInfinity;
  for (Index k = 0; bounds.maxCoeff(&k) > best - 2 * kTie;) {
    fits[k] = searches[k].maximise(totals[k]);
    best = std::max(best, fits[k].log_likelihood);
    bounds[k] = -kInfinity;
  }
  return fits;
}

}  // namespace

std::vector<ChoiceFit> fit_choices(const MatrixView& scores,
                                   const TrialStarts& starts,
                                   const std::vector<Choices>& people,
                                   bool lapse, const Interrupt& interrupt) {
  const Matrix deficits = deficits_of(scores, starts);
  const Matrix by_option = deficits.transpose();
  const std::vector<Index> trial_of = trial_of_each_option(starts);
  std::map<std::vector<Index>, std::vector<std::size_t>> by_trials_seen;
  for (std::size_t person = 0; person < people.size(); ++person) {
    std::vector<Index> trials = people[person];
    for (Index& entry : trials) entry = trial_of[entry];
    by_trials_seen[trials].push_back(person);
  }

  std::vector<ChoiceFit> results(people.size());
  for (const auto& [trials, members] : by_trials_seen) {
    std::vector<GammaSearch> searches;
    searches.reserve(scores.cols());
    for (Index k = 0; k < scores.cols(); ++k) {
      searches.emplace_back(deficits.col(k), starts, trials);
    }
    for (const std::size_t person : members) {
      interrupt();
      Vector totals = Vector::Zero(scores.cols());
      for (const Index option : people[person]) totals += by_option.col(option);
      std::vector<GammaFit> fits = fit_promising(searches, totals);
      for (Index k = 0; lapse && k < scores.cols(); ++k) {
        const GammaFit lapsing =
            fit_with_lapse(deficits.col(k), starts, trials, people[person]);
        if (lapsing.log_likelihood > fits[k].log_likelihood + kTie) {
          fits[k] = lapsing;
        }
      }
      results[person] = first_of_best(fits);
    }
  }
  return results;
}

}  // namespace funclearn
