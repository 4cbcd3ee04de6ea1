#ifndef FUNCLEARN_CORE_LEARNERS_RELEARNER_H_
#define FUNCLEARN_CORE_LEARNERS_RELEARNER_H_

#include <vector>

#include "learners/belief.h"
#include "learners/follower.h"

namespace funclearn {

// A follower for a learner that cannot update its belief by one point. It keeps
// the points, and has them learned again when it is asked after new ones.
class Relearner : public Follower {
 public:
  void restart() final;
  void see(Index place, double y) final;
  void mark_known() final { known_ = size_of(heights_); }
  bool is_ready() const final { return distinct_ >= fewest_points_; }
  Marginals marginals(const Indices& places) final;

 protected:
  // It is ready once it has seen the `fewest_points` of the `places`.
  Relearner(Inputs places, Index fewest_points);

  // How many of the places it has seen.
  Index distinct() const { return distinct_; }

 private:
  // The belief after all the points `seen`, which will be asked about `asked`
  // places. It may start from whatever the last call found.
  virtual BeliefPtr relearn(const Points& seen, Index asked) = 0;
  // Drops what earlier calls found, as a new run starts.
  virtual void forget() {}
  // Whether only the mean height at each place matters, so that an exact repeat
  // teaches nothing.
  virtual bool averages() const { return false; }

  Inputs places_;
  Index fewest_points_;
  Vector counts_;  // of the points seen at each place
  Vector means_;   // and their mean height
  Index distinct_ = 0;
  Indices visited_;  // the place of each point seen
  std::vector<double> heights_;
  Index known_ = 0;
  BeliefPtr belief_;  // none if it is out of date
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_RELEARNER_H_
