#include "responses/drawing_bins.h"

#include <utility>

namespace funclearn {

Bins::Bins(const Drawing& drawing)
    : centres(average_rows(drawing.points.x, drawing.bins)),
      means(average_rows(drawing.points.y, drawing.bins)),
      tremor_shares(means.size()),
      picture(drawing.picture) {
  for (Index b = 0; b < means.size(); ++b) {
    tremor_shares[b] =
        1 / static_cast<double>(drawing.bins[b + 1] - drawing.bins[b]);
  }
}

bool Bins::lie_like(const Bins& other) const {
  return picture.span == other.picture.span &&
         means.size() == other.means.size() &&
         centres.rows() == other.centres.rows();
}

BinMoments::BinMoments(Component component)
    : Moments(std::move(component.moments)),
      weight(component.weight),
      departure(Vector::Zero(mean.size())) {
  if (component.centre.size() > 0) departure = mean - component.centre;
  // What is drawn is the curve, so observation noise plays no part.
  covariance.diagonal().array() += jitter;
}

}  // namespace funclearn
