#ifndef FUNCLEARN_CORE_LINALG_RUNNING_PRODUCT_H_
#define FUNCLEARN_CORE_LINALG_RUNNING_PRODUCT_H_

#include <cmath>

#include "types.h"

namespace funclearn {

// The sum of the logs of many values, with one logarithm for several. None of
// them may pass 1e200 or its inverse.
class RunningProduct {
 public:
  void multiply(double value) {
    product_ *= value;
    if (product_ > 1e-100 && product_ < 1e100) return;
    sum_ += std::log(product_);
    product_ = 1;
  }
  double log() const { return sum_ + std::log(product_); }

 private:
  double sum_ = 0;
  double product_ = 1;
};

inline double sum_of_logs(const Array& values) {
  RunningProduct product;
  for (Index i = 0; i < values.size(); ++i) product.multiply(values[i]);
  return product.log();
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LINALG_RUNNING_PRODUCT_H_
