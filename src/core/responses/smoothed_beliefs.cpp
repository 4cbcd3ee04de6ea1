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
  LaneTable& half;  // a team of the covariance's rows, smoothed on one side
  LaneTable& table;

  template <typename AnyLanes>
  EIGEN_ALWAYS_INLINE void run() const {
    using Doubles = DoublesLike<AnyLanes>;
    const Index size = centred.size();
    const std::array means{NumberRow{centred.data()},
                           NumberRow{component.departure.data()}};
    for (Index row = 0; row < size; ++row) {
      const auto [centre, departure] = smoother.smooth<Doubles>(row, means);
      centre.write(table.cell(SmoothedBeliefs::start_of(row)));
      departure.write(table.cell(SmoothedBeliefs::start_of(row) + 1));
    }
    for (Index row = 0; row < size; row += kTeamSize) {
      smooth_both_sides<Doubles>(team_from(row, size));
    }
  }

  // Writes one `row` of the covariance, for the columns before the `end`.
  template <typename Doubles>
  EIGEN_ALWAYS_INLINE void smooth_one_side(Index row, Index end,
                                           double* cells) const {
    for (Index column = 0; column < end; column += kTeamSize) {
      const Team<Index> columns = team_from(column, end);
      Team<NumberRow> curves;
      FUNCLEARN_UNROLLED
      for (Index i = 0; i < kTeamSize; ++i) {
        curves[i] = {&component.covariance(0, columns[i])};
      }
      const Team<Doubles> sums = smoother.smooth<Doubles>(row, curves);
      FUNCLEARN_UNROLLED
      for (Index i = 0; i < kTeamSize; ++i) {
        sums[i].write(cells + columns[i] * kLanes);
      }
    }
  }

  template <typename Doubles>
  EIGEN_ALWAYS_INLINE void smooth_both_sides(const Team<Index>& rows) const {
    const Index end = smoother.end_of(rows.back());
    Team<CellRow> curves;
    for (Index i = 0; i < kTeamSize; ++i) {
      smooth_one_side<Doubles>(rows[i], end, half.cell(i));
      curves[i] = {half.cell(i)};
    }
    for (Index column = 0; column <= rows.back(); ++column) {
      const Team<Doubles> sums = smoother.smooth<Doubles>(column, curves);
      FUNCLEARN_UNROLLED
      for (Index i = 0; i < kTeamSize; ++i) {
        if (column <= rows[i]) sums[i].write(covariance(rows[i], column));
      }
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
  half_.resize(kTeamSize, centred_.size());
  in_widest_lanes(Smoothing{smoother_, component, centred_, half_, table_});
}

}  // namespace funclearn
