// Freeforms: every sag but a plain even asphere. That is a biconic or a toroidal base, plus polynomials, with a round
// or a rectangular rim. It may repeat over the cells of a lenslet array.
#pragma once

#include "geometry/kernel/asphere.hpp"

namespace fulgor {

/// A function of (x, y), and its gradient.
template <class Real>
struct Relief {
  Real z, dz_dx, dz_dy;

  HOST_DEVICE Relief operator+(Relief b) const { return {z + b.z, dz_dx + b.dz_dx, dz_dy + b.dz_dy}; }
  HOST_DEVICE Relief operator*(Relief b) const {
    return {z * b.z, dz_dx * b.z + z * b.dz_dx, dz_dy * b.z + z * b.dz_dy};
  }
};

/// What multiplies a series. Here (u, v) = (x, y) / r0, in polar form (rho, theta).
enum class SeriesFactor : int {  // NOLINT(performance-enum-size): loaded with its neighbours.
  cosine,                        ///< rho^order cos(order theta)
  sine,                          ///< rho^order sin(order theta)
  radius,                        ///< rho
  secant,                        ///< The secant of the slope of the base conic.
  power_of_u,                    ///< u^order
  grid,                          ///< No series, but a `grid_relief`.
};

/// A factor times a polynomial. After a power of u, that is a power series in v. Otherwise it is a Chebyshev series in
/// 2 rho^2 - 1, since the power series of Zernike's and Forbes's polynomials cancel badly. The series of one face are
/// sorted by their order.
struct alignas(16) SagSeries {
  SeriesFactor factor;
  int order;
  Range coefficients;
};

template <class Real>
struct SeriesTables {
  const SagSeries* series;
  const Real* coefficients;
};

constexpr int kGridHeadNumbers = 4;

/// A uniform bicubic B-spline over a grid that is centred on the origin: de Boor (2001), A Practical Guide to Splines,
/// chapter 17. `numbers` has the counts of columns and of rows, the steps in a unit of u and of v, and then the
/// coefficients row by row, with one more at each end of each. The outermost cells go on past the grid.
template <class Real, class Each>
HOST_DEVICE Relief<Each> grid_relief(const Real* numbers, Each u, Each v) {
  const Real columns = numbers[0], rows = numbers[1];
  const Each x = u * numbers[2] + (columns - 1) / 2, y = v * numbers[3] + (rows - 1) / 2;
  const Each column = min(max(floor(x), Each(0)), Each(columns - 2)), row = min(max(floor(y), Each(0)), Each(rows - 2));
  struct Cubic {
    Each value, slope;
  };
  const auto cubic = [](Each t, Each a, Each b, Each c, Each d) {
    const Each linear = (c - a) / 2, quadratic = ((a - b) + (c - b)) / 2, third = ((d - a) + 3 * (b - c)) / 6;
    return Cubic{b + quadratic / 3 + t * (linear + t * (quadratic + t * third)),
                 linear + t * (2 * quadratic + 3 * t * third)};
  };
  const auto along_row = [&](int up) {
    const auto at = [&](int right) {
      const Real* first = numbers + kGridHeadNumbers + up * (int(columns) + 2) + right;
      return for_each_ray([first](Real cell) { return first[int(cell)]; }, row * (columns + 2) + column);
    };
    return cubic(x - column, at(0), at(1), at(2), at(3));
  };
  const Cubic a = along_row(0), b = along_row(1), c = along_row(2), d = along_row(3);
  const Cubic height = cubic(y - row, a.value, b.value, c.value, d.value);
  return {height.value, cubic(y - row, a.slope, b.slope, c.slope, d.slope).value * numbers[2],
          height.slope * numbers[3]};
}

/// The cells of a lenslet array along one axis, centred on the origin.
template <class Real>
struct LensletCells {
  Real pitch;
  Real last;  ///< One less than their count.

  [[nodiscard]] HOST_DEVICE Real half_width() const { return pitch * (last + 1) / 2; }

  /// A coordinate, measured from the middle of its cell.
  template <class Each>
  HOST_DEVICE Each from_middle(Each x) const {
    if (last == 0) return x;
    const Each cell = min(max(floor(x / pitch + (last + 1) / 2), Each(0)), Each(last));
    return x - (cell - last / 2) * pitch;
  }
};

template <class Real>
struct Freeform {
  Profile<Real> profile;  ///< The base in the yz plane. Only a toroidal one has terms.
  Real curvature_x = 0, conic_x = 0;
  int is_toroidal = 0;  ///< The profile is revolved about an axis along y, with `curvature_x` at the vertex.
  Real per_r0 = 1;
  Range series;
  LensletCells<Real> columns{0, 0}, rows{0, 0};  ///< With a pitch of 0, the face is round.
  Real clear_radius = 0;                         ///< If not 0, each cell is flat beyond this.

  [[nodiscard]] HOST_DEVICE bool is_rectangular() const { return columns.pitch > 0; }

  /// What stands under the square root of the base. The base closes where this is 0.
  template <class Each>
  HOST_DEVICE Each radicand(Each x, Each y) const {
    const Each in_y = (1 + profile.conic) * square(profile.curvature * y);
    if (is_toroidal == 0) return 1 - (1 + conic_x) * square(curvature_x * x) - in_y;
    return min(1 - in_y, 1 - square(curvature_x * x / (1 - curvature_x * profile.at(y * y).z)));
  }

  /// A biconic is z = (cx x^2 + cy y^2) / (1 + sqrt(1 - (1 + kx) cx^2 x^2 - (1 + ky) cy^2 y^2)), as in ISO 10110-12.
  template <class Each>
  HOST_DEVICE Relief<Each> base_at(Each x, Each y) const {
    if (is_toroidal != 0) {
      const Sag<Each> section = profile.at(y * y);
      const Each curvature = curvature_x / (1 - curvature_x * section.z);
      const Each root = sqrt(max(1 - square(curvature * x), Each(kEpsilon<Real>)));
      return {section.z + curvature * x * x / (1 + root), curvature * x / root, section.slope_over_r * y / root};
    }
    const Real cx = curvature_x, cy = profile.curvature;
    const Each root = sqrt(max(radicand(x, y), Each(kEpsilon<Real>)));
    const Each per_divisor = 1 / (1 + root);
    const Each z = (cx * x * x + cy * y * y) * per_divisor, z_over_root = z / root;
    return {z, x * cx * (2 + z_over_root * ((1 + conic_x) * cx)) * per_divisor,
            y * cy * (2 + z_over_root * ((1 + profile.conic) * cy)) * per_divisor};
  }

  /// sqrt((1 - k c^2 r^2) / (1 - (1 + k) c^2 r^2)), with its gradient in (u, v).
  template <class Each>
  HOST_DEVICE Relief<Each> secant_at(Each u, Each v) const {
    const Real c2 = square(profile.curvature / per_r0);
    const Each c2_r2 = c2 * (u * u + v * v);
    const Each per_radicand = 1 / max(1 - (1 + profile.conic) * c2_r2, Each(kEpsilon<Real>));
    const Each secant = sqrt(1 + c2_r2 * per_radicand), slope_over_rho = c2 * square(per_radicand) / secant;
    return {secant, slope_over_rho * u, slope_over_rho * v};
  }

  /// The sum of all series, with its gradient in (u, v).
  template <class Each>
  HOST_DEVICE Relief<Each> series_at(SeriesTables<Real> tables, Each u, Each v) const {
    const Each rho2 = u * u + v * v;
    Relief<Each> sum{0, 0, 0}, cosine{1, 0, 0}, sine{0, 0, 0}, power_of_u{1, 0, 0};
    NO_UNROLL
    for (int i = series.first, order = 0; i < series.end; ++i) {
      const SagSeries& each = tables.series[i];
      NO_UNROLL
      for (; order < each.order; ++order) {  // cosine + i sine = (u + i v)^order
        const Each dc = Real(order + 1) * cosine.z, ds = Real(order + 1) * sine.z;
        const Each next_cosine = cosine.z * u - sine.z * v;
        sine = {sine.z * u + cosine.z * v, ds, dc};
        cosine = {next_cosine, dc, -ds};
        power_of_u = {power_of_u.z * u, Real(order + 1) * power_of_u.z, 0};
      }
      const Real* coefficients = tables.coefficients + each.coefficients.first;
      if (each.factor == SeriesFactor::grid) {
        sum = sum + grid_relief(coefficients, u, v);
        continue;
      }
      if (each.factor == SeriesFactor::power_of_u) {
        Relief<Each> horner{0, 0, 0};
        NO_UNROLL
        for (int k = each.coefficients.size() - 1; k >= 0; --k)
          horner = {horner.z * v + coefficients[k], 0, horner.dz_dy * v + horner.z};
        sum = sum + power_of_u * horner;
        continue;
      }
      // Clenshaw (1955), "A note on the summation of Chebyshev series", and its derivative.
      const Each twice = 4 * rho2 - 2;
      Each b1 = 0, b2 = 0, d1 = 0, d2 = 0;
      NO_UNROLL
      for (int k = each.coefficients.size() - 1; k > 0; --k) {
        const Each b0 = twice * b1 - b2 + coefficients[k], d0 = twice * d1 - d2 + 2 * b1;
        b2 = b1, b1 = b0, d2 = d1, d1 = d0;
      }
      const Each slope_over_rho = 2 * twice * d1 - 4 * (d2 - b1);
      const Relief<Each> radial{Real(0.5) * twice * b1 - b2 + coefficients[0], slope_over_rho * u, slope_over_rho * v};
      if (each.factor == SeriesFactor::radius) {
        const Each rho = sqrt(max(rho2, Each(square(kEpsilon<Real>))));
        sum = sum + radial * Relief<Each>{rho, u / rho, v / rho};
      } else {
        sum = sum + radial * (each.factor == SeriesFactor::secant ? secant_at(u, v)
                              : each.factor == SeriesFactor::sine ? sine
                                                                  : cosine);
      }
    }
    return sum;
  }

  /// The sag of one cell, as if it had no flat part.
  template <class Each>
  HOST_DEVICE Relief<Each> curve_at(SeriesTables<Real> tables, Each x, Each y) const {
    const Relief<Each> more = series_at(tables, x * per_r0, y * per_r0);
    return base_at(x, y) + Relief<Each>{more.z, more.dz_dx * per_r0, more.dz_dy * per_r0};
  }

  template <class Each>
  HOST_DEVICE_CALLED_ON_HOST Relief<Each> at(SeriesTables<Real> tables, Each x, Each y) const {
    x = columns.from_middle(x);
    y = rows.from_middle(y);
    const Mask<Each> is_flat = x * x + y * y > (clear_radius > 0 ? square(clear_radius) : kFar<Real>);
    const Relief<Each> curve = curve_at(tables, select(is_flat, Each(clear_radius), x), select(is_flat, Each(0), y));
    return {curve.z, select(is_flat, Each(0), curve.dz_dx), select(is_flat, Each(0), curve.dz_dy)};
  }

  /// How far a line goes from `p` before it is `margin` past the border of its cell, or of the cell's curved part.
  template <class Each>
  HOST_DEVICE Each to_crease(Vec3<Each> p, Vec3<Each> d, Real margin) const {
    const Each x = columns.from_middle(p.x), y = rows.from_middle(p.y);
    const auto to_border = [&](LensletCells<Real> cells, Each from, Each rate) {
      if (cells.last == 0) return Each(kFar<Real>);
      return (max(cells.pitch / 2 - select(rate < 0, -from, from), Each(0)) + margin) * fabs(finite_inverse(rate));
    };
    const Each distance = min(to_border(columns, x, d.x), to_border(rows, y, d.y));
    if (clear_radius == 0) return distance;
    const Mask<Each> is_flat = x * x + y * y > square(clear_radius);
    const Each radius = select(is_flat, Each(clear_radius - margin), Each(clear_radius + margin));
    const Passage<Each> circle = through_circle(Line<Each>{{x, y, 0}, d}, radius * radius);
    const Each ahead = select(is_flat, circle.first, circle.last);
    return select(circle.first <= circle.last && ahead > 0, min(distance, ahead), distance);
  }
};

template <class Real>
struct alignas(16) FreeformFace {
  Freeform<Real> sag;
  SagBounds<Real> bounds;
  Real overhang;  ///< How far it reaches past a rectangular rim.
};

/// How far `line` goes before its height, side * (sag - z), first falls through 0; -kFar if it never does.
template <class Real>
HOST_DEVICE_CALLED_ON_HOST Real first_crossing(const FreeformFace<Uniform<Real>>& face,
                                               SeriesTables<Uniform<Real>> tables, Uniform<Real> side,
                                               Line<Real> line) {
  const Vec3<Real> o = line.origin, d = line.direction;
  const auto& sag = face.sag;
  const auto& bounds = face.bounds;
  Passage<Real> passage = through_cylinder(line, bounds.rim_squared, bounds.least_z, bounds.most_z);
  const auto x = sag.columns.half_width() + face.overhang, y = sag.rows.half_width() + face.overhang;
  if (sag.is_rectangular())
    passage = passage.within(through_slab(o.x, d.x, -x, x)).within(through_slab(o.y, d.y, -y, y));
  const Real crossing = first_crossing_of_sag<true>(bounds, side, line, passage, [&](Vec3<Real> p) {
    const Relief<Real> relief = sag.at(tables, p.x, p.y);
    return SagUnder<Real>{relief.z, relief.dz_dx * d.x + relief.dz_dy * d.y, sag.to_crease(p, d, face.overhang)};
  });
  return select(crossing <= passage.last, crossing, -kFar<Real>);
}

}  // namespace fulgor
