#ifndef FUNCLEARN_CORE_PEDAGOGY_TEMPERING_H_
#define FUNCLEARN_CORE_PEDAGOGY_TEMPERING_H_

#include "types.h"

// Samples a standard normal prior times a likelihood that may be sharp, jump or
// have several modes. Particles are led there by tempering (Del Moral, Doucet
// and Jasra, 2006), and then run as Markov chains until their mean is precise.

namespace funclearn {

// The log-likelihood of each row.
using Evidence = std::function<Array(const Matrix& rows)>;

struct Tilt {
  Vector mean;
  Matrix covariance;
  // The Monte Carlo standard error of the mean, as a share of the SD.
  double error;
  Matrix draws;  // in rows. None if the likelihood is flat
};

// Errors are measured after multiplying by `loadings`, and work goes on until
// they are within the tolerance, or a limit is reached.
Tilt sample_tilt(const Evidence& evidence, const Matrix& loadings,
                 double tolerance, const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_PEDAGOGY_TEMPERING_H_
