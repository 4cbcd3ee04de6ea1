#include "gp/compositional.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// Some period always fits noise, so each counts as three parameters.
constexpr Index kMoreForAPeriod = 2;

// The types of the parts that are multiplied, and the terms that are added.
using Term = Names;
using Structure = std::vector<Term>;

KernelPtr kernel_of(const Structure& structure) {
  KernelPtr sum;
  for (const Term& term : structure) {
    KernelPtr product;
    for (const std::string& type : term) {
      product = product ? product_kernel(product, basic_kernel(type))
                        : basic_kernel(type);
    }
    sum = sum ? sum_kernel(sum, product) : product;
  }
  return sum;
}

std::string name_of(const Structure& structure) {
  std::string name;
  for (const Term& term : structure) {
    for (const std::string& type : term) name += type + " ";
    name += "+ ";
  }
  return name;
}

// A structure to be tried, with its parent's values. Its new part's are NaN.
struct Proposal {
  Structure structure;
  Vector inherited;  // empty if it has no parent
};

// The `parent`, whose estimates are `values`, with one part more in term number
// `grown`. That may be a new term after its last.
Proposal with_part(Structure parent, const Vector& values, Index grown,
                   const std::string& type) {
  if (grown == size_of(parent)) parent.emplace_back();
  Index before = 0;
  for (Index term = 0; term <= grown; ++term) {
    for (const std::string& part : parent[term])
      before += basic_kernel(part)->parameter_count();
  }
  parent[grown].push_back(type);
  const Index added = basic_kernel(type)->parameter_count();
  Vector inherited = Vector::Constant(values.size() + added, std::nan(""));
  inherited.head(before) = values.head(before);
  inherited.tail(values.size() - before) = values.tail(values.size() - before);
  return {std::move(parent), std::move(inherited)};
}

// Two RBFs multiply to an RBF, and two linear terms add to one, so those are
// left out.
std::vector<Proposal> grown_from(const Structure& parent, const Vector& values,
                                 const Names& parts) {
  const bool has_line =
      std::count(parent.begin(), parent.end(), Term{"linear"}) > 0;
  std::vector<Proposal> proposals;
  for (const std::string& type : parts) {
    if (type != "linear" || !has_line) {
      proposals.push_back(with_part(parent, values, size_of(parent), type));
    }
    for (Index term = 0; term < size_of(parent); ++term) {
      const bool has_rbf =
          std::count(parent[term].begin(), parent[term].end(), "rbf") > 0;
      if (type != "rbf" || !has_rbf)
        proposals.push_back(with_part(parent, values, term, type));
    }
  }
  return proposals;
}

Index count_measuring(Measure measure, const KernelFit& fit) {
  return std::count_if(
      fit.ranges.begin(), fit.ranges.end(),
      [&](const ValueRange& range) { return range.measure == measure; });
}

// The structures that have been tried on one prompt.
class TriedStructures {
 public:
  TriedStructures(const EstimationPrompt& prompt, Footholds& footholds)
      : prompt_(prompt), footholds_(footholds) {
    try_flat();
  }

  Index best() const { return best_; }
  std::vector<Proposal> grown_from_best(const Names& parts) const {
    return grown_from(structures_[best_], fits_[best_].prior.values(), parts);
  }

  void try_structure(const Proposal& proposal) {
    const KernelPtr kernel = kernel_of(proposal.structure);
    const Index count = kernel->parameter_count();
    const GpPrior prior{kernel, Vector::Ones(count), 0, 0, kUsualJitter};
    KernelEstimator estimator({prior, std::vector<bool>(count + 1), true},
                              prompt_);
    // With under two points for each parameter, it could thread them exactly.
    // A single linear or RBF part is always tried.
    const Index parameters = estimator.free_count() + 1;
    if (parameters > 4 && 2 * parameters > prompt_.points().size()) return;

    const std::string name = name_of(proposal.structure);
    if (!footholds_.suffice(name, estimator)) look_around(proposal, estimator);
    KernelFit fit = estimator.fit();
    footholds_.values[name] = fit.prior.values();
    fit.df += kMoreForAPeriod * count_measuring(Measure::kPeriod, fit);
    add(proposal.structure, std::move(fit));
  }

  KernelChoice choice() const {
    const Vector costs = Eigen::Map<const Vector>(bics_.data(), size_of(bics_));
    // A few points cannot rule out a curve that BIC does not find worth its
    // parameters. So for intervals, a constant or a line counts only as a case
    // of the structures that can bend, and differences in BIC count by half.
    Vector bending_costs = Vector::Constant(costs.size(), kInfinity);
    for (Index k = 0; k < costs.size(); ++k) {
      const Index bends = count_measuring(Measure::kDistance, fits_[k]) +
                          count_measuring(Measure::kPeriod, fits_[k]);
      if (bends > 0) bending_costs[k] = costs[k] / 2;
    }
    const bool can_bend = std::isfinite(bending_costs.minCoeff());
    return {fits_, costs, chances_from(can_bend ? bending_costs : costs)};
  }

 private:
  // A mean and noise. The kernel is too small to matter.
  void try_flat() {
    const Vector variance =
        Vector::Constant(1, 1e-8 * prompt_.scales().variance);
    const GpPrior prior{basic_kernel("constant"), variance, 0, 0, kUsualJitter};
    KernelEstimator estimator({prior, {true, false}, true}, prompt_);
    estimator.climb_from(Eigen::Vector2d(variance[0], prompt_.scales().sd));
    add({}, estimator.fit());
  }

  static void look_around(const Proposal& proposal,
                          KernelEstimator& estimator) {
    if (proposal.inherited.size() == 0) {
      estimator.climb_thoroughly();
      return;
    }
    estimator.climb_quickly(proposal.inherited, 2);
    // The parent's values may explain what the new part should, so it starts
    // afresh too.
    estimator.climb_quickly({}, 1);
  }

  void add(Structure structure, KernelFit fit) {
    const double log_points =
        std::log(static_cast<double>(prompt_.points().size()));
    bics_.push_back(static_cast<double>(fit.df) * log_points -
                    2 * fit.log_likelihood);
    structures_.push_back(std::move(structure));
    fits_.push_back(std::move(fit));
    if (bics_.back() < bics_[best_]) best_ = size_of(bics_) - 1;
  }

  const EstimationPrompt& prompt_;
  Footholds& footholds_;
  std::vector<Structure> structures_;
  std::vector<KernelFit> fits_;
  std::vector<double> bics_;
  Index best_ = 0;
};

class CompositionalLearner : public KernelChooser {
 public:
  CompositionalLearner(Names parts, Index most_parts)
      : parts_(std::move(parts)), most_parts_(most_parts) {}

  KernelChoice choose(const Vector& /*setting*/, const EstimationPrompt& prompt,
                      Footholds& footholds) const override {
    TriedStructures tried(prompt, footholds);
    Index parent = tried.best();
    for (const std::string& type : parts_) tried.try_structure({{{type}}, {}});
    for (Index size = 1; size < most_parts_ && tried.best() != parent; ++size) {
      parent = tried.best();
      for (const Proposal& proposal : tried.grown_from_best(parts_)) {
        tried.try_structure(proposal);
      }
    }
    return tried.choice();
  }

  Index fewest_points() const override { return 3; }

 private:
  Names parts_;
  Index most_parts_;
};

}  // namespace

LearnerPtr compositional_learner(Names parts, Index most_parts) {
  return std::make_shared<CompositionalLearner>(std::move(parts), most_parts);
}

}  // namespace funclearn
