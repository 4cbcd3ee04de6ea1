#include "least_squares.h"

#include <algorithm>
#include <cmath>

namespace funclearn {
namespace {

// Rows are padded and rotated in whole, aligned packets. What a packet touches
// outside the live triangle is never read.
constexpr Index kPacket = 2;
using Packet = Eigen::Array<double, kPacket, 1>;
using PacketMap = Eigen::Map<Packet>;
constexpr Index kBlock = 8;
using Block = Eigen::Array<double, kBlock, 1>;
using BlockMap = Eigen::Map<Block>;

Index padded(Index count) { return (count + kPacket - 1) / kPacket * kPacket; }

}  // namespace

RidgeLeastSquares::RidgeLeastSquares(Index columns, double ridge)
    : columns_(columns),
      ridge_(ridge),
      triangle_(Matrix::Zero(padded(columns), columns)),
      scales_(Vector::Constant(columns, square(ridge))),
      targets_(Vector::Zero(columns)),
      row_(Vector::Zero(padded(columns))) {}

void RidgeLeastSquares::add_row(double target) {
  const Index columns = columns_;
  row_.tail(row_.size() - columns).setZero();
  double* const row = row_.data();
  double inverse_weight = 1;
  for (Index i = 0; i < columns; ++i) {
    const double pivot = row[i];
    const double ratio = pivot / scales_[i];
    const double next_inverse_weight = inverse_weight + pivot * ratio;
    const double next_weight = 1 / next_inverse_weight;
    const double keep = inverse_weight * next_weight;
    const double take = ratio * next_weight;
    scales_[i] += square(pivot) / inverse_weight;
    inverse_weight = next_inverse_weight;

    double* const stored = triangle_.col(i).data();
    for (Index j = (i + 1) / kPacket * kPacket; j < columns; j += kPacket) {
      const Packet incoming = PacketMap(row + j);
      const Packet held = PacketMap(stored + j);
      PacketMap(row + j) = incoming - pivot * held;
      PacketMap(stored + j) = keep * held + take * incoming;
    }
    const double held = targets_[i];
    targets_[i] = keep * held + take * target;
    target -= pivot * held;
  }
  penalised_squares_ += square(target) / inverse_weight;
}

// One pass over the rows both applies a reflection and gathers the products
// that the next one needs.
void RidgeLeastSquares::add_rows(const Matrix& rows) {
  // Transposed, so that a block of columns is updated in registers.
  const Index count = rows.rows();
  const Index width = columns_ + 1;
  Matrix work(width + kBlock, count);
  work.topRows(width) = rows.transpose();
  work.bottomRows(kBlock).setZero();
  Vector pivots = Vector::Zero(count);
  Vector previous(count);
  Vector products(work.rows());
  Vector removed = Vector::Zero(work.rows());
  for (Index i = 0; i < width; ++i) {
    previous.swap(pivots);
    pivots = work.row(i).transpose() - removed[i] * previous;
    for (Index j = i / kPacket * kPacket; j < width; j += kBlock) {
      const Block change = BlockMap(&removed[j]);
      Block sum = Block::Zero();
      double* entries = &work(j, 0);
      for (Index r = 0; r < count; ++r, entries += work.rows()) {
        const Block updated = BlockMap(entries) - previous[r] * change;
        sum += pivots[r] * updated;
        BlockMap{entries} = updated;
      }
      BlockMap(products.data() + j) = sum;
    }
    if (i == columns_) break;

    const double scale = scales_[i];
    scales_[i] += products[i];
    const double inverse = 1 / scales_[i];
    const double old_share = 1 / (1 + std::sqrt(scales_[i] / scale));
    const auto reflect = [&](double& held, Index j) {
      const double before = held;
      held = (scale * before + products[j]) * inverse;
      removed[j] = held + old_share * (before - held);
    };
    for (Index j = i + 1; j < columns_; ++j) reflect(triangle_(j, i), j);
    reflect(targets_[i], columns_);
    removed[i] = 0;
  }
  penalised_squares_ += products[columns_];
}

void RidgeLeastSquares::drop_last_column() {
  --columns_;
  penalised_squares_ += scales_[columns_] * square(targets_[columns_]);
}

Vector RidgeLeastSquares::solve() const {
  Vector solution = targets_.head(columns_);
  // Four unknowns at a time, as they lie side by side in each stored row.
  Index end = columns_;
  for (; end >= 4; end -= 4) {
    const Index first = end - 4;
    const auto entry = [&](Index i, Index j) {
      return triangle_(first + j, first + i);
    };
    const double d = solution[first + 3];
    const double c = solution[first + 2] - entry(2, 3) * d;
    const double b = solution[first + 1] - entry(1, 3) * d - entry(1, 2) * c;
    const double a =
        solution[first] - entry(0, 3) * d - entry(0, 2) * c - entry(0, 1) * b;
    const Eigen::Vector4d known(a, b, c, d);
    solution.segment<4>(first) = known;
    for (Index i = 0; i < first; ++i) {
      solution[i] -= known.dot(triangle_.col(i).segment<4>(first));
    }
  }
  for (Index j = end - 1; j > 0; --j) {
    for (Index i = 0; i < j; ++i) solution[i] -= solution[j] * triangle_(j, i);
  }
  return solution;
}

double RidgeLeastSquares::residual_squares(const Vector& solution) const {
  return std::max(0.0,
                  penalised_squares_ - square(ridge_) * solution.squaredNorm());
}

}  // namespace funclearn
