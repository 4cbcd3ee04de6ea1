#ifndef FUNCLEARN_CORE_GP_PROMPT_H_
#define FUNCLEARN_CORE_GP_PROMPT_H_

#include <optional>
#include <vector>

#include "inputs/scales.h"

namespace funclearn {

// The points from which kernels are estimated, and what all kernels ask of
// them.
class EstimationPrompt {
 public:
  explicit EstimationPrompt(const Points& seen);

  const Points& points() const { return points_; }  // sorted
  const DataScales& scales() const { return scales_; }
  // About `count` of the points, from all along them and unevenly spaced, so
  // that no cycle falls between them. They come in runs of `stretch`
  // neighbours.
  Points sample(Index count, Index stretch) const;
  // The periods that the points most suggest. They are found when they are
  // first asked for.
  const std::vector<double>& likely_periods() const;

 private:
  Points points_;
  DataScales scales_;
  mutable std::optional<std::vector<double>> periods_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_PROMPT_H_
