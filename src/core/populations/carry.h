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

// The size of a proposal, at most 1, which learns while a chain is warming up.
struct Stride {
  double size = 0.5;
  double tries = 0;

  void learn(bool accepted);
};

class Carrier {
 public:
  // The people and the stream must outlive it. It starts from the `strides`
  // that another had reached, if there are any.
  Carrier(People& people, const std::vector<Stride>& strides,
          const Random& random);

  // Steps are differences between two of these draws (ter Braak and Vrugt,
  // 2008), so they take the posterior's size and shape. A latent's `efforts`
  // say how many moves it gets.
  void learn_from(const std::vector<Draw>& draws, const Vector& efforts);
  void carry(const Indices& learners, bool tuning, Distribution& distribution);
  std::vector<Stride> strides() const;

 private:
  enum class Way {
    kRehearsed,  // proposed by a rehearsal
    // The same, as if the data said nothing. It suits a plateau, such as the
    // one along a habit that nobody has, where sites make too much of the edge.
    kUninformed,
    kStepped,  // proposed by a step among past draws
  };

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

  // A learner, as a move finds them.
  struct Passenger {
    const Indices* cells;
    Vector values;
    Indices pages;
    Vector standing;    // under the guide of those pages
    double log_volume;  // of that guide
    bool follows;       // or else they stay where they are
  };

  // A page for each of the cells, by how well it describes their values now.
  Indices draw_pages(const Indices& cells) const;
  double log_chance(const Indices& cells, const Indices& pages,
                    const Vector& values) const;
  Passenger board(const Move& move, const Indices& cells,
                  const PersonPrior& prior) const;
  bool turns_pages(const Move& move) const {
    return move.way != Way::kUninformed &&
           move.changed[0] == people_.cells().paged();
  }
  Pages pages_for(const Move& move, const Indices& cells,
                  const Indices& pages) const;
  // What a rehearsal pretends of each of the passengers' cells.
  std::vector<Site> sites_of(const Move& move,
                             const std::vector<Passenger>& passengers) const;
  Plan stepped(const Move& move, Distribution distribution) const;
  Plan rehearsed(const Move& move, const Indices& learners,
                 const std::vector<Passenger>& passengers,
                 Distribution distribution) const;
  // These two return a participant's new values. They add to the `log_ratio` of
  // acceptance all but the priors and the likelihoods.
  Vector with_positions_carried(const Indices& cells,
                                const PersonPrior& old_prior,
                                const PersonPrior& prior, Vector values,
                                double& log_ratio) const;
  Vector carried(const Move& move, const Passenger& passenger,
                 const PersonPrior& old_prior, const PersonPrior& prior,
                 double& log_ratio) const;
  bool attempt(const Move& move, const Indices& learners,
               Distribution& distribution);

  People& people_;
  const Population& population_;
  const Random& random_;
  Page blank_;  // whose site is flat
  std::vector<Move> moves_;
  std::vector<Distribution> past_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CARRY_H_
