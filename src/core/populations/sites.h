#ifndef FUNCLEARN_CORE_POPULATIONS_SITES_H_
#define FUNCLEARN_CORE_POPULATIONS_SITES_H_

#include <map>
#include <vector>

#include "linalg/gaussian.h"
#include "populations/cells.h"
#include "populations/chart.h"

// A cell's `site` is a quadratic that stands in for its log-likelihood where
// its posterior lies. A site and a population give a normal distribution, from
// which the sampler proposes. The exact likelihood then accepts or refuses, so
// a poor site costs only time.

namespace funclearn {

// shift' x - x' precision x / 2
struct Site {
  Matrix precision;
  Vector shift;

  Vector gradient(const Vector& at) const {
    return shift - precision.lazyProduct(at);
  }
  Site& operator+=(const Site& other) {
    precision += other.precision;
    shift += other.shift;
    return *this;
  }
};

// A first site, from the widths of the cell's peak. Sites are flat along the
// discrete latents.
Site first_site(Cells& cells, Index cell);

struct FittedSite {
  Site site;
  double misfit;  // how far the log posterior lies from the quadratic
};

// Fits a site anew in some chart, by regression on the likelihood around
// `centre`, wherever the `last` site and the cell's `prior` have their weight.
FittedSite fitted_site(Cells& cells, Index cell, const Chart& chart,
                       const Site& last, const Vector& centre,
                       const Site& prior, const Random& random);

// A normal distribution, by its precision.
class Normal {
 public:
  Normal(Vector mean, const Matrix& precision);
  // From the gradient of its log density at some point.
  Normal(const Vector& point, const Vector& gradient, const Matrix& precision);

  const Vector& mean() const { return mean_; }
  // To and from independent standard normal numbers.
  Vector standardised(const Vector& point) const;
  Vector point_at(const Vector& standard) const;
  Vector draw(const Random& random) const;
  double log_peak() const { return log_peak_; }
  double log_density(const Vector& point) const;
  // Of each column.
  Array log_densities(const Matrix& points) const;

 private:
  Cholesky factor_;
  Vector mean_;
  double log_peak_;
};

// What a distribution says of a participant before their data are seen. Their
// latent values are stacked, cell after cell.
class PersonPrior {
 public:
  PersonPrior(const Population& population, const Distribution& distribution);

  Vector mean(const Indices& cells) const {
    return stacked(predictors_, cells);
  }
  const Matrix& precision(Index cell_count) const {
    return shape(cell_count).precision;
  }
  Normal normal(const Indices& cells) const {
    return {mean(cells), precision(size_of(cells))};
  }
  double log_density(const Indices& cells, const Vector& values) const;
  Site site(const Indices& cells) const;
  // The prior times a site, as a distribution of the `block` of the stacked
  // `values`, given the others.
  Normal guide(const Indices& cells, const Site& site, const Vector& values,
               const Indices& block) const;
  // The same for all the values, with the site widened by raising it to a
  // `power` of at most 1.
  Normal widened_guide(const Indices& cells, const Site& site,
                       double power) const;

 private:
  Matrix predictors_;
  Matrix between_;
  Vector within_;
  // By the number of cells.
  struct Shape {
    Matrix precision;
    double log_peak;
  };
  const Shape& shape(Index cell_count) const;
  mutable std::map<Index, Shape> shapes_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_SITES_H_
