#include "responses/drawings.h"

#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "memo.h"
#include "responses/drawing_density.h"
#include "responses/rough_drawings.h"

namespace funclearn {
namespace {

// Of a drawing, which follows one of its belief's components.
double log_density(const Believed& drawing, const Smoother& smoother,
                   const Vector& parameters, Vector* gradient) {
  const std::vector<BinMoments>& components = drawing.belief->components;
  Array shares(components.size());
  Matrix gradients(parameters.size(), shares.size());
  for (Index k = 0; k < shares.size(); ++k) {
    Vector own = Vector::Zero(parameters.size());
    shares[k] =
        std::log(components[k].weight) +
        drawing_log_density(*drawing.bins, components[k], smoother, parameters,
                            gradient != nullptr ? &own : nullptr);
    gradients.col(k) = own;
  }
  const double total = to_shares(shares);
  if (gradient != nullptr) *gradient += gradients.lazyProduct(shares.matrix());
  return total;
}

class DrawingState : public State {
 public:
  explicit DrawingState(std::vector<Believed> drawings)
      : drawings_(std::move(drawings)) {}

  Vector pointwise(const Vector& parameters) const override {
    return log_densities(parameters, nullptr);
  }

  double total(const Vector& parameters, Vector* gradient) const override {
    if (gradient != nullptr) gradient->setZero();
    return log_densities(parameters, gradient).sum();
  }

  PerLane rough_totals(const Batch& parameters) const override {
    return rough_log_density(drawings_, parameters, memory_);
  }

  double rmse() const override {
    double squares = 0;
    Index count = 0;
    for (const Believed& drawing : drawings_) {
      Vector errors = drawing.bins->means;
      for (const BinMoments& component : drawing.belief->components) {
        errors -= component.weight * component.mean;
      }
      squares += errors.squaredNorm();
      count += drawing.bins->means.size();
    }
    return std::sqrt(squares / static_cast<double>(count));
  }

  Index footprint() const override {
    Index count = 0;
    for (const Believed& drawing : drawings_) {
      const Index own = drawing.belief->footprint();
      // The memory holds half of each covariance.
      count += own / drawing.belief.use_count() + own / 2 + 20;
    }
    return count;
  }

 private:
  Vector log_densities(const Vector& parameters, Vector* gradient) const {
    Vector result(drawings_.size());
    Smoother smoother;
    for (Index i = 0; i < result.size(); ++i) {
      const Bins& bins = *drawings_[i].bins;
      if (i == 0 || !bins.lie_like(*drawings_[i - 1].bins)) {
        smoother = Smoother(bins.centres.rows().col(0),
                            parameters[kHandSmoothing] * bins.picture.span,
                            gradient != nullptr);
      }
      result[i] = log_density(drawings_[i], smoother, parameters, gradient);
    }
    return result;
  }

  std::vector<Believed> drawings_;
  mutable SmoothingMemory memory_;
};

class DrawingLikelihood : public Likelihood {
 public:
  DrawingLikelihood(std::vector<Prompt> prompts, std::vector<Drawing> drawings)
      : prompts_(std::move(prompts)),
        drawings_(std::move(drawings)),
        bins_(drawings_.begin(), drawings_.end()),
        alike_(first_alike(drawings_)),
        copies_(drawings_.size()) {
    for (const Index first : alike_) ++copies_[first];
  }

  Index response_count() const override { return size_of(drawings_); }
  Index parameter_count() const override { return kDrawingParameterCount; }
  bool has_rough_totals() const override { return true; }

  StatePtr state(const Vector& setting,
                 const Indices& responses) const override {
    interrupt();
    std::vector<Believed> drawings;
    drawings.reserve(responses.size());
    for (const Index response : responses) {
      const Index first = alike_[response];
      const auto make = [&] { return believed(drawings_[first], setting); };
      const auto own =
          copies_[first] > 1 ? shared_.get(first, setting, make) : make();
      drawings.push_back({&bins_[response], own});
    }
    return std::make_shared<DrawingState>(std::move(drawings));
  }

 private:
  std::shared_ptr<const BinBelief> believed(const Drawing& drawing,
                                            const Vector& setting) const {
    const Prompt& prompt = prompts_[drawing.prompt];
    const BeliefPtr belief = beliefs_.get(drawing.prompt, setting, [&] {
      return prompt.learner->learn(setting, prompt.points);
    });
    auto result = std::make_shared<BinBelief>();
    for (Component& own :
         belief->run_components(drawing.points.x, drawing.bins)) {
      result->components.emplace_back(std::move(own));
    }
    return result;
  }

  std::vector<Prompt> prompts_;
  std::vector<Drawing> drawings_;
  std::vector<Bins> bins_;
  Indices alike_;
  Indices copies_;
  // Many people see the same prompt, and many draw over all of the same place.
  mutable Memo<Belief> beliefs_;
  mutable Memo<BinBelief> shared_;
};

}  // namespace

Indices first_alike(const std::vector<Drawing>& drawings) {
  std::map<std::tuple<Index, std::vector<double>, Starts>, Index> firsts;
  Indices result;
  for (const Drawing& drawing : drawings) {
    const Vector& x = drawing.points.x;
    const std::vector<double> places(x.data(), x.data() + x.size());
    result.push_back(firsts
                         .try_emplace({drawing.prompt, places, drawing.bins},
                                      size_of(result))
                         .first->second);
  }
  return result;
}

LikelihoodPtr drawing_likelihood(std::vector<Prompt> prompts,
                                 std::vector<Drawing> drawings) {
  return std::make_shared<DrawingLikelihood>(std::move(prompts),
                                             std::move(drawings));
}

}  // namespace funclearn
