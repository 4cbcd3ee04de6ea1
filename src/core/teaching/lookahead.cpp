#include "teaching/lookahead.h"

#include <algorithm>
#include <cmath>

namespace funclearn {
namespace {

Matrix pick(const Matrix& source, const Indices& rows, const Indices& columns) {
  Matrix result(rows.size(), columns.size());
  for (Index j = 0; j < result.cols(); ++j) {
    for (Index i = 0; i < result.rows(); ++i) {
      result(i, j) = source(rows[i], columns[j]);
    }
  }
  return result;
}

double log_utility_of(const Cholesky& widened, const Vector& whitened_error,
                      double unit) {
  const Index targets = whitened_error.size();
  return static_cast<double>(targets) / 2 * std::log(widening(targets, unit)) -
         widened.log_sd_sum() - whitened_error.squaredNorm() / 2;
}

// A process after 0, 1, 2, ... taught points, by rank-one updates. Teaching at
// one depth overwrites the deeper ones.
class ProcessStack {
 public:
  ProcessStack(const CandidateProcess& process, double noise_variance,
               Index depths)
      : covariance_(process.covariance),
        noise_variance_(noise_variance),
        updates_(process.error.size(), depths),
        error_(process.error.size(), depths),
        variance_(process.error.size(), depths) {
    error_.col(0) = process.error;
    variance_.col(0) = covariance_.diagonal().array().max(0) + noise_variance;
  }

  // Of an observation, so the noise is included.
  double variance(Index depth, Index c) const { return variance_(c, depth); }
  double surprise(Index depth, Index c) const {
    return square(error_(c, depth)) / variance_(c, depth);
  }

  // Updates the candidates from `first` on, which must not lie past `taught`.
  void teach(Index depth, Index taught, Index first) {
    const Index count = covariance_.rows() - first;
    const double precision = 1 / std::sqrt(variance_(taught, depth));
    auto update = updates_.col(depth).tail(count);
    update = covariance_.col(taught).tail(count).array();
    for (Index k = 0; k < depth; ++k) {
      update -= updates_(taught, k) * updates_.col(k).tail(count);
    }
    update *= precision;
    error_.col(depth + 1).tail(count) =
        error_.col(depth).tail(count) -
        update * (error_(taught, depth) * precision);
    variance_.col(depth + 1).tail(count) =
        (variance_.col(depth).tail(count) - update.square())
            .max(noise_variance_);
  }

 private:
  const Matrix& covariance_;
  double noise_variance_;
  Eigen::ArrayXXd updates_;
  Eigen::ArrayXXd error_;
  Eigen::ArrayXXd variance_;
};

class LessonStack {
 public:
  LessonStack(const Lookahead& lookahead, Index depths)
      : plain_(lookahead.plain, lookahead.noise_variance, depths),
        informed_(lookahead.informed, lookahead.noise_variance, depths) {}

  // Teaching c gains (log(variance_ratio) + surprise_saved) / 2.
  double variance_ratio(Index depth, Index c) const {
    return plain_.variance(depth, c) / informed_.variance(depth, c);
  }
  double surprise_saved(Index depth, Index c) const {
    return plain_.surprise(depth, c) - informed_.surprise(depth, c);
  }
  double gain(Index depth, Index c) const {
    return (std::log(variance_ratio(depth, c)) + surprise_saved(depth, c)) / 2;
  }
  void teach(Index depth, Index taught, Index first) {
    plain_.teach(depth, taught, first);
    informed_.teach(depth, taught, first);
  }

 private:
  ProcessStack plain_;
  ProcessStack informed_;
};

// Walks the sets in dictionary order. For each choice of all members but the
// last it calls finish(stack, members, first, log_utility), where the last may
// be any candidate from `first` on.
template <typename Finish>
void walk_sets(const Lookahead& lookahead, const SetSpace& space,
               const Finish& finish) {
  const Index last = space.size() - 1;
  const Index gap = space.repeats() ? 0 : 1;
  const Index candidates = lookahead.plain.error.size();
  LessonStack stack(lookahead, space.size());
  Indices members(space.size(), 0);
  std::vector<double> log_utility(space.size(), lookahead.log_utility);
  for (Index depth = 0, steps = 0; depth >= 0; ++steps) {
    if (steps % 1024 == 0) interrupt();
    const Index member = members[depth];
    if (depth == last || member + gap * (last - depth) >= candidates) {
      if (depth == last) finish(stack, members, member, log_utility[depth]);
      if (--depth >= 0) ++members[depth];
      continue;
    }
    log_utility[depth + 1] = log_utility[depth] + stack.gain(depth, member);
    stack.teach(depth, member, member);
    members[++depth] = member + gap;
  }
}

}  // namespace

double log_expected_utility(const Moments& belief, const VectorView& truth,
                            double unit) {
  const Cholesky widened(belief.covariance, widening(truth.size(), unit));
  return log_utility_of(widened, widened.whiten(truth - belief.mean), unit);
}

Lookahead make_lookahead(const Moments& belief, const VectorView& truth,
                         const Indices& targets, const Indices& candidates,
                         double unit) {
  const Matrix error = truth - belief.mean;
  const Cholesky widened(pick(belief.covariance, targets, targets),
                         widening(size_of(targets), unit));
  const Vector whitened = widened.whiten(pick(error, targets, {0}));
  const Matrix loadings =
      widened.whiten_columns(pick(belief.covariance, targets, candidates));
  Lookahead result{{pick(error, candidates, {0}),
                    pick(belief.covariance, candidates, candidates)},
                   {},
                   belief.noise_variance,
                   log_utility_of(widened, whitened, unit)};
  result.informed = {result.plain.error - loadings.transpose() * whitened,
                     result.plain.covariance - gram(loadings)};
  return result;
}

Vector next_log_utilities(const Lookahead& lookahead, const Indices& chosen) {
  LessonStack stack(lookahead, static_cast<Index>(chosen.size()) + 1);
  double log_utility = lookahead.log_utility;
  Index depth = 0;
  for (const Index candidate : chosen) {
    log_utility += stack.gain(depth, candidate);
    stack.teach(depth++, candidate, 0);
  }
  Vector result(lookahead.plain.error.size());
  for (Index c = 0; c < result.size(); ++c) {
    result[c] = log_utility + stack.gain(depth, c);
  }
  return result;
}

Indices best_set(const Lookahead& lookahead, const SetSpace& space) {
  constexpr double kRelativeTie = 1e-10;
  const Index last = space.size() - 1;
  double best = -kInfinity;
  Indices winner;
  walk_sets(lookahead, space,
            [&](const LessonStack& stack, const Indices& members, Index first,
                double log_utility) {
              for (Index c = first; c < lookahead.plain.error.size(); ++c) {
                // As log(r) <= r - 1, most sets lose without a logarithm.
                const double most = stack.variance_ratio(last, c) - 1 +
                                    stack.surprise_saved(last, c);
                if (log_utility + most / 2 <= best) continue;
                const double value = log_utility + stack.gain(last, c);
                if (!(value > best + kRelativeTie)) continue;
                best = value;
                winner = members;
                winner.back() = c;
              }
            });
  if (winner.empty()) throw Error("No set of points has a finite utility.");
  return winner;
}

Vector all_log_utilities(const Lookahead& lookahead, const SetSpace& space) {
  Vector result(static_cast<Index>(space.count()));
  Indices set;
  walk_sets(lookahead, space,
            [&](const LessonStack& stack, const Indices& members, Index first,
                double log_utility) {
              set = members;
              for (Index c = first; c < lookahead.plain.error.size(); ++c) {
                set.back() = c;
                result[space.rank(set)] =
                    log_utility + stack.gain(space.size() - 1, c);
              }
            });
  return result;
}

}  // namespace funclearn
