#ifndef FUNCLEARN_CORE_POPULATIONS_CELLS_H_
#define FUNCLEARN_CORE_POPULATIONS_CELLS_H_

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "estimation/space.h"
#include "memo.h"
#include "populations/population.h"

namespace funclearn {

// Each cell's log-likelihood as a function of its latent values.
//
// A chain asks for nearly the same values again and again. So a few continuous
// latents are interpolated, by cubics, on a lattice whose nodes are computed
// when they are first needed. Its step is at most the SD of the cell's peak.
class Cells {
 public:
  // `peaks` has each cell's latent values near its maximum, and `held` a value
  // for each axis, of which those without a latent are used.
  Cells(LikelihoodPtr likelihood, Space space, std::vector<Indices> responses,
        Population population, const Matrix& peaks, Vector held);

  const Population& population() const { return population_; }
  Index size() const { return size_of(responses_); }

  bool is_cheap() const { return !tables_.empty(); }

  double log_likelihood(Index cell, const Vector& latent);
  // Whether two values of a latent stand for the same candidate.
  bool are_alike(Index which, double first, double second) const;

 private:
  // Neighbouring nodes are read together, and so are all the candidates of the
  // widest discrete latent. So a block holds them together in memory, with a
  // row for each candidate and a column for each node. NaN until computed.
  using Block = Matrix;
  static constexpr std::uint64_t kBlockSize = 8;

  const Axis& axis_of(Index which) const;
  Index candidate(Index which, double latent) const;
  double value(Index which, double latent) const;
  double exact(Index cell, const Vector& latent);
  double lattice_step(Index cell, Index which, const Vector& peak);
  double interpolate(Index cell, Index depth, std::uint64_t key,
                     const Vector& latent);
  double at_node(Index cell, std::uint64_t key);

  LikelihoodPtr likelihood_;
  Space space_;
  std::vector<Indices> responses_;
  Population population_;
  Vector held_;
  Indices interpolated_;
  Matrix origins_;  // cells by latents
  Matrix steps_;
  Index widest_ = -1;
  Index block_rows_ = 1;
  // What is being looked up.
  Vector node_;
  Index row_ = 0;
  Memo<State> states_;
  // Each cell's nodes, where they leave no latent continuous. Otherwise empty.
  std::vector<std::unordered_map<std::uint64_t, Block>> tables_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CELLS_H_
