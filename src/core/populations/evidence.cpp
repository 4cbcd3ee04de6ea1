#include "populations/evidence.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "populations/people.h"
#include "responses/softmax.h"

// Importance sampling from two sources, weighted as one mixture (Veach and
// Guibas, 1995). Points around the participant's posterior serve every
// distribution. But a distribution may be narrower than that, or lie elsewhere,
// so each adds points of its own, from itself times the widened sites.

namespace funclearn {
namespace {

constexpr double kWidenedPower = 0.6;

// A Student t around some points, whose tails are heavier than theirs.
class Envelope {
 public:
  // `floor` is a covariance, of which a little is added to theirs.
  Envelope(const Matrix& points, const Matrix& floor)
      : centre_(points.rowwise().mean()),
        factor_((gram((points.colwise() - centre_).transpose()) + 4 * floor) /
                    static_cast<double>(points.cols()),
                0) {
    const auto size = static_cast<double>(centre_.size());
    log_peak_ = std::lgamma((kDf + size) / 2) - std::lgamma(kDf / 2) -
                size / 2 * std::log(kDf * kPi) - factor_.log_sd_sum();
  }

  Vector draw(const Random& random) const {
    // Four degrees of freedom are two exponential variables.
    const double chi_squared =
        -2 * std::log(random.uniform() * random.uniform());
    return centre_ +
           factor_.lower().lazyProduct(random.normals(centre_.size())) *
               std::sqrt(kDf / chi_squared);
  }

  Array log_densities(const Matrix& points) const {
    const auto size = static_cast<double>(centre_.size());
    const Array distances = factor_.whiten_columns(points.colwise() - centre_)
                                .colwise()
                                .squaredNorm();
    return log_peak_ - (kDf + size) / 2 * (distances / kDf).log1p();
  }

 private:
  static constexpr double kDf = 4;
  Vector centre_;
  Cholesky factor_;
  double log_peak_;
};

// A short chain of one participant under a fixed prior. It leaves their sites
// fitted, and returns the points that it visited after that.
Matrix explore(People& people, Index participant,
               const Distribution& distribution, Index visits) {
  const Indices& cells = people.cells().population().participants[participant];
  const PersonPrior prior(people.cells().population(), distribution);
  people.place(participant);
  for (const int moves : {10, 20, 30}) {
    for (int i = 0; i < moves; ++i) people.move(participant, prior, true);
    people.revise_atlases(participant, distribution);
  }
  Matrix visited(size_of(cells) * people.latent().rows(), visits);
  for (Index i = 0; i < visits; ++i) {
    people.move(participant, prior, true);
    visited.col(i) = stacked(people.latent(), cells);
  }
  return visited;
}

// A participant's latent values are stacked, cell after cell.
class Integrator {
 public:
  // `posterior` has points from it, and the `people` have the participant's
  // sites.
  Integrator(const People& people, const Indices& cells,
             const Matrix& posterior, const PersonPrior& typical, Index shared,
             Index own, const Random& random)
      : people_(people),
        cells_(cells),
        random_(random),
        envelope_(posterior, covariance_of(typical)),
        shared_(shared),
        points_(posterior.rows(), shared + own),
        log_likelihoods_(shared + own),
        log_envelopes_(shared + own) {
    fill(0, shared, [&] { return envelope_.draw(random); });
  }

  double log_likelihood(const PersonPrior& prior) {
    const Normal guide = prior.widened_guide(
        cells_, people_.joint_site(cells_, false), kWidenedPower);
    const Index own = points_.cols() - shared_;
    fill(shared_, own, [&] { return guide.draw(random_); });
    const Array from_envelope =
        std::log(static_cast<double>(shared_)) + log_envelopes_;
    const Array from_guide =
        std::log(static_cast<double>(own)) + guide.log_densities(points_);
    const Array larger = from_envelope.max(from_guide);
    const Array terms =
        log_likelihoods_ + prior.normal(cells_).log_densities(points_) - larger;
    const double top = terms.maxCoeff();
    if (top == -kInfinity) return top;
    const Array mixtures =
        1 + (-(from_envelope - from_guide).abs()).max(-50).exp();
    return top + std::log(((terms - top).max(-300).exp() / mixtures).sum());
  }

 private:
  Matrix covariance_of(const PersonPrior& prior) const {
    return Cholesky(prior.precision(size_of(cells_)) +
                        people_.joint_site(cells_, false).precision,
                    0)
        .inverse();
  }

  template <typename Source>
  void fill(Index first, Index count, const Source& draw) {
    const Index size = people_.latent().rows();
    for (Index i = first; i < first + count; ++i) {
      if (i % 16 == 0) interrupt();
      points_.col(i) = draw();
      log_likelihoods_[i] = 0;
      for (Index c = 0; c < size_of(cells_); ++c) {
        log_likelihoods_[i] += people_.cells().log_likelihood(
            cells_[c], points_.col(i).segment(c * size, size));
      }
    }
    log_envelopes_.segment(first, count) =
        envelope_.log_densities(points_.middleCols(first, count));
  }

  const People& people_;
  const Indices& cells_;
  const Random& random_;
  Envelope envelope_;
  Index shared_;
  Matrix points_;  // the shared ones, and then a distribution's own
  Array log_likelihoods_;
  Array log_envelopes_;
};

}  // namespace

double log_evidence(Cells& cells, Index participant,
                    const Distribution& distribution, const Random& random) {
  const Indices& own = cells.population().participants[participant];
  const PersonPrior prior(cells.population(), distribution);
  People people(cells, cells.peaks(), {}, random);
  const Index dimensions = size_of(own) * cells.population().size();
  const Matrix posterior =
      explore(people, participant, distribution, 20 * dimensions);
  const Index count = 250 + 25 * dimensions;
  return Integrator(people, own, posterior, prior, count, count, random)
      .log_likelihood(prior);
}

Vector integrated_log_likelihoods(Cells& cells, Index participant,
                                  const std::vector<Draw>& draws,
                                  const Random& random) {
  const Population& population = cells.population();
  const Indices& own = population.participants[participant];
  const Distribution mean = mean_distribution(draws);
  const PersonPrior typical(population, mean);
  People people(cells, cells.peaks(), {}, random);
  Matrix posterior = explore(people, participant, mean, size_of(draws) / 4 + 1);
  // A guesser's draws are the population's, and say nothing of their
  // likelihood.
  Index count = posterior.cols();
  posterior.conservativeResize(Eigen::NoChange, count + size_of(draws));
  for (const Draw& draw : draws) {
    if (draw.guesses[participant] == 0) {
      posterior.col(count++) = stacked(draw.latent, own);
    }
  }
  Integrator integrator(people, own, posterior.leftCols(count), typical, 1000,
                        cells.has_quick_totals() ? 40 : 12, random);
  Vector result(draws.size());
  for (Index s = 0; s < result.size(); ++s) {
    result[s] = integrator.log_likelihood(
        PersonPrior(population, draws[s].distribution));
    if (!population.guessing.exists()) continue;
    const double log_odds =
        guess_log_odds(population.guessing, draws[s])[participant];
    result[s] = with_lapse(result[s], 1 / (1 + std::exp(-log_odds)),
                           population.guessing.log_likelihoods[participant]);
  }
  return result;
}

}  // namespace funclearn
