#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "linalg/gaussian.h"
#include "pedagogy/classroom.h"
#include "teaching/lookahead.h"

namespace funclearn {
namespace {

// So many functions are scored at once, and their tables stay in the cache.
constexpr int kLanes = 16;
using Lanes = Eigen::Array<double, kLanes, 1>;
using LaneTable = Eigen::Array<double, kLanes, Eigen::Dynamic>;

// What the learner in mind is unsure of. The errors are linear: each row has a
// constant, and then a loading on each source.
struct Process {
  Matrix covariance;
  Matrix errors;

  // Returns the share of the error at a place that each point then loses.
  Vector see(Index place, double noise_variance) {
    const Vector column = covariance.col(place);
    Vector gains = column / (std::max(column[place], 0.0) + noise_variance);
    covariance -= gains * column.transpose();
    if (errors.size() > 0) errors -= gains * errors.row(place).eval();
    return gains;
  }

  Process head(Index count) const {
    return {covariance.topLeftCorner(count, count), errors.topRows(count)};
  }
};

// As in lookahead.h.
Process informed_of(const Process& plain, const Indices& targets, double unit) {
  Process informed = plain;
  for (const Index target : targets) {
    informed.see(target, widening(size_of(targets), unit));
  }
  return informed;
}

// What was taught so far, as an earlier history and one point more.
struct History {
  Index depth;
  Index members;  // with the order unknown, as bits
  Index added;    // a candidate
  Indices open;
  Indices next;               // the lesson's points that may come next
  std::vector<Vector> gains;  // for each process
  std::vector<Array> precisions;
  Array log_ratios;
};

class LinearEvidence {
 public:
  LinearEvidence(const Classroom& room, const Teacher& teacher, GpPrior prior)
      : room_(room) {
    Process plain{
        prior.kernel->covariance(KernelInputs(room.x), prior.parameters),
        Matrix(room.x.size(), 1 + room.loadings.cols())};
    plain.errors << room.mean.array() - prior.mean, room.loadings;
    const double variance = plain.covariance.diagonal().mean();
    const bool looks_ahead = teacher.aim == Teacher::Aim::kUtility;
    if (looks_ahead) {
      prior.noise_sd =
          std::max(prior.noise_sd, kLeastNoiseShare * std::sqrt(variance));
    }
    noise_variance_ = prior.noise().diagonal(variance);
    for (const Index place : room.known) plain.see(place, noise_variance_);
    roots_.push_back(plain.head(room.candidates));
    if (looks_ahead) {
      roots_.push_back(informed_of(plain, room.targets, teacher.pupil.unit)
                           .head(room.candidates));
    }

    History first{0, 0, -1, first_indices(room.candidates), {}, {}, {}, {}};
    for (const Index place : room.known) close(first, place);
    std::vector<Process> processes;
    for (const Process& root : roots_) {
      processes.push_back({root.covariance, {}});
    }
    add_histories(std::move(first), processes, 0);
  }

  Array operator()(const Matrix& sources) const {
    const Index count = size_of(room_.taught);
    std::vector<Matrix> errors;
    for (const Process& root : roots_) {
      errors.emplace_back(
          Matrix::Zero(sources.rows() + kLanes, room_.candidates));
      errors.back().topRows(sources.rows()).noalias() =
          sources * root.errors.rightCols(sources.cols()).transpose();
    }
    // By depth, and then by process.
    std::vector<std::vector<LaneTable>> stack(
        count, std::vector(roots_.size(), LaneTable(kLanes, room_.candidates)));
    LaneTable scores(kLanes, room_.candidates);
    LaneTable chances(kLanes, room_.ordered ? count : count << count);
    Array result(sources.rows() + kLanes);
    for (Index first = 0; first < sources.rows(); first += kLanes) {
      if (first % 1024 == 0 || histories_.size() > 100) interrupt();
      for (std::size_t p = 0; p < roots_.size(); ++p) {
        stack[0][p] = errors[p].middleRows<kLanes>(first).rowwise() +
                      roots_[p].errors.col(0).transpose();
      }
      for (const History& history : histories_) {
        if (history.depth > 0) {
          update(history, stack[history.depth - 1], stack[history.depth]);
        }
        score(history, stack[history.depth], scores);
        pick(history, scores, chances);
      }
      result.segment<kLanes>(first) = room_.ordered
                                          ? Lanes(chances.rowwise().sum())
                                          : in_any_order(chances);
    }
    return result.head(sources.rows());
  }

 private:
  void close(History& history, Index place) const {
    if (room_.repeats) return;
    history.open.erase(
        std::remove(history.open.begin(), history.open.end(), place),
        history.open.end());
  }

  // Depth first, adding points from `from` on, so that each set comes once.
  // NOLINTNEXTLINE(misc-no-recursion)
  void add_histories(History history, const std::vector<Process>& processes,
                     Index from) {
    const Index count = size_of(room_.taught);
    history.next.clear();
    for (Index k = 0; k < count; ++k) {
      if (room_.ordered ? k == history.depth
                        : ((history.members >> k) & 1) == 0) {
        history.next.push_back(k);
      }
    }
    history.precisions.clear();
    for (const Process& process : processes) {
      history.precisions.emplace_back(
          (process.covariance.diagonal().array().max(0) + noise_variance_)
              .inverse());
    }
    history.log_ratios =
        (history.precisions.back() / history.precisions[0]).log();
    histories_.push_back(history);
    if (history.depth + 1 == count) return;
    for (Index k = from; k < (room_.ordered ? from + 1 : count); ++k) {
      History longer{history.depth + 1,
                     room_.ordered ? 0 : history.members | (Index{1} << k),
                     room_.taught[k],
                     history.open,
                     {},
                     {},
                     {},
                     {}};
      close(longer, longer.added);
      std::vector<Process> after = processes;
      for (Process& process : after) {
        longer.gains.push_back(process.see(longer.added, noise_variance_));
      }
      add_histories(std::move(longer), after, k + 1);
    }
  }

  static void update(const History& history,
                     const std::vector<LaneTable>& before,
                     std::vector<LaneTable>& after) {
    for (std::size_t p = 0; p < before.size(); ++p) {
      const Lanes seen = before[p].col(history.added);
      for (Index c = 0; c < before[p].cols(); ++c) {
        after[p].col(c) = before[p].col(c) - history.gains[p][c] * seen;
      }
    }
  }

  // Up to a constant and a factor, which standardising removes.
  static void score(const History& history,
                    const std::vector<LaneTable>& errors, LaneTable& scores) {
    if (errors.size() == 1) {
      scores = errors[0].abs();
      return;
    }
    for (const Index c : history.open) {
      scores.col(c) = history.log_ratios[c] +
                      history.precisions[0][c] * errors[0].col(c).square() -
                      history.precisions[1][c] * errors[1].col(c).square();
    }
  }

  // Writes the log chance of each point that may come next.
  void pick(const History& history, const LaneTable& scores,
            LaneTable& chances) const {
    const auto open = static_cast<double>(history.open.size());
    Lanes best = Lanes::Constant(-kInfinity);
    Lanes mean = Lanes::Zero();
    for (const Index c : history.open) {
      best = best.max(scores.col(c));
      mean += scores.col(c);
    }
    mean /= open;
    Lanes squares = Lanes::Zero();
    for (const Index c : history.open) {
      squares += (scores.col(c) - mean).square();
    }
    const Lanes steepness =
        (squares > 0).select(room_.beta * ((open - 1) / squares).sqrt(), 0);
    Lanes total = Lanes::Zero();
    for (const Index c : history.open) {
      total += (steepness * (scores.col(c) - best)).max(-100).exp();
    }
    const Lanes log_total = total.log();
    for (const Index k : history.next) {
      chances.col(history.members * size_of(room_.taught) + k) =
          steepness * (scores.col(room_.taught[k]) - best) - log_total;
    }
  }

  // From the chance that each subset of the points is picked first. The number
  // of orders that repeats make alike is the same for every function.
  Lanes in_any_order(const LaneTable& chances) const {
    const Index count = size_of(room_.taught);
    LaneTable reached = LaneTable::Zero(kLanes, Index{1} << count);
    LaneTable ways(kLanes, count);
    for (Index subset = 1; subset < reached.cols(); ++subset) {
      Index found = 0;
      for (Index k = 0; k < count; ++k) {
        const Index before = subset & ~(Index{1} << k);
        if (before != subset) {
          ways.col(found++) =
              reached.col(before) + chances.col(before * count + k);
        }
      }
      const Lanes best = ways.leftCols(found).rowwise().maxCoeff();
      Lanes total = Lanes::Zero();
      for (Index i = 0; i < found; ++i) {
        total += (ways.col(i) - best).max(-100).exp();
      }
      reached.col(subset) = best + total.log();
    }
    return reached.rightCols<1>();
  }

  Classroom room_;
  double noise_variance_;
  std::vector<Process> roots_;  // the plain one, and any informed one
  std::vector<History> histories_;
};

}  // namespace

Evidence linear_evidence(const Classroom& room, const Teacher& teacher) {
  if (teacher.aim == Teacher::Aim::kOther) return nullptr;
  const std::optional<GpPrior> prior = teacher.pupil.learner->fixed_prior({});
  if (!prior) return nullptr;
  return LinearEvidence(room, teacher, *prior);
}

}  // namespace funclearn
