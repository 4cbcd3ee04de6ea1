#ifndef FUNCLEARN_CORE_POPULATIONS_LINK_H_
#define FUNCLEARN_CORE_POPULATIONS_LINK_H_

#include <cmath>

// A `link` maps a parameter to the scale on which it varies evenly between
// people. R's to_link() and from_link() call these too.

namespace funclearn {

// The inverse hyperbolic sine is like the identity near 0, and like the log far
// from it on either side.
enum class Link { kIdentity, kLog, kLogit, kAsinh };

// From a parameter's `value` to the link's scale. `least` and `most` are the
// parameter's limits, which only the logit reads.
inline double to_link(Link link, double value, double least, double most) {
  if (link == Link::kLog) return std::log(value);
  if (link == Link::kAsinh) return std::asinh(value);
  if (link == Link::kIdentity) return value;
  const double share = (value - least) / (most - least);
  return std::log(share / (1 - share));
}

// The way back, from a `latent` value on the link's scale. Only the logit keeps
// the result within the limits.
inline double from_link(Link link, double latent, double least, double most) {
  if (link == Link::kLog) return std::exp(latent);
  if (link == Link::kAsinh) return std::sinh(latent);
  if (link == Link::kIdentity) return latent;
  return least + (most - least) / (1 + std::exp(-latent));
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_LINK_H_
