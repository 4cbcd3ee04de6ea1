#include "responses/searches.h"

#include <utility>

namespace funclearn {
namespace {

// Goes along runs, and says what is on offer before a row.
class SearchWalk {
 public:
  SearchWalk(const Searcher& searcher, const Vector& setting)
      : searcher_(searcher),
        belief_(setting),
        candidates_(first_indices(searcher.candidates)) {}

  void start(const Run& run) {
    run_ = &run;
    next_ = 0;
    belief_.start(run);
    open_.setOnes(run.places.size());
  }

  // The rows must ascend.
  void offer(Index row, Offers& offers, Index column) {
    for (; next_ < row; ++next_) {
      belief_.see(*run_, next_);
      if (!searcher_.repeats) open_[run_->at[next_]] = 0;
    }
    const Marginals believed = belief_.marginals(candidates_);
    if (!(believed.mean + believed.sd).allFinite()) {
      throw Error(
          "The learner's belief at some candidates grows past what a number "
          "can hold.");
    }
    offers.mean.col(column) = believed.mean;
    offers.sd.col(column) = believed.sd;
    offers.open.col(column) = open_.head(searcher_.candidates);
    auto distance = offers.distance.col(column);
    distance.setConstant(kInfinity);
    if (row == 0) distance.setZero();
    const auto x = run_->places.head(searcher_.candidates).array();
    for (Index before = row - 1;
         before >= 0 && run_->steps[before] == run_->steps[row - 1]; --before) {
      distance =
          distance.min((x - run_->x(before)).abs() * (1 / searcher_.spacing));
    }
  }

 private:
  const Searcher& searcher_;
  RunningBelief belief_;
  Indices candidates_;
  const Run* run_ = nullptr;
  Index next_ = 0;  // the first row that has not been seen
  Array open_;
};

class SearchLikelihood : public Likelihood {
 public:
  SearchLikelihood(Searcher searcher, std::vector<Run> runs,
                   std::vector<Turn> picks)
      : searcher_(searcher), runs_(std::move(runs)), picks_(std::move(picks)) {}

  Index response_count() const override { return size_of(picks_); }
  Index parameter_count() const override { return kPickParameterCount; }
  bool has_quick_states() const override {
    const LearnerPtr& learner = runs_.at(0).observer.learner;
    return !learner || learner->updates();
  }

  StatePtr state(const Vector& setting,
                 const Indices& responses) const override {
    SearchWalk walk(searcher_, setting);
    Offers offers(searcher_.candidates, size_of(responses));
    Indices picked(responses.size());
    Turn last{-1, 0};
    for (Index i = 0; i < size_of(responses); ++i) {
      if (i % 256 == 0) interrupt();
      const Turn& turn = picks_[responses[i]];
      const Run& run = runs_[turn.run];
      if (turn.run != last.run || turn.asked < last.asked) walk.start(run);
      walk.offer(run.asked[turn.asked], offers, i);
      picked[i] = run.at[run.asked[turn.asked]];
      last = turn;
    }
    // A fit must not depend on who was fitted before.
    if (responses != started_for_) {
      started_for_ = responses;
      start_ = std::make_shared<Vector>();
    }
    return pick_state(std::move(offers), picked, start_);
  }

 private:
  Searcher searcher_;
  std::vector<Run> runs_;
  std::vector<Turn> picks_;
  mutable Indices started_for_;
  mutable std::shared_ptr<Vector> start_;
};

}  // namespace

Offers offers_in(const Searcher& searcher, const Vector& setting,
                 const Run& run) {
  SearchWalk walk(searcher, setting);
  walk.start(run);
  Offers offers(searcher.candidates, size_of(run.asked));
  for (Index i = 0; i < size_of(run.asked); ++i) {
    walk.offer(run.asked[i], offers, i);
  }
  return offers;
}

Run simulate_search(const Searcher& searcher, const Vector& setting,
                    const Vector& parameters, Run run, const VectorView& hidden,
                    double noise_sd, const Random& random) {
  SearchWalk walk(searcher, setting);
  walk.start(run);
  Offers offers(searcher.candidates, 1);
  for (const Index row : run.asked) {
    walk.offer(row, offers, 0);
    // The first of independent exponential clocks rings in proportion to its
    // rate.
    Array rates = offers.chances(parameters);
    for (Index c = 0; c < rates.size(); ++c) {
      rates[c] /= -std::log(random.uniform());
    }
    rates.maxCoeff(&run.at[row]);
    run.y[row] = hidden[run.at[row]] + noise_sd * random.normal();
  }
  return run;
}

LikelihoodPtr search_likelihood(Searcher searcher, std::vector<Run> runs,
                                std::vector<Turn> picks) {
  return std::make_shared<SearchLikelihood>(searcher, std::move(runs),
                                            std::move(picks));
}

}  // namespace funclearn
