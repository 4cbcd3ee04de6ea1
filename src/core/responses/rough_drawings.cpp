#include "responses/rough_drawings.h"

#include <cmath>

#include "kernels/matern.h"
#include "linalg/wide_lanes.h"
#include "responses/rough_smoother.h"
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
    const auto scaling = parameters.col(kErrorScaling);
    const PerLane growth = (scaling * std::log(picture.height)).exp();
    wander_variance = (growth * parameters.col(kErrorSd)).square();
    tremor_variance = (growth * parameters.col(kTremorSd)).square();
    per_length = (-scaling * std::log(picture.width)).exp() /
                 parameters.col(kErrorLength);
  }

  PerLane gain;
  PerLane sampled;  // the share of a sample's departure that is drawn
  double smoothness;
  PerLane wander_variance;
  PerLane tremor_variance;
  PerLane per_length;  // of the wander
};

// What is worked out on the way to one drawing's density.
struct Tables {
  RoughSmoother smoother;
  LaneTable wander;  // its covariance, at each distance
  LaneTable half;    // one row of the belief's covariance, smoothed on one side
  // The lower triangle of the drawing's covariance, with the residuals as a
  // last row.
  LaneTable system;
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

// Fills in the system, for one `component` of the belief. `centred` has its
// centre's heights above the picture's level.
struct Assembling {
  const Bins& bins;
  const BinMoments& component;
  const Vector& centred;
  const LaneHand& hand;
  Tables& tables;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    const Index size = centred.size();
    for (Index row = 0; row < size; ++row) {
      covariances<DoublesLike<AnyLanes>>(row);
      residual<DoublesLike<AnyLanes>>(row).write(tables.system.cell(size, row));
    }
  }

  template <typename Doubles>
  EIGEN_ALWAYS_INLINE Doubles residual(Index row) const {
    const RoughSmoother& smoother = tables.smoother;
    const Doubles centre = smoother.of_heights<Doubles>(row, centred.data());
    const Doubles departure =
        smoother.of_heights<Doubles>(row, component.departure.data());
    return bins.means[row] - bins.picture.level -
           Doubles::read(hand.gain.data()) * centre -
           Doubles::read(hand.sampled.data()) * departure;
  }

  template <typename Doubles>
  EIGEN_ALWAYS_INLINE void covariances(Index row) const {
    const RoughSmoother& smoother = tables.smoother;
    const Doubles sampled = Doubles::read(hand.sampled.data());
    const Doubles share = sampled * sampled;
    for (Index column = 0; column < smoother.end_of(row); ++column) {
      const double* const believed = &component.covariance(0, column);
      (share * smoother.of_heights<Doubles>(row, believed))
          .write(tables.half.cell(column));
    }
    for (Index column = 0; column <= row; ++column) {
      const Index place = bins.centres.place_of(row, column);
      const Doubles sum =
          Doubles::read(tables.wander.cell(place)) +
          smoother.of_cells<Doubles>(column, tables.half.cell(0));
      sum.write(tables.system.cell(row, column));
    }
    double* const diagonal = tables.system.cell(row, row);
    const Doubles tremor =
        Doubles::read(hand.tremor_variance.data()) * bins.tremor_shares[row];
    (Doubles::read(diagonal) + tremor).write(diagonal);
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
      const Doubles per_sd = inverse_root(rest<Doubles>(column, column));
      per_sd.write(system.cell(column, column));
      for (Index row = column + 1; row <= size; ++row) {
        (per_sd * rest<Doubles>(row, column)).write(system.cell(row, column));
      }
    }
  }

  // Of a cell, which the columns before it leave unexplained.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE Doubles rest(Index row, Index column) const {
    return Doubles::read(system.cell(row, column)) -
           cells_times_cells<Doubles>(system.cell(row), system.cell(column),
                                      column);
  }
};

// Works through one drawing after another, and keeps its room between them.
class LaneDensity {
 public:
  explicit LaneDensity(const Batch& parameters)
      : parameters_(parameters),
        hand_(parameters),
        stretches_(parameters.col(kUnevenness)) {}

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
    const Index size = bins.means.size();
    if (last_ == nullptr || !bins.lie_like(*last_)) {
      tables_.smoother.fit(bins.centres.rows().col(0),
                           parameters_.col(kHandSmoothing) * bins.picture.span);
    }
    last_ = &bins;
    hand_.adapt(parameters_, bins.picture);
    const Array& distances = bins.centres.distances();
    tables_.wander.resize(distances.size(), 1);
    in_widest_lanes(Wandering{distances, hand_, tables_.wander});
    tables_.half.resize(size, 1);
    tables_.system.resize(size + 1, size);
  }

  PerLane log_density(const Bins& bins, const BinMoments& component) {
    const Index size = bins.means.size();
    centred_ =
        (component.mean - component.departure).array() - bins.picture.level;
    in_widest_lanes(Assembling{bins, component, centred_, hand_, tables_});
    in_widest_lanes(Whitening{size, tables_.system});
    PerLane squares = PerLane::Zero();
    LogProduct per_sds;
    for (Index i = 0; i < size; ++i) {
      squares += PerLane::Map(tables_.system.cell(size, i)).square();
      per_sds.multiply(Lanes(PerLane::Map(tables_.system.cell(i, i))));
    }
    return per_sds.logs() + stretches_.log_densities(squares, size);
  }

  const Batch& parameters_;
  LaneHand hand_;
  LaneStretches stretches_;
  const Bins* last_ = nullptr;
  Vector centred_;
  Tables tables_;
};

}  // namespace

PerLane rough_log_density(const std::vector<Believed>& drawings,
                          const Batch& parameters) {
  const auto smoothnesses = parameters.col(kErrorSmoothness);
  if ((smoothnesses != smoothnesses[0]).any()) {
    return PerLane::Constant(std::nan(""));
  }
  LaneDensity density(parameters);
  PerLane totals = PerLane::Zero();
  for (const Believed& drawing : drawings) {
    totals += density.log_density(drawing);
  }
  return totals;
}

}  // namespace funclearn
