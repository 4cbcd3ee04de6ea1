#ifndef FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_
#define FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_

#include <vector>

#include "populations/guide.h"

namespace funclearn {

// A random whole number whose mean is the `rate`.
inline Index times_at(double rate, const Random& random) {
  return static_cast<Index>(rate + random.uniform());
}

// An `ensemble` is several alternatives for one participant's values, each in a
// lane, with a weight for each.
struct Ensemble {
  Batch values;
  Batch log_likelihoods;  // a column for each sitting
  PerLane log_weights;    // the posterior over the density of proposing them
};

// Everyone's latent values in a chain, and the moves that change one
// participant's while the population stands still. In each method, `sittings`
// has the numbers of the participant's sittings, `values` has their stacked
// latent values, and `prior` is what the population now says of them.
class People {
 public:
  // `latent` has a column of starting values for each sitting. The sittings,
  // their atlases and the random stream must outlive the people.
  People(Sittings& sittings, Matrix latent, const std::vector<Atlas>& atlases,
         const Random& random);

  Sittings& sittings() const { return sittings_; }
  const Matrix& latent() const { return latent_; }
  const std::vector<Atlas>& atlases() const { return atlases_; }
  double log_likelihood(Index sitting) const {
    return log_likelihoods_[sitting];
  }

  // The log-likelihood of each of the sittings at new `values`. Those whose
  // values have not changed are not worked out again.
  Vector log_likelihoods_at(const Indices& sittings, const Vector& values);
  // These two store new values, and their log-likelihoods, for one sitting or
  // for all of a participant's.
  void set(Index sitting, const VectorView& latent, double log_likelihood);
  void set_all(const Indices& sittings, const Vector& values,
               const Vector& log_likelihoods);

  // Puts a participant near their posterior, wherever they were.
  void place(const Indices& sittings, const PersonPrior& prior);
  // Moves each of their sittings as a block, and then all of them at once.
  // Returns the share of the sittings that jumped to a proposed ensemble.
  double move(const Indices& sittings, const PersonPrior& prior);

 private:
  // Fills in the rest of an ensemble, from its `values` and the `log_densities`
  // of proposing them. Only the sittings at some `places` differ from the
  // present values, and they do not in the lanes before `first_new`.
  Ensemble weigh(const Indices& sittings, const PersonPrior& prior,
                 const Indices& places, Batch values,
                 const PerLane& log_densities, Index first_new);
  // Gives the participant the values in one `lane` of an ensemble.
  void settle(const Indices& sittings, const Ensemble& ensemble, Index lane);
  // Moves the sitting at one `place`, or all if that is Likeness::kAllSittings.
  // Returns whether it jumped to the proposed ensemble.
  bool move_block(const Indices& sittings, const PersonPrior& prior,
                  Index place);

  Sittings& sittings_;
  const std::vector<Atlas>& atlases_;
  const Random& random_;
  Matrix latent_;
  Vector log_likelihoods_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_PEOPLE_H_
