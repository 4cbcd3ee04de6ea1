#include "responses/rough_drawings.h"

#include <cmath>

#include "kernels/matern.h"
#include "linalg/wide_lanes.h"
#include "responses/softmax.h"

// This is drawing_density.cpp in lanes. The covariance needs double precision,
// since a tremor may be a thousandth of a belief's SD.

namespace funclearn {
namespace {

// The Hand of hand.h.
struct LaneHand {
  explicit LaneHand(const Batch& parameters)
      : gain(1 - parameters.col(kDamping)),
        sampled(gain * parameters.col(kShare)),
        smoothness(parameters(0, kErrorSmoothness)) {}

  void adapt(const Batch& parameters, const Picture& picture) {
    const Lanes scaling(parameters.col(kErrorScaling));
    const PerLane growth =
        quick_exp2(scaling * std::log2(picture.height)).doubles();
    wander_variance = (growth * parameters.col(kErrorSd)).square();
    tremor_variance = (growth * parameters.col(kTremorSd)).square();
    per_length = quick_exp2(scaling * -std::log2(picture.width)).doubles() /
                 parameters.col(kErrorLength);
  }

  PerLane gain;
  PerLane sampled;  // the share of a sample's departure that is drawn
  double smoothness;
  PerLane wander_variance;
  PerLane tremor_variance;
  PerLane per_length;  // of the wander
};

// Fills in the wander.
struct Wandering {
  const Array& distances;
  const LaneHand& hand;
  LaneTable& wander;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    using Doubles = DoublesLike<AnyLanes>;
    const SimpleMatern form(hand.smoothness);
    const Doubles per_length = Doubles::read(hand.per_length.data());
    const Doubles variance = Doubles::read(hand.wander_variance.data());
    for (Index i = 0; i < distances.size(); ++i) {
      const Doubles z = smaller(form.exponent(per_length * distances[i]),
                                SimpleMatern::kFarthest);
      (variance * form.correlation(z, fine_exp(0 - z))).write(wander.cell(i));
    }
  }
};

// Writes the `system`. It is the lower triangle of the drawing's covariance,
// with the residuals as a last row.
struct Assembling {
  const Bins& bins;
  const LaneHand& hand;
  const LaneTable& smoothed;  // see SmoothedBeliefs
  const LaneTable& wander;
  LaneTable& system;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    using Doubles = DoublesLike<AnyLanes>;
    const Index size = bins.means.size();
    double* const residuals = system.cell(size);
    const Doubles gain = Doubles::read(hand.gain.data());
    const Doubles sampled = Doubles::read(hand.sampled.data());
    const Doubles tremor = Doubles::read(hand.tremor_variance.data());
    for (Index row = 0; row < size; ++row) {
      const double* const believed =
          smoothed.cell(SmoothedBeliefs::start_of(row));
      const Doubles centre = Doubles::read(believed);
      const Doubles departure = Doubles::read(believed + kLanes);
      const double height = bins.means[row] - bins.picture.level;
      (height - gain * centre - sampled * departure)
          .write(residuals + row * kLanes);

      for (Index column = 0; column <= row; ++column) {
        const Index place = bins.centres.place_of(row, column);
        const Doubles of_belief = Doubles::read(
            believed + (SmoothedBeliefs::kMeans + column) * kLanes);
        const Doubles sum =
            sampled * sampled * of_belief + Doubles::read(wander.cell(place));
        sum.write(system.cell(row, column));
      }
      double* const variance = system.cell(row, row);
      (Doubles::read(variance) + tremor * bins.tremor_shares[row])
          .write(variance);
    }
  }
};

// Replaces the covariance of so many bins by its Cholesky factor, whose
// diagonal is kept as inverses. The same steps whiten the residuals.
struct Whitening {
  Index size;
  LaneTable& system;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    using Doubles = DoublesLike<AnyLanes>;
    for (Index column = 0; column < size; ++column) {
      Doubles per_sd = 0;
      for (Index first = column; first <= size; first += kTeamSize) {
        const Team<Index> rows = team_from(first, size + 1);
        const Team<Doubles> rests = unexplained<Doubles>(rows, column);
        // The column starts with its variance.
        if (first == column) per_sd = inverse_root(rests[0]);
        FUNCLEARN_UNROLLED
        for (Index i = 0; i < kTeamSize; ++i) {
          (per_sd * rests[i]).write(system.cell(rows[i], column));
        }
      }
      per_sd.write(system.cell(column, column));
    }
  }

  // Some cells of a `column`, less what the columns before it explain.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE Team<Doubles> unexplained(const Team<Index>& rows,
                                                Index column) const {
    Team<CellRow> cells;
    FUNCLEARN_UNROLLED
    for (Index i = 0; i < kTeamSize; ++i) cells[i] = {system.cell(rows[i])};
    Team<Doubles> rests =
        sum_products<Doubles>({system.cell(column)}, column, cells);
    FUNCLEARN_UNROLLED
    for (Index i = 0; i < kTeamSize; ++i) {
      rests[i] = cells[i].at<Doubles>(column) - rests[i];
    }
    return rests;
  }
};

// Works through one drawing after another, and keeps its room between them.
class LaneDensity {
 public:
  LaneDensity(const Batch& parameters, SmoothingMemory& memory)
      : parameters_(parameters),
        hand_(parameters),
        stretches_(parameters.col(kUnevenness)),
        beliefs_(parameters.col(kHandSmoothing), memory) {}

  PerLane log_density(const Believed& drawing) {
    const Bins& bins = *drawing.bins;
    turn_to(bins);
    PerLane total = PerLane::Constant(-kInfinity);
    for (const BinMoments& component : drawing.belief->components) {
      const PerLane own =
          std::log(component.weight) + log_density(bins, component);
      // A lane that cannot be had stays NaN.
      total = total.binaryExpr(own, [](double a, double b) {
        return std::isnan(b) || a == -kInfinity ? b : log_add(a, b);
      });
    }
    return total;
  }

 private:
  // Works out all that does not depend on the belief.
  void turn_to(const Bins& bins) {
    hand_.adapt(parameters_, bins.picture);
    const Array& distances = bins.centres.distances();
    wander_.resize(distances.size(), 1);
    in_widest_lanes(Wandering{distances, hand_, wander_});
  }

  PerLane log_density(const Bins& bins, const BinMoments& component) {
    const Index size = bins.means.size();
    system_.resize(size + 1, size);
    in_widest_lanes(Assembling{bins, hand_, beliefs_.next(bins, component),
                               wander_, system_});
    in_widest_lanes(Whitening{size, system_});
    PerLane squares = PerLane::Zero();
    LogProduct per_sds;
    for (Index i = 0; i < size; ++i) {
      squares += PerLane::Map(system_.cell(size, i)).square();
      per_sds.multiply(Lanes(PerLane::Map(system_.cell(i, i))));
    }
    return per_sds.logs() + stretches_.log_densities(squares, size);
  }

  const Batch& parameters_;
  LaneHand hand_;
  LaneStretches stretches_;
  SmoothedBeliefs beliefs_;
  LaneTable wander_;  // its covariance, at each distance
  LaneTable system_;
};

}  // namespace

PerLane rough_log_density(const std::vector<Believed>& drawings,
                          const Batch& parameters, SmoothingMemory& memory) {
  const auto smoothnesses = parameters.col(kErrorSmoothness);
  if ((smoothnesses != smoothnesses[0]).any()) {
    return PerLane::Constant(std::nan(""));
  }
  LaneDensity density(parameters, memory);
  PerLane totals = PerLane::Zero();
  for (const Believed& drawing : drawings) {
    totals += density.log_density(drawing);
  }
  return totals;
}

}  // namespace funclearn
