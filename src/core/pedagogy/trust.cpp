#include "pedagogy/trust.h"

#include <cmath>
#include <utility>

#include "memo.h"

namespace funclearn {
namespace {

struct Lattice {
  LearnerPtr learner;
  Index slot;
  Memo<Moments> answers;
};

class MixedBelief : public Belief {
 public:
  MixedBelief(std::shared_ptr<Lattice> lattice, Vector setting,
              const Curve& seen)
      : lattice_(std::move(lattice)),
        setting_(std::move(setting)),
        seen_{seen.x, seen.y, seen.known} {}

  Moments moments(const VectorView& x) const override {
    return run_means(x, first_indices(x.size() + 1));
  }

  Moments run_means(const VectorView& x, const Starts& runs) const override {
    const std::vector<LatticePoint> points =
        neighbouring_betas(setting_[lattice_->slot]);
    Moments mixed = *at(points[0].beta, x, runs);
    if (points.size() == 1) return mixed;
    const auto other = at(points[1].beta, x, runs);
    const double share = points[1].weight;
    const Vector apart = other->mean - mixed.mean;
    mixed.mean += share * apart;
    mixed.covariance +=
        share * (other->covariance - mixed.covariance +
                 (1 - share) * apart.lazyProduct(apart.transpose()));
    return mixed;
  }

  Index footprint() const override { return 50 + 2 * seen_.x.size(); }

 private:
  std::shared_ptr<const Moments> at(double beta, const VectorView& x,
                                    const Starts& runs) const {
    Vector setting = setting_;
    setting[lattice_->slot] = beta;
    const Eigen::Map<const Eigen::Matrix<Index, Eigen::Dynamic, 1>> starts(
        runs.data(), size_of(runs));
    Vector question(setting.size() + 2 + 2 * seen_.x.size() + x.size() +
                    starts.size());
    question << setting, static_cast<double>(seen_.x.size()),
        static_cast<double>(x.size()), seen_.x, seen_.y, x,
        starts.cast<double>();
    return lattice_->answers.get(seen_.known, question, [&] {
      return std::make_shared<Moments>(
          lattice_->learner->learn(setting, seen_.view())->run_means(x, runs));
    });
  }

  std::shared_ptr<Lattice> lattice_;
  Vector setting_;
  Points seen_;
};

class LatticeLearner : public Learner {
 public:
  explicit LatticeLearner(Lattice lattice)
      : lattice_(std::make_shared<Lattice>(std::move(lattice))) {}

  BeliefPtr learn(const Vector& setting, const Curve& seen) const override {
    return std::make_shared<MixedBelief>(lattice_, setting, seen);
  }
  Index fewest_points() const override {
    return lattice_->learner->fewest_points();
  }

 private:
  std::shared_ptr<Lattice> lattice_;
};

}  // namespace

std::vector<LatticePoint> neighbouring_betas(double beta) {
  constexpr double kLeast = 0.25;
  constexpr double kRounding = 1e-12;
  const double place = std::floor(2 * std::log2(beta) + kRounding);
  const bool low = beta < kLeast;
  const double below = low ? 0 : std::exp2(place / 2);
  const double share = low ? beta / kLeast : 2 * std::log2(beta) - place;
  if (share < kRounding) return {{below, 1}};
  return {{below, 1 - share},
          {low ? kLeast : std::exp2((place + 1) / 2), share}};
}

LearnerPtr on_lattice(LearnerPtr learner, Index slot) {
  return std::make_shared<LatticeLearner>(
      Lattice{std::move(learner), slot, Memo<Moments>(2'000'000)});
}

}  // namespace funclearn
