// A freeform on the host, and the families of polynomials that its sag can have.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "geometry/kernel/freeform.hpp"

namespace fulgor {

constexpr int kMaxRadialTerms = 64;
constexpr int kMaxZernikeTerms = 231;  ///< Up to the radial order 20.
constexpr int kMaxFringeTerms = 37;
constexpr int kMaxPolynomialPower = 20;
constexpr int kMinGridPoints = 4, kMaxGridPoints = 1025;  ///< Along each axis.

inline Relief<double> relief_of(const Profile<double>& profile, double x, double y) {
  const Sag<double> sag = profile.at(x * x + y * y);
  return {sag.z, sag.slope_over_r * x, sag.slope_over_r * y};
}

struct FreeformSag {
  Freeform<double> form;
  std::vector<SagSeries> series;
  std::vector<double> coefficients;
  /// Bounds on the curvature that a grid adds, and on the range of its heights. Samples of the sag may miss both.
  double grid_bend = 0, grid_range = 0;

  [[nodiscard]] SeriesTables<double> tables() const { return {series.data(), coefficients.data()}; }
  [[nodiscard]] Relief<double> at(double x, double y) const { return form.at(tables(), x, y); }

  /// Whether the sag of one cell depends on the radius alone.
  [[nodiscard]] bool is_rotationally_symmetric() const;
  /// Whether it is even in x and in y, so that neighbouring cells meet with no step.
  [[nodiscard]] bool is_even() const;
};

/// Gathers the terms of a sag. Each is a function of (x, y) / `norm_radius`, and each list starts with its lowest term.
class SagTerms {
 public:
  /// `r0` is about the radius of the face, to which the series are scaled.
  SagTerms(double norm_radius, double r0) : r0_(r0), scale_(r0 / norm_radius) {}

  /// The coefficients of r^step, r^(2 step) and so on.
  void add_powers_of_r(std::span<const double> coefficients, int step);
  void add_monomial(int power_of_x, int power_of_y, double coefficient);
  void add_qcon(std::span<const double> coefficients);
  void add_qbfs(std::span<const double> coefficients);
  /// In Noll's order, each with an rms of 1.
  void add_zernike(std::span<const double> coefficients);
  /// In the order of the University of Arizona, each with a peak of 1.
  void add_fringe_zernike(std::span<const double> coefficients);

  /// Heights in rows from +y to -y, over a `size` about the vertex. These do not depend on `norm_radius`.
  void add_grid(const std::vector<std::vector<double>>& heights, std::array<double, 2> size);

  [[nodiscard]] FreeformSag on(const Freeform<double>& base) const;

 private:
  using Coefficients = std::vector<double>;

  void add(SeriesFactor factor, int order, double weight, const Coefficients& polynomial);
  void add_zernike(int n, int m, bool is_sine, double coefficient);
  /// (constant + slope s) times a Chebyshev series, where s = (r / norm_radius)^2.
  [[nodiscard]] Coefficients times(double constant, double slope, const Coefficients& polynomial) const;
  /// The Jacobi polynomial P_degree^(0, beta) of 2 s - 1.
  [[nodiscard]] Coefficients jacobi(int degree, int beta) const;

  double r0_, scale_;
  double grid_bend_ = 0, grid_range_ = 0;
  std::map<std::pair<int, SeriesFactor>, Coefficients> series_;  ///< By order and factor.
};

}  // namespace fulgor
