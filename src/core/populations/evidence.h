#ifndef FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_
#define FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_

#include <vector>

#include "populations/cells.h"

namespace funclearn {

// A participant's log-likelihood under each draw's population, with their own
// parameters and class integrated out, as leaving them out needs.
Vector integrated_log_likelihoods(Cells& cells, Index participant,
                                  const std::vector<Draw>& draws,
                                  const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_EVIDENCE_H_
