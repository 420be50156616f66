#include "geometry/cap.hpp"

#include <algorithm>
#include <cmath>

namespace fulgor {
namespace {

constexpr int kRadialSteps = 1024;
constexpr int kGridSteps = 96;  ///< Along each of two coordinates.

/// The largest eigenvalue, by size, of the Hessian of a freeform's curve.
double bend_at(const FreeformSag& sag, Point p) {
  const double step = 1e-6 / sag.form.per_r0;
  const auto change = [&](double dx, double dy) {
    const Relief<double> after = sag.form.curve_at(sag.tables(), p.x + dx, p.y + dy);
    const Relief<double> before = sag.form.curve_at(sag.tables(), p.x - dx, p.y - dy);
    return Point{after.dz_dx - before.dz_dx, after.dz_dy - before.dz_dy, 0} * (0.5 / step);
  };
  const Point along_x = change(step, 0), along_y = change(0, step);
  return std::abs(along_x.x + along_y.y) / 2 + std::hypot((along_x.x - along_y.y) / 2, along_x.y);
}

/// The sag at one of a cap's samples.
Relief<double> sampled(const Patch& cap, Point p) {
  return cap.freeform ? cap.freeform->form.curve_at(cap.freeform->tables(), p.x, p.y) : sag_at(cap, p.x, p.y);
}

}  // namespace

Relief<double> sag_at(const Patch& cap, double x, double y) {
  return cap.freeform ? cap.freeform->at(x, y) : relief_of(cap.profile, x, y);
}

std::vector<Point> sag_samples(const Patch& cap) {
  const bool is_cell = is_rectangular(cap);
  const Point half =
      is_cell ? Point{cap.freeform->form.columns.pitch, cap.freeform->form.rows.pitch, 0} * 0.5 : Point{};
  double radius = is_cell ? length(half) : cap.radius;
  if (is_cell && cap.freeform->form.clear_radius > 0) radius = min(radius, cap.freeform->form.clear_radius);
  std::vector<Point> points;
  if (!cap.freeform || cap.freeform->is_rotationally_symmetric()) {
    const int steps = cap.freeform || cap.profile.term_count > 0 ? kRadialSteps : 1;  // A conic has no turning point.
    for (int i = 0; i <= steps; ++i) points.push_back({radius * i / steps, 0, 0});
    return points;
  }
  for (int i = 0; i <= kGridSteps; ++i) {
    for (int k = 0; k <= kGridSteps; ++k) {
      const double u = double(i) / kGridSteps, v = double(k) / kGridSteps;
      // Polynomials change fastest near the rim.
      points.push_back(is_cell ? Point{half.x * (2 * u - 1), half.y * (2 * v - 1), 0}
                               : about_z(radius * std::sin(kPi<double> / 2 * u), v, 0.0));
    }
  }
  return points;
}

std::array<double, 2> sag_range(const Patch& cap) {
  const std::vector<Point> points = sag_samples(cap);
  std::array<double, 2> range{kFar<double>, -kFar<double>};
  for (const Point p : points) {
    const double z = sampled(cap, p).z;
    range = {min(range[0], z), max(range[1], z)};
  }
  // A Zernike term of the highest order can pass its samples by a tenth of its range.
  const bool is_symmetric = !cap.freeform || cap.freeform->is_rotationally_symmetric();
  const double share = points.size() == 2 ? 0 : is_symmetric ? 1e-3 : 0.12;
  const double spacing = 2 * kPi<double> * cap.radius / kGridSteps;
  const double of_grid =
      cap.freeform ? min(cap.freeform->grid_range, cap.freeform->grid_bend * square(spacing) / 4) : 0;
  const double between_samples = share * (range[1] - range[0]) + of_grid;
  return {range[0] - between_samples, range[1] + between_samples};
}

double most_bend(const Patch& cap) {
  double most = 1e-6 / cap.radius;
  if (cap.freeform) {
    for (const Point p : sag_samples(cap))
      if (length(p) > 0) most = max(most, bend_at(*cap.freeform, p));  // A term in r has a point at the vertex.
    return 1.25 * most + cap.freeform->grid_bend;
  }
  const double step = cap.radius / kRadialSteps;
  double last_slope = 0;
  for (int i = 1; i <= kRadialSteps; ++i) {
    const double slope = sag_at(cap, i * step, 0).dz_dx;
    most = max(most, std::abs(slope - last_slope) / step);  // This bounds slope / r too, which is its mean.
    last_slope = slope;
  }
  return 1.1 * most;
}

double steepest_slope(const Patch& cap) {
  double most = 0;
  for (const Point p : sag_samples(cap)) {
    const Relief<double> sag = sampled(cap, p);
    most = max(most, std::hypot(sag.dz_dx, sag.dz_dy));
  }
  return most;
}

double size_of_terms(const Patch& cap) {
  const auto [low, high] = sag_range(cap);
  double size = cap.radius + high - low;
  const Profile<double>& profile = cap.freeform ? cap.freeform->form.profile : cap.profile;
  for (const double term : std::span(profile.terms, profile.term_count)) size += std::abs(term);
  if (!cap.freeform) return size;
  const Freeform<double>& form = cap.freeform->form;
  const double u = form.is_rectangular() ? form.columns.pitch / 2 * form.per_r0 : 1;
  const double v = form.is_rectangular() ? form.rows.pitch / 2 * form.per_r0 : 1;
  for (const SagSeries& each : cap.freeform->series)
    for (int k = 0; each.factor != SeriesFactor::grid && k < each.coefficients.size(); ++k)
      size += std::abs(cap.freeform->coefficients[each.coefficients.first + k]) *
              (each.factor == SeriesFactor::power_of_u ? std::pow(u, each.order) * std::pow(v, k) : 1);
  return size + cap.freeform->grid_range + cap.radius * min(steepest_slope(cap), 8.0);
}

}  // namespace fulgor
