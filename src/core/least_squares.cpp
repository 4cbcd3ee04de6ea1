#include "least_squares.h"

#include <algorithm>

namespace funclearn {
namespace {

// Rows are padded and rotated in whole, aligned packets. What a packet touches
// outside the live triangle is never read.
constexpr Index kPacket = 2;
using Packet = Eigen::Array<double, kPacket, 1>;
using PacketMap = Eigen::Map<Packet>;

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

void RidgeLeastSquares::drop_last_column() {
  --columns_;
  penalised_squares_ += scales_[columns_] * square(targets_[columns_]);
}

Vector RidgeLeastSquares::solve() const {
  Vector solution = targets_.head(columns_);
  for (Index j = columns_ - 1; j > 0; --j) {
    const double known = solution[j];
    for (Index i = 0; i < j; ++i) solution[i] -= known * triangle_(j, i);
  }
  return solution;
}

double RidgeLeastSquares::residual_squares(const Vector& solution) const {
  return std::max(0.0,
                  penalised_squares_ - square(ridge_) * solution.squaredNorm());
}

}  // namespace funclearn
