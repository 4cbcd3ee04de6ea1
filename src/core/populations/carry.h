#ifndef FUNCLEARN_CORE_POPULATIONS_CARRY_H_
#define FUNCLEARN_CORE_POPULATIONS_CARRY_H_

#include <vector>

#include "populations/people.h"

// Updates of the population that carry the people along.
// They mix well where each person's data are weak or an SD is near 0, which is
// where those of distribution.h do not (Yu and Meng, 2011).
//
// Each person keeps their standing in the normal distribution that their sites
// and the population imply. So one whose data pin them down hardly moves, and
// one whose data say little moves with the population.

namespace funclearn {

class Carrier {
 public:
  // The people and the stream must outlive it.
  Carrier(People& people, const Random& random);

  // Steps are differences between two of these draws (ter Braak and Vrugt,
  // 2008), so they take the posterior's size and shape. The weaker the data are
  // about a latent there, the more moves it gets.
  void learn_from(const std::vector<Draw>& draws);
  void carry(const Indices& learners, bool tuning, Distribution& distribution);

 private:
  struct Move {
    // The latents whose spreads it changes. With none, it changes the
    // correlations.
    Indices changed;
    Indices carried;  // those whose values follow
    bool local;  // whether the settings stay, and so the pages of the sites
    double rate = 0;  // the tries in each sweep
    Stride stride = {0.5};
  };

  Distribution proposal(const Move& move, Distribution distribution) const;
  // A participant's new values. It adds to the `log_ratio` of acceptance all
  // but their new prior and their likelihoods.
  Vector carried(const Move& move, const Indices& cells,
                 const PersonPrior& old_prior, const PersonPrior& prior,
                 double& log_ratio) const;
  bool attempt(const Move& move, const Indices& learners,
               Distribution& distribution);

  People& people_;
  const Population& population_;
  const Random& random_;
  std::vector<Move> moves_;
  std::vector<Distribution> past_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CARRY_H_
