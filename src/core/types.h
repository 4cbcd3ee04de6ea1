#ifndef FUNCLEARN_CORE_TYPES_H_
#define FUNCLEARN_CORE_TYPES_H_

#include <Eigen/Core>
#include <functional>
#include <limits>
#include <stdexcept>

// R takes a condition's class from the C++ type's name, so this one is spelled
// like the package's R errors and stands outside the namespace.
// NOLINTNEXTLINE(readability-identifier-naming)
class funclearn_error : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

namespace funclearn {

using Error = funclearn_error;
using Index = Eigen::Index;
using Array = Eigen::ArrayXd;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using VectorView = Eigen::Ref<const Vector>;
using MatrixView = Eigen::Ref<const Matrix>;

// Long computations call this now and then. It throws to stop them.
using Interrupt = std::function<void()>;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kPi = 3.14159265358979323846;
inline constexpr double kLogTwoPi = 1.83787706640934548356;

constexpr double square(double value) { return value * value; }

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TYPES_H_
