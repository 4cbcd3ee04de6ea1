#ifndef FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_
#define FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_

#include <vector>

#include "populations/sittings.h"

// A participant's log-likelihood with their own parameters integrated out.

namespace funclearn {

// The integral under one `distribution`, which is then simply the participant's
// prior.
double log_evidence(Sittings& sittings, Index participant,
                    const Distribution& distribution, const Random& random);

// The integral under the population of each of the `draws`, with the chance
// that the participant guesses summed out too. Leave-one-out cross-validation
// needs these.
Vector integrated_log_likelihoods(Sittings& sittings, Index participant,
                                  const std::vector<Draw>& draws,
                                  const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_
