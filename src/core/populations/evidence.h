#ifndef FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_
#define FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_

#include <vector>

#include "populations/cells.h"

// A participant's log-likelihood with their own parameters integrated out.

namespace funclearn {

// Under one distribution, which is then simply their prior.
double log_evidence(Cells& cells, Index participant,
                    const Distribution& distribution, const Random& random);

// Under each draw's population and with their class summed out, as leaving them
// out needs.
Vector integrated_log_likelihoods(Cells& cells, Index participant,
                                  const std::vector<Draw>& draws,
                                  const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_
