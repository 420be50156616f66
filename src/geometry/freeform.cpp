#include "geometry/freeform.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fulgor {
namespace {

/// Adds `weight` times `more` to `sum`.
std::vector<double> with_added(std::vector<double> sum, double weight, const std::vector<double>& more) {
  sum.resize(max(sum.size(), more.size()));
  for (std::size_t k = 0; k < more.size(); ++k) sum[k] += weight * more[k];
  return sum;
}

/// The coefficients of the uniform cubic B-spline through some values, with one more at each end. The ends are
/// not-a-knot, so a cubic is reproduced: de Boor (2001), A Practical Guide to Splines, chapter 4.
std::vector<double> spline_through(const std::vector<double>& y) {
  const std::size_t n = y.size();
  std::vector<double> c(n + 2), carried(n + 2);  // c[i] + 4 c[i + 1] + c[i + 2] = 6 y[i]
  c[2] = y[1] - (y[0] - 2 * y[1] + y[2]) / 6;
  c[n - 1] = y[n - 2] - (y[n - 3] - 2 * y[n - 2] + y[n - 1]) / 6;
  for (std::size_t i = 3; i < n - 1; ++i) {  // The Thomas algorithm.
    carried[i] = 1 / (4 - carried[i - 1]);
    c[i] = (6 * y[i - 1] - c[i - 1]) * carried[i];
  }
  for (std::size_t i = n - 2; i >= 3; --i) c[i] -= carried[i] * c[i + 1];
  for (const std::size_t i : {1, 0}) {
    c[i] = 6 * y[i] - 4 * c[i + 1] - c[i + 2];
    c[n + 1 - i] = 6 * y[n - 1 - i] - 4 * c[n - i] - c[n - 1 - i];
  }
  return c;
}

}  // namespace

bool FreeformSag::is_rotationally_symmetric() const {
  const Profile<double>& profile = form.profile;
  return form.is_toroidal == 0 && form.curvature_x == profile.curvature && form.conic_x == profile.conic &&
         std::ranges::all_of(series, [](const SagSeries& each) {
           return each.order == 0 && each.factor != SeriesFactor::power_of_u && each.factor != SeriesFactor::grid;
         });
}

bool FreeformSag::is_even() const {
  return std::ranges::all_of(series, [&](const SagSeries& each) {
    for (int k = 1; each.factor == SeriesFactor::power_of_u && k < each.coefficients.size(); k += 2)
      if (coefficients[each.coefficients.first + k] != 0) return false;
    return each.order % 2 == 0 && each.factor != SeriesFactor::sine && each.factor != SeriesFactor::grid;
  });
}

void SagTerms::add(SeriesFactor factor, int order, double weight, const Coefficients& polynomial) {
  if (weight == 0) return;
  Coefficients& sum = series_[{order, factor}];
  sum = with_added(std::move(sum), weight, polynomial);
}

/// With w = 2 (r / r0)^2 - 1, s is scale^2 (1 + w) / 2, and 2 w T_k = T_(k + 1) + T_|k - 1|.
SagTerms::Coefficients SagTerms::times(double constant, double slope, const Coefficients& polynomial) const {
  const double half = slope * square(scale_) / 2;
  Coefficients product(polynomial.size() + 1);
  for (std::size_t k = 0; k < polynomial.size(); ++k) {
    product[k] += (constant + half) * polynomial[k];
    product[k + 1] += half / 2 * polynomial[k];
    product[k == 0 ? 1 : k - 1] += half / 2 * polynomial[k];
  }
  return product;
}

/// By the recurrence of Abramowitz and Stegun (1964), Handbook of Mathematical Functions, 22.7.1.
SagTerms::Coefficients SagTerms::jacobi(int degree, int beta) const {
  Coefficients before{1}, last = times(-(beta + 1), beta + 2, before);
  if (degree == 0) return before;
  for (int n = 1; n < degree; ++n) {
    const double sum = 2 * n + beta, divisor = 2 * (n + 1) * (n + beta + 1) * sum;
    const double slope = sum * (sum + 1) * (sum + 2) / divisor, constant = -(sum + 1) * beta * beta / divisor;
    Coefficients next =
        with_added(times(constant - slope, 2 * slope, last), -2 * n * (n + beta) * (sum + 2) / divisor, before);
    before = std::exchange(last, std::move(next));
  }
  return last;
}

void SagTerms::add_powers_of_r(std::span<const double> coefficients, int step) {
  Coefficients even_power{1};
  for (int power = 1; power <= step * std::ssize(coefficients); ++power) {
    if (power % 2 == 0) even_power = times(0, 1, even_power);
    if (power % step != 0) continue;
    const double coefficient = coefficients[power / step - 1];
    if (power % 2 == 0)
      add(SeriesFactor::cosine, 0, coefficient, even_power);
    else
      add(SeriesFactor::radius, 0, coefficient * scale_, even_power);
  }
}

void SagTerms::add_monomial(int power_of_x, int power_of_y, double coefficient) {
  Coefficients power(power_of_y + 1);
  power.back() = 1;
  add(SeriesFactor::power_of_u, power_of_x, coefficient * std::pow(scale_, power_of_x + power_of_y), power);
}

/// s^2 times the sum of a_m P_m^(0, 4)(2 s - 1): Forbes (2007), "Shape specification for axially symmetric optical
/// surfaces", Opt. Express 15, 5218.
void SagTerms::add_qcon(std::span<const double> coefficients) {
  for (int m = 0; m < std::ssize(coefficients); ++m)
    add(SeriesFactor::cosine, 0, coefficients[m], times(0, 1, times(0, 1, jacobi(m, 4))));
}

/// s (1 - s) times the sum of a_m Q_m(s), along the normal of the base. The recurrences are those of Forbes (2010),
/// "Robust, efficient computational methods for axially symmetric optical aspheres", Opt. Express 18, 19700.
void SagTerms::add_qbfs(std::span<const double> coefficients) {
  std::vector<Coefficients> P{{2}, times(6, -8, {1})}, Q{{1}, times(13 / std::sqrt(19), -16 / std::sqrt(19), {1})};
  std::vector<double> f{2, std::sqrt(19) / 2};
  double g = -0.5;
  for (int m = 0; m < std::ssize(coefficients); ++m) {
    if (m >= 2) {
      const double h = -m * (m - 1) / (2 * f[m - 2]);
      g = -(1 + g * h) / f[m - 1];
      f.push_back(std::sqrt(m * (m + 1) + 3 - g * g - h * h));
      P.push_back(with_added(times(2, -4, P[m - 1]), -1, P[m - 2]));
      Q.push_back(with_added({}, 1 / f[m], with_added(with_added(P[m], -g, Q[m - 1]), -h, Q[m - 2])));
    }
    add(SeriesFactor::secant, 0, coefficients[m], times(0, 1, times(1, -1, Q[m])));
  }
}

/// The radial polynomial is R_n^m(rho) = rho^m P_((n - m) / 2)^(0, m)(2 rho^2 - 1).
void SagTerms::add_zernike(int n, int m, bool is_sine, double coefficient) {
  add(is_sine ? SeriesFactor::sine : SeriesFactor::cosine, m, coefficient * std::pow(scale_, m),
      jacobi((n - m) / 2, m));
}

/// Noll (1976), "Zernike polynomials and atmospheric turbulence", J. Opt. Soc. Am. 66, 207.
void SagTerms::add_zernike(std::span<const double> coefficients) {
  for (int j = 1, n = 0; j <= std::ssize(coefficients); ++j) {
    if (j > (n + 1) * (n + 2) / 2) ++n;
    const int place = j - n * (n + 1) / 2 - 1, m = place + (n + place) % 2;
    add_zernike(n, m, m > 0 && j % 2 == 1, coefficients[j - 1] * std::sqrt((m > 0 ? 2 : 1) * (n + 1)));
  }
}

/// The terms with one value of (n + m) / 2 are together, and m falls among them. The last term is R_12^0.
void SagTerms::add_fringe_zernike(std::span<const double> coefficients) {
  for (int i = 0; i < std::ssize(coefficients); ++i) {
    const int group = int(std::sqrt(i)), place = i - group * group;
    const int m = i + 1 == kMaxFringeTerms ? 0 : group - place / 2;
    add_zernike(2 * group - m, m, place % 2 == 1, coefficients[i]);
  }
}

void SagTerms::add_grid(const std::vector<std::vector<double>>& heights, std::array<double, 2> size) {
  const std::size_t rows = heights.size(), columns = heights.front().size(), stride = columns + 2;
  const double per_x = double(columns - 1) / size[0], per_y = double(rows - 1) / size[1];
  std::vector<Coefficients> by_column(stride, Coefficients(rows));
  for (std::size_t row = 0; row < rows; ++row)
    for (std::size_t column = 0; const double each : spline_through(heights[rows - 1 - row]))
      by_column[column++][row] = each;
  Coefficients numbers{double(columns), double(rows), per_x * r0_, per_y * r0_};
  numbers.resize(kGridHeadNumbers + stride * (rows + 2));
  const std::span c = std::span(numbers).subspan(kGridHeadNumbers);
  for (std::size_t column = 0; column < stride; ++column)
    for (std::size_t row = 0; const double each : spline_through(by_column[column])) c[row++ * stride + column] = each;

  // A B-spline and its derivatives lie within the range of its coefficients and of their differences.
  double along = 0, twist = 0;
  for (std::size_t row = 0, i = 0; row < rows + 2; ++row) {
    for (std::size_t column = 0; column < stride; ++column, ++i) {
      if (column >= 2) along = max(along, std::abs(c[i] - 2 * c[i - 1] + c[i - 2]) * per_x * per_x);
      if (row >= 2) along = max(along, std::abs(c[i] - 2 * c[i - stride] + c[i - 2 * stride]) * per_y * per_y);
      if (column >= 1 && row >= 1)
        twist = max(twist, std::abs(c[i] - c[i - 1] - c[i - stride] + c[i - stride - 1]) * per_x * per_y);
    }
  }
  grid_bend_ = along + twist;
  grid_range_ = std::ranges::max(c) - std::ranges::min(c);
  series_[{0, SeriesFactor::grid}] = std::move(numbers);
}

FreeformSag SagTerms::on(const Freeform<double>& base) const {
  FreeformSag sag{.form = base, .grid_bend = grid_bend_, .grid_range = grid_range_};
  for (const auto& [key, polynomial] : series_) {
    const int first = int(sag.coefficients.size());
    sag.coefficients.insert(sag.coefficients.end(), polynomial.begin(), polynomial.end());
    sag.series.push_back({key.second, key.first, {first, int(sag.coefficients.size())}});
  }
  sag.form.per_r0 = 1 / r0_;
  sag.form.series = {0, int(sag.series.size())};
  return sag;
}

}  // namespace fulgor
