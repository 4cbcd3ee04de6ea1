#include "populations/sites.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {
namespace {

// 1, each value, and each product of two.
Vector quadratic_terms(const Vector& point) {
  const Index size = point.size();
  Vector terms(1 + size + size * (size + 1) / 2);
  terms.head(1 + size) << 1, point;
  for (Index j = 0, next = 1 + size; j < size; next += size - j++) {
    terms.segment(next, size - j) = point[j] * point.tail(size - j);
  }
  return terms;
}

// The quadratic that best fits some heights at standard normal points.
FittedSite fitted_quadratic(const Matrix& points, const Array& heights) {
  const Index size = points.rows();
  // A point over a cliff must not bend the fit where the posterior lies.
  std::vector<double> sorted(heights.data(), heights.data() + heights.size());
  std::sort(sorted.begin(), sorted.end());
  const Array relative = (heights - sorted[sorted.size() / 2]).max(-1e3);
  const Array weights = (1 + relative.min(0).square() / 4).rsqrt();
  Matrix terms(points.cols(), quadratic_terms(points.col(0)).size());
  for (Index i = 0; i < points.cols(); ++i) {
    terms.row(i) = weights[i] * quadratic_terms(points.col(i));
  }
  const Vector fitted =
      Cholesky(gram(terms), 0.5)
          .solve(terms.transpose() * (weights * relative).matrix());
  Matrix halves = Matrix::Zero(size, size);
  for (Index j = 0, next = 1 + size; j < size; next += size - j++) {
    halves.col(j).tail(size - j) = fitted.segment(next, size - j);
  }
  const double misfit =
      (terms * fitted - (weights * relative).matrix()).cwiseAbs().mean();
  return {{-halves - halves.transpose(), fitted.segment(1, size)}, misfit};
}

Matrix without_negative_part(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  return solver.eigenvectors() * solver.eigenvalues().cwiseMax(0).asDiagonal() *
         solver.eigenvectors().transpose();
}

}  // namespace

Site first_site(Cells& cells, Index cell) {
  const Population& population = cells.population();
  Vector precisions = Vector::Zero(population.size());
  for (const Index which : population.continuous()) {
    precisions[which] = 1 / square(cells.peak_width(cell, which)) -
                        1 / square(population.latents[which].spread);
  }
  return {precisions.asDiagonal(),
          precisions.cwiseProduct(cells.peaks().col(cell))};
}

FittedSite fitted_site(Cells& cells, Index cell, const Chart& chart,
                       const Site& last, const Vector& centre,
                       const Site& prior, const Random& random) {
  const Indices along = cells.population().continuous();
  const Index size = size_of(along);
  if (size == 0) return {last, 0};
  const Matrix precision = submatrix(prior.precision + last.precision, along);
  const Cholesky factor(precision, 0);
  const Normal around(elements(centre, along), precision);

  // What is fitted is how the log posterior departs from that normal's.
  const Index count = 3 * quadratic_terms(Vector::Zero(size)).size() + 10;
  Matrix points(size, count);
  Array heights(count);
  for (Index i = 0; i < count; ++i) {
    if (i % 2 == 0) interrupt();
    points.col(i) =
        i % 2 == 0 ? random.normals(size) : -points.col(i - 1).eval();
    const Vector moved = around.point_at(points.col(i));
    Vector coordinates = centre;
    for (Index k = 0; k < size; ++k) coordinates[along[k]] = moved[k];
    const Vector latent = chart.latent(coordinates);
    heights[i] = -kInfinity;
    if (!latent.allFinite()) continue;
    const double prior_gain =
        (latent - centre).dot(prior.gradient((latent + centre) / 2));
    heights[i] = cells.log_likelihood(cell, latent) + prior_gain -
                 chart.log_volume(latent) + points.col(i).squaredNorm() / 2;
  }
  if (2 * heights.isFinite().count() <= count + 2) return {last, kInfinity};
  const auto [departure, misfit] = fitted_quadratic(points, heights);

  // Less the prior, that is the likelihood's. It may be flat, but not convex.
  const Matrix prior_part = factor.whiten_columns(
      factor.whiten_columns(submatrix(prior.precision, along)).transpose());
  const Matrix curvature =
      factor.lower() *
      without_negative_part(departure.precision + Matrix::Identity(size, size) -
                            prior_part) *
      factor.lower().transpose();
  const Vector slopes = factor.lower() * departure.shift -
                        elements(prior.gradient(centre), along);
  const Vector shift = slopes + curvature * around.mean();
  Site site = last;
  for (Index j = 0; j < size; ++j) {
    site.shift[along[j]] = shift[j];
    for (Index i = 0; i < size; ++i) {
      site.precision(along[i], along[j]) = curvature(i, j);
    }
  }
  return {site, misfit};
}

Normal::Normal(Vector mean, const Matrix& precision)
    : factor_(precision, 0),
      mean_(std::move(mean)),
      log_peak_(factor_.log_sd_sum() -
                static_cast<double>(mean_.size()) * kLogTwoPi / 2) {}

Normal::Normal(const Vector& point, const Vector& gradient,
               const Matrix& precision)
    : Normal(point, precision) {
  mean_ += factor_.solve(gradient);
}

Vector Normal::standardised(const Vector& point) const {
  return factor_.lower().transpose().lazyProduct(point - mean_);
}

Vector Normal::point_at(const Vector& standard) const {
  return mean_ +
         factor_.lower().transpose().triangularView<Eigen::Upper>().solve(
             standard);
}

Vector Normal::draw(const Random& random) const {
  return point_at(random.normals(mean_.size()));
}

double Normal::log_density(const Vector& point) const {
  return log_peak_ - standardised(point).squaredNorm() / 2;
}

Array Normal::log_densities(const Matrix& points) const {
  const Matrix standard =
      (points.colwise() - mean_).transpose() * factor_.lower();
  return log_peak_ - standard.rowwise().squaredNorm().array() / 2;
}

PersonPrior::PersonPrior(const Population& population,
                         const Distribution& distribution)
    : predictors_(distribution.predictors(population)),
      between_(distribution.between_covariance()),
      within_(distribution.within_variances()) {}

const PersonPrior::Shape& PersonPrior::shape(Index cell_count) const {
  Shape& known = shapes_[cell_count];
  if (known.precision.size() == 0) {
    Matrix covariance = between_.replicate(cell_count, cell_count);
    covariance.diagonal() += within_.replicate(cell_count, 1);
    covariance.diagonal() *= 1 + 1e-12;
    const Cholesky factor(std::move(covariance), 0);
    known = {factor.inverse(),
             normal_log_density(0, factor.log_sd_sum(), factor.lower().rows())};
  }
  return known;
}

double PersonPrior::log_density(const Indices& cells,
                                const Vector& values) const {
  const Shape& own = shape(size_of(cells));
  const Vector away = values - mean(cells);
  return own.log_peak - away.dot(own.precision.lazyProduct(away)) / 2;
}

Site PersonPrior::site(const Indices& cells) const {
  const Matrix& own = precision(size_of(cells));
  return {own, own.lazyProduct(mean(cells))};
}

Normal PersonPrior::guide(const Indices& cells, const Site& site,
                          const Vector& values, const Indices& block) const {
  const Matrix& own = precision(size_of(cells));
  const Vector away = values - mean(cells);
  Vector gradient(block.size());
  Matrix both(block.size(), block.size());
  for (Index j = 0; j < gradient.size(); ++j) {
    const Index k = block[j];
    gradient[j] = site.shift[k] - site.precision.col(k).dot(values) -
                  own.col(k).dot(away);
    for (Index i = 0; i < gradient.size(); ++i) {
      both(i, j) = site.precision(block[i], k) + own(block[i], k);
    }
  }
  return {elements(values, block), gradient, both};
}

Normal PersonPrior::widened_guide(const Indices& cells, const Site& site,
                                  double power) const {
  const Vector centre = mean(cells);
  return {centre, power * site.gradient(centre),
          precision(size_of(cells)) + power * site.precision};
}

}  // namespace funclearn
