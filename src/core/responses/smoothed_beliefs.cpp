#include "responses/smoothed_beliefs.h"

#include "linalg/wide_lanes.h"

namespace funclearn {
namespace {

// Writes one component's table. `centred` has its centre's heights above the
// picture's level.
struct Smoothing {
  const RoughSmoother& smoother;
  const BinMoments& component;
  const Vector& centred;
  LaneTable& half;  // two rows of the covariance, smoothed on one side
  LaneTable& table;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    using Doubles = DoublesLike<AnyLanes>;
    const Index size = centred.size();
    for (Index row = 0; row < size; ++row) {
      const auto [centre, departure] =
          smoother.smooth<Doubles>(row, NumberRow{centred.data()},
                                   NumberRow{component.departure.data()});
      centre.write(table.cell(SmoothedBeliefs::start_of(row)));
      departure.write(table.cell(SmoothedBeliefs::start_of(row) + 1));
    }
    for (Index row = 0; row < size; row += 2) {
      smooth_both_sides<Doubles>(row, partner_of(row, size));
    }
  }

  // Writes one `row` of the covariance, for the columns before the `end`.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE void smooth_one_side(Index row, Index end,
                                           double* cells) const {
    for (Index column = 0; column < end; column += 2) {
      const Index partner = partner_of(column, end);
      const auto [first, second] = smoother.smooth<Doubles>(
          row, NumberRow{&component.covariance(0, column)},
          NumberRow{&component.covariance(0, partner)});
      first.write(cells + column * kLanes);
      second.write(cells + partner * kLanes);
    }
  }

  template <typename Doubles>
  EIGEN_ALWAYS_INLINE void smooth_both_sides(Index row, Index partner) const {
    const Index end = smoother.end_of(partner);
    smooth_one_side<Doubles>(row, end, half.cell(0));
    smooth_one_side<Doubles>(partner, end, half.cell(1));
    for (Index column = 0; column <= partner; ++column) {
      const auto [first, second] = smoother.smooth<Doubles>(
          column, CellRow{half.cell(0)}, CellRow{half.cell(1)});
      if (column <= row) first.write(covariance(row, column));
      second.write(covariance(partner, column));
    }
  }

  double* covariance(Index row, Index column) const {
    return table.cell(SmoothedBeliefs::start_of(row) + SmoothedBeliefs::kMeans +
                      column);
  }
};

}  // namespace

SmoothedBeliefs::SmoothedBeliefs(const PerLane& smoothings,
                                 SmoothingMemory& memory)
    : smoothings_(smoothings),
      are_shared_((smoothings == smoothings[0]).all()),
      memory_(memory) {
  if (are_shared_ && smoothings[0] != memory.smoothing) {
    memory.smoothing = smoothings[0];
    memory.tables.clear();
  }
}

const LaneTable& SmoothedBeliefs::next(const Bins& bins,
                                       const BinMoments& component) {
  const Index cells = start_of(bins.means.size());
  const Index number = count_++;
  table_.resize(cells, 1);
  if (are_shared_ && number < size_of(memory_.tables)) {
    const std::vector<double>& kept = memory_.tables[number];
    for (Index i = 0; i < cells; ++i) PerLane::Map(table_.cell(i)) = kept[i];
    return table_;
  }
  work_out(bins, component);
  if (are_shared_) {
    std::vector<double>& kept = memory_.tables.emplace_back(cells);
    for (Index i = 0; i < cells; ++i) kept[i] = *table_.cell(i);
  }
  return table_;
}

void SmoothedBeliefs::work_out(const Bins& bins, const BinMoments& component) {
  if (fitted_ == nullptr || !bins.lie_like(*fitted_)) {
    smoother_.fit(bins.centres.rows().col(0), smoothings_ * bins.picture.span);
    fitted_ = &bins;
  }
  centred_ = component.aim(0).array() - bins.picture.level;
  half_.resize(2, centred_.size());
  in_widest_lanes(Smoothing{smoother_, component, centred_, half_, table_});
}

}  // namespace funclearn
