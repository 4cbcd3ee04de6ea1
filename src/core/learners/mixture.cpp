#include "learners/mixture.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

void append_columns(Matrix& whole, Index first, const Matrix& columns) {
  if (first + columns.cols() > whole.cols()) {
    whole.conservativeResize(Eigen::NoChange, first + columns.cols());
  }
  whole.middleCols(first, columns.cols()) = columns;
}

class MixedBelief : public Belief {
 public:
  explicit MixedBelief(std::vector<Member> members)
      : members_(std::move(members)) {}

  Moments moments(const InputsView& x) const override {
    return mixed_moments(components(x));
  }

  Marginals marginals(const InputsView& x) const override {
    const auto [weights, means, sds] = marginal_components(x, Of::kCurve);
    const Vector mean = weights.cwiseProduct(means).rowwise().sum();
    const Matrix squares =
        sds.cwiseAbs2() + (means.colwise() - mean).cwiseAbs2();
    return {mean, weights.cwiseProduct(squares).rowwise().sum().cwiseSqrt()};
  }

  Index component_count() const override { return size_of(members_); }

  std::vector<Component> components(const InputsView& x) const override {
    std::vector<Component> result;
    for (const Member& member : members_) {
      for (Component& own : member.make()->components(x)) {
        result.push_back({member.weight * own.weight, std::move(own.moments)});
      }
    }
    return result;
  }

  MarginalComponents marginal_components(const InputsView& x,
                                         Of what) const override {
    const Matrix room(x.rows(), size_of(members_));
    MarginalComponents result{room, room, room};
    Index first = 0;
    for (const Member& member : members_) {
      interrupt();
      const MarginalComponents own =
          member.make()->marginal_components(x, what);
      append_columns(result.weights, first, member.weight * own.weights);
      append_columns(result.means, first, own.means);
      append_columns(result.sds, first, own.sds);
      first += own.weights.cols();
    }
    return result;
  }

  Matrix draw(const InputsView& x, Index count, Of what,
              const Random& random) const override {
    Array weights(members_.size());
    for (Index m = 0; m < weights.size(); ++m) weights[m] = members_[m].weight;
    const std::vector<Indices> dealt = deal_draws(weights, count, random);
    Matrix result(x.rows(), count);
    for (Index m = 0; m < weights.size(); ++m) {
      if (dealt[m].empty()) continue;
      interrupt();
      const Matrix own =
          members_[m].make()->draw(x, size_of(dealt[m]), what, random);
      for (Index k = 0; k < own.cols(); ++k) {
        result.col(dealt[m][k]) = own.col(k);
      }
    }
    return result;
  }

  Index footprint() const override { return 50 * size_of(members_); }

 private:
  std::vector<Member> members_;
};

// For normals with these `weights` and `sds`, whose means lie at `distances`
// from the centre.
double covering_sd(const Array& weights, const Array& distances,
                   const Array& sds) {
  constexpr double kQuantile = 1.959963984540054;
  const auto share_outside = [&](double reach) {
    double share = 0;
    for (Index i = 0; i < sds.size(); ++i) {
      const double scale = std::sqrt(2.0) * sds[i];
      const double tails = std::erfc((reach - distances[i]) / scale) +
                           std::erfc((reach + distances[i]) / scale);
      share += weights[i] * (std::isnan(tails) ? 1 : tails / 2);
    }
    return share;
  };
  const Array reaches = distances + kQuantile * sds;
  double upper = reaches.isFinite().select(reaches, 0).maxCoeff();
  if (upper == 0) return reaches.allFinite() ? 0 : kInfinity;
  if (share_outside(2 * upper) > 0.05) return kInfinity;
  const double least = reaches.isFinite().select(reaches, upper).minCoeff();
  double lower = std::max(least / 2, 1e-300);
  while (upper > (1 + 1e-6) * lower) {
    const double middle = std::sqrt(lower) * std::sqrt(upper);
    if (share_outside(middle) > 0.05) {
      lower = middle;
    } else {
      upper = middle;
    }
  }
  return upper / kQuantile;
}

}  // namespace

BeliefPtr mixed_belief(std::vector<Member> members) {
  return std::make_shared<MixedBelief>(std::move(members));
}

Moments mixed_moments(const std::vector<Component>& components) {
  if (components.size() == 1) return components[0].moments;
  const Index size = components[0].moments.mean.size();
  Moments mixed{Vector::Zero(size), Matrix::Zero(size, size), 0, 0};
  for (const auto& [weight, own] : components) mixed.mean += weight * own.mean;
  for (const auto& [weight, own] : components) {
    const Vector apart = own.mean - mixed.mean;
    mixed.covariance +=
        weight * (own.covariance + apart.lazyProduct(apart.transpose()));
    mixed.noise_variance += weight * own.noise_variance;
    mixed.jitter += weight * own.jitter;
  }
  return mixed;
}

std::vector<Indices> deal_draws(const Array& weights, Index count,
                                const Random& random) {
  std::vector<Indices> dealt(weights.size());
  for (Index draw = 0; draw < count; ++draw) {
    dealt[random.index(weights)].push_back(draw);
  }
  return dealt;
}

Indices share_out(Index count, const VectorView& chances) {
  const double total = chances.sum();
  Indices shares;
  double so_far = 0;
  Index given = 0;
  for (Index k = 0; k < chances.size(); ++k) {
    so_far += chances[k];
    const auto due = static_cast<Index>(
        std::nearbyint(static_cast<double>(count) * so_far / total));
    shares.push_back(due - given);
    given = due;
  }
  return shares;
}

Vector covering_sds(const Belief& belief, const InputsView& x,
                    const VectorView& centres, Of what) {
  constexpr Index kMostAtOnce = 10'000'000;
  const Index block = kMostAtOnce / belief.component_count();
  Vector result(x.rows());
  for (Index start = 0; start < x.rows(); start += block) {
    const Index count = std::min(block, x.rows() - start);
    const auto [weights, means, sds] =
        belief.marginal_components(x.middleRows(start, count), what);
    for (Index i = 0; i < count; ++i) {
      if (i % 256 == 0) interrupt();
      const Array distances = (means.row(i).array() - centres[start + i]).abs();
      result[start + i] = covering_sd(weights.row(i), distances, sds.row(i));
    }
  }
  return result;
}

}  // namespace funclearn
