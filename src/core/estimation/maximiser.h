#ifndef FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_
#define FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_

#include <optional>
#include <vector>

#include "estimation/surface.h"

// The maximiser finds a person's highest likelihood. Estimators use it by way
// of survey.h. The words of space.h and hills.h come first.
//
// A climb is a run of the local optimiser. The maximiser starts climbs in four
// ways.
//
//   Scan:    try each setting's values along a line through a hill, and climb
//            the response's parameters at each, from where the last one ended.
//            The local maxima along that line are its `peaks`.
//   Polish:  climb from the peaks of the scans, in all the parameters at once.
//            Where such a climb ends is a `top`.
//   Restart: hold one of the response's parameters at another of its starts,
//            let the rest follow, and climb again. That leads from a vague
//            model with few lapses to a sharp one with many.
//   Hop:     scatter several of the best point's parameters, and climb again.
//            That leads to where one habit or kind of noise stands in for
//            others.
//
// A climb has found a new hill if a valley parts it from those that are known.
// Each new hill near the top is scanned in its turn, and earns more hops. So
// the work follows how rugged the likelihood is, and grows with the number of
// parameters and not with their combinations.
//
// The maximiser sets out from the top of the plainer model that this one
// contains, which is called `inner` below. It ends with a finer scan around the
// best point. It draws no random numbers.

namespace funclearn {

class Maximiser {
 public:
  // A point of a scan, or the end of a hop, may lie this far below its summit.
  static constexpr double kUsualSlack = 6;

  // Hills whose log-likelihood is within the `margin` of the best are wanted
  // too. A climb is given up where it ends more than `slack` below those. The
  // surface and the space must outlive the maximiser.
  Maximiser(Surface& surface, const Space& space, double margin,
            double slack = kUsualSlack)
      : surface_(surface), space_(space), margin_(margin), slack_(slack) {}

  // Records a top, which becomes the best if it is the highest so far.
  void keep(const Estimate& top);
  // Climbs from the space's starts and from any `inner` top, and then explores
  // the hills that it finds.
  void set_out(const std::optional<Estimate>& inner);
  // Hops for as long as it finds hills that earn more hops.
  void hop_about(const std::optional<Estimate>& inner);
  // Tries each restart from the best point. No climb leads from one candidate
  // to another, so each candidate also starts from any `inner` top.
  void restart(const std::optional<Estimate>& inner);
  // Takes one hop from the best point.
  void hop();
  // Scans finely around the best point, since a rough likelihood may have a
  // narrow peak between the values that were scanned.
  void look_closer();

  const Estimate& best() const { return best_; }
  // Several of these may share a hill.
  const std::vector<Estimate>& tops() const { return tops_; }
  // Where the climbs of scans and hops ended, before any polish.
  const std::vector<Estimate>& visited() const { return visited_; }

 private:
  Vector setting_of(const Estimate& estimate) const;
  Index free_settings() const;
  // With more settings than two, scans and polishes are costly, and their lines
  // cover little of the space.
  bool has_many_settings() const { return free_settings() > 2; }
  // So many hills earn hops, and twice as many are scanned.
  Index most_hills() const;
  // No point whose log-likelihood is below this can matter.
  double floor() const { return best_.log_likelihood - margin_ - slack_; }

  // A rough climb along the response's parameters.
  Estimate climb(const Estimate& from);
  // A finer climb along all the parameters.
  Estimate polished(const Estimate& from);

  // Explores each hill that is waiting, and any that those lead to.
  void explore_new_hills(const std::optional<Estimate>& inner);
  // Scans and polishes around a `hill`. If that leads to no new lines to scan,
  // it tries the restarts.
  void explore(const Estimate& hill, const std::optional<Estimate>& inner);
  // Returns a climb's end for each of the `settings`. It starts from the
  // `origin` at setting number `first`, and works outwards.
  std::vector<Estimate> scan(const Estimate& origin,
                             const std::vector<Vector>& settings, Index first);
  // Scans all the discrete settings' candidates, and then each continuous
  // setting's grid.
  void scan_lines(const Estimate& origin);
  // Queues the peaks of a scan's `line` to be polished. Of a level stretch,
  // only the first point counts.
  void note_peaks(const std::vector<Estimate>& line);
  // Climbs from the queued peaks that are worth it.
  void polish();
  // Holds one parameter at a value while the others follow, and then lets go.
  void restart_at(const Estimate& from, Index axis, double value);

  // The axes that a hop may scatter.
  Indices hopping_axes() const;
  // How many hops the hills found so far call for, in all.
  Index hops_earned() const;
  bool is_on_known_hill(const Estimate& point);
  // Whether a top is on the best's hill, but for its choice among candidates.
  bool is_twin_of_best(const Estimate& top);
  // Notes where a climb ended, and its hill if that is new.
  void visit(const Estimate& end);

  Surface& surface_;
  const Space& space_;
  double margin_;
  double slack_;
  Estimate best_;
  std::vector<Estimate> visited_;
  std::vector<Estimate> peaks_;  // that are yet to be polished
  std::vector<Estimate> tops_;
  std::vector<Estimate> hills_;      // other than the best's, that hops found
  std::vector<Estimate> unscanned_;  // hills that are yet to be explored
  Index near_hills_ = 1;
  Index scans_ = 0;
  Index hops_ = 0;
};

// A maximiser that has run all its steps. `margin` is as for its constructor,
// and `fitted` has the values of an earlier best fit, if there is one.
Maximiser maximised(Surface& surface, const Space& space, double margin,
                    const std::optional<Vector>& fitted);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_MAXIMISER_H_
