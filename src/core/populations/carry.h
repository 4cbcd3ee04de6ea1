#ifndef FUNCLEARN_CORE_POPULATIONS_CARRY_H_
#define FUNCLEARN_CORE_POPULATIONS_CARRY_H_

#include <vector>

#include "populations/people.h"
#include "populations/ways.h"

// Updates of the population that `carry` the people along, so that one proposal
// changes both the distribution and everyone's latent values. They mix well
// where each person's data are weak or an SD is near 0, which is where those of
// distribution.h do not (Yu and Meng, 2011).
//
// A person's `standing` is how far they lie from the middle of their guide, in
// its SDs (see guide.h). The guide changes with the population, and each person
// keeps their standing in it. So one whose data pin them down hardly moves, and
// one whose data say little moves with the population.

namespace funclearn {

// The size of a proposal, at most 1, which learns while a chain is warming up.
struct Stride {
  double size = 0.5;
  double tries = 0;

  void learn(bool accepted);
};

// It holds the moves that carry people, and tries them.
class Carrier {
 public:
  // The people and the random stream must outlive the carrier. It starts from
  // the `strides` that another had reached, if there are any.
  Carrier(People& people, const std::vector<Stride>& strides,
          const Random& random);

  // Some steps are differences between two of these `draws` (ter Braak and
  // Vrugt, 2008), so they take the posterior's size and shape. The `efforts`
  // say how many moves each latent gets in each way.
  void learn_from(const std::vector<Draw>& draws, const Matrix& efforts);
  // Tries the moves of one sweep, which change the `distribution` and the
  // values of the `members`. If it is `tuning`, the strides learn from what is
  // accepted. Each step is added to the `travels`.
  void carry(const Indices& members, bool tuning, Distribution& distribution,
             Travels& travels);
  std::vector<Stride> strides() const;

 private:
  struct Move {
    Indices changed;  // the latents whose spreads it changes
    Indices carried;  // those whose values follow, apart from the paged one
    Way way;
    double rate = 0;  // the tries in each sweep
    Stride stride = {};
  };

  // A proposal, with its log ratio of acceptance so far.
  struct Plan {
    Distribution distribution;
    double log_ratio;
  };

  // A member, as a move finds them.
  struct Passenger {
    const Indices* sittings;
    Vector values;
    Indices pages;
    Vector standing;    // under the guide of those pages
    double log_volume;  // of that guide
    bool follows;       // or else they stay where they are
  };

  // Draws a page for each of the sittings, by how well it describes their
  // values now.
  Indices draw_pages(const Indices& sittings) const;
  // The log of the chance of drawing those `pages` at some `values`.
  double log_chance(const Indices& sittings, const Indices& pages,
                    const Vector& values) const;
  // Finds a member's pages and standing, and draws whether they follow the
  // move.
  Passenger board(const Move& move, const Indices& sittings,
                  const PersonPrior& prior) const;
  // Whether a move carries the paged latent, and so takes people to other
  // pages.
  bool turns_pages(const Move& move) const {
    return move.changed[0] == people_.sittings().paged();
  }
  // The sittings' pages with those numbers.
  Pages pages_for(const Indices& sittings, const Indices& pages) const;
  // What a rehearsal pretends of each of the passengers' sittings.
  std::vector<Site> sites_of(const Move& move,
                             const std::vector<Passenger>& passengers) const;
  // These two propose a new distribution, each in its own way.
  Plan stepped(const Move& move, Distribution distribution) const;
  Plan rehearsed(const Move& move, const Indices& members,
                 const std::vector<Passenger>& passengers,
                 Distribution distribution) const;
  // These two return a participant's values under the proposed `prior`. The
  // first carries only the paged latent, and the second all that the move
  // carries. To the `log_ratio` of acceptance they add all but the priors and
  // the likelihoods.
  Vector with_positions_carried(const Indices& sittings,
                                const PersonPrior& old_prior,
                                const PersonPrior& prior, Vector values,
                                double& log_ratio) const;
  Vector carried(const Move& move, const Passenger& passenger,
                 const PersonPrior& old_prior, const PersonPrior& prior,
                 double& log_ratio) const;
  // Makes one proposal, and returns whether it was accepted.
  bool attempt(const Move& move, const Indices& members,
               Distribution& distribution);

  People& people_;
  const Population& population_;
  const Random& random_;
  std::vector<Move> moves_;
  std::vector<Distribution> past_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CARRY_H_
