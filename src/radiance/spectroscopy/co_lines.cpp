// The fundamental and first overtone of CO, with their hot bands, from molecular constants. See
// docs/radiance/spectroscopy.md. Energies are in cm-1, and x is the bond's stretch as a fraction of its length at rest.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "radiance/spectroscopy/lagrange.hpp"
#include "radiance/spectroscopy/molecules.hpp"

namespace fulgor::radiance {
namespace {

constexpr int kCoNumber = 5, kCoTopLowerV = 20, kCoTopLowerJ = 120;

/// A level's energy is the sum of Y[k][l] (v + 1/2)^k (J (J + 1))^l.
/// Dunham (1932), "The energy levels of a rotating vibrator", Phys. Rev. 41, 721.
using Dunham = std::array<std::array<double, 4>, 10>;

/// The Dunham coefficients of 12C16O, from Guelachvili and others (1983), J. Mol. Spectrosc. 98, 64, as RADIS lists
/// them. Its Y03, Y22, Y32 and Y51 disagree with those of its three other isotopologues, so those four are scaled from
/// theirs.
constexpr Dunham kCoDunham{{{0, 1.931280862, -6.120747566e-6, 5.55539e-12},
                            {2169.813079, -1.750410135e-2, 9.449843093e-10, -1.512462732e-13},
                            {-13.28790587, 5.422101371e-7, -1.45077e-10, -1.4712951e-15},
                            {1.041444739e-2, 1.311844382e-8, -2.92759e-12},
                            {6.921598529e-5, 1.401093703e-9, 1.660533203e-13},
                            {1.657890319e-7, -5.82991e-12, -4.714582132e-15},
                            {2.466226718e-9, -1.434127145e-12},
                            {-8.630071431e-10},
                            {1.261536024e-11},
                            {-8.363842545e-14}}};

/// The dipole moment in debye, as a power series in x. The tests measure it against HITRAN and HITEMP.
constexpr std::array kCoDipole{-0.1230, 3.540, -0.323, -3.53, 2.2};

struct CoIsotopologue {
  int number;
  double abundance, spin_weight;
  double carbon, oxygen;  ///< Atomic masses.
  double y10, y01;        ///< As published, since scaling by mass would misplace lines by 0.01 cm-1.
};

constexpr std::array<CoIsotopologue, 3> kCoIsotopologues{
    {{1, 0.9865444, 1, 12, 15.99491462, kCoDunham[1][0], kCoDunham[0][1]},
     {2, 0.01108364, 2, 13.00335484, 15.99491462, 2121.439427, 1.846151538},
     {3, 0.001978224, 1, 12, 17.99915961, 2117.397638, 1.839113794}}};

template <std::size_t kTerms>
double power_series(const std::array<double, kTerms>& terms, double x) {
  return std::accumulate(terms.rbegin(), terms.rend(), 0.0, [x](double sum, double term) { return sum * x + term; });
}

Dunham dunham_of(const CoIsotopologue& kind) {
  const CoIsotopologue& main = kCoIsotopologues[0];
  const double ratio = std::sqrt((1 / kind.carbon + 1 / kind.oxygen) / (1 / main.carbon + 1 / main.oxygen));
  Dunham y = kCoDunham;
  for (std::size_t k = 0; k < y.size(); ++k)
    for (std::size_t l = 0; l < y[k].size(); ++l) y[k][l] *= std::pow(ratio, double(k + 2 * l));
  y[1][0] = kind.y10;
  y[0][1] = kind.y01;
  return y;
}

/// `rotation` is J (J + 1).
double level_energy(const Dunham& y, int v, double rotation) {
  double sum = 0;
  for (std::size_t k = y.size(); k-- > 0;) sum = sum * (v + 0.5) + power_series(y[k], rotation);
  return sum;
}

/// Dunham's relations give the potential as a0 x^2 (1 + a1 x + ... + a4 x^4). That diverges within the reach of high
/// levels, so it is recast as a series in Morse's variable.
double co_potential(double x) {
  const Dunham& y = kCoDunham;
  const double b = y[0][1], w = y[1][0];
  const double a1 = y[1][1] * w / (6 * b * b) - 1, s = a1 * a1;
  const double a2 = y[2][0] / (1.5 * b) + 1.25 * s;
  const double a3 = (y[2][1] * w * w / (6 * b * b * b) - 5 - 10 * a1 + 3 * a2 + 13 * a1 * a2 - 7.5 * s * (1 + a1)) / 5;
  const double a4 = (2 * y[3][0] * w / (b * b) + 35 * a1 * a3 + 8.5 * a2 * a2 - 56.25 * s * a2 + 705 * s * s / 32) / 10;
  const double b2 = a2 - 7 * s / 12, b3 = a3 - s * a1 / 4 - 2 * a1 * b2;
  const double b4 = a4 - 31 * s * s / 360 - 13 * s * b2 / 6 - 2.5 * a1 * b3;
  const double z = std::expm1(a1 * x) / a1;
  return w * w / (4 * b) * z * z * power_series(std::array{1.0, 0.0, b2, b3, b4}, z);
}

/// Values along the bond, on a grid at whose ends every level's wave has died out.
using AlongBond = std::array<double, 500>;
constexpr double kBondStep = 0.0024;
constexpr double stretch_at(std::size_t i) { return -0.36 + kBondStep * double(i); }

/// The solution of -b wave'' + potential wave = E wave with E near `energy`, whose squares add up to 1. Numerov's rule
/// runs from both ends to the outer turning point, and the kink there corrects the energy (Cooley's method).
/// Cooley (1961), "An improved eigenvalue corrector formula for solving the Schroedinger equation for central fields".
AlongBond bound_wave(const AlongBond& potential, double b, double energy) {
  const double scale = kBondStep * kBondStep / b;
  std::size_t join = potential.size() - 1;
  while (potential[join] > energy) --join;
  AlongBond wave{};
  double correction = 1;
  while (std::abs(correction) > 1e-4) {
    // Leaves 1 at the join, and gives the slope that would lead on from there.
    const auto shoot = [&](std::size_t end, std::ptrdiff_t step) {
      double value = 1, slope = 1;
      for (std::size_t i = end;; i += step) {
        const double bend = scale * (potential[i] - energy);
        wave[i] = value / (1 - bend / 12);
        if (i == join) break;
        slope += bend * wave[i];
        value += slope;
      }
      const double at_join = wave[join];
      for (std::size_t i = end; i != join + step; i += step) wave[i] /= at_join;
      return slope / at_join;
    };
    const double kink = shoot(0, 1) + shoot(wave.size() - 1, -1) + scale * (potential[join] - energy);
    const double squares = std::inner_product(wave.begin(), wave.end(), wave.begin(), 0.0);
    for (double& value : wave) value /= std::sqrt(squares);
    correction = kink / (scale * squares);
    energy += correction;
  }
  return wave;
}

/// Transition moments in debye. Each is a smooth function of m, which is J + 1 in the R branch and -J in the P branch,
/// so a few values of m are enough.
class CoMoments {
 public:
  explicit CoMoments(const Dunham& y) {
    for (int m = -kCoTopLowerJ - 1; m <= kCoTopLowerJ + 1; m += 22) {
      nodes_.push_back(m);
      const std::vector<AlongBond> lower = waves(y, m * (m - 1)), upper = waves(y, m * (m + 1));
      for (int v = 0; v <= kCoTopLowerV; ++v)
        for (const int rise : {1, 2}) bands_.at(v).at(rise - 1).push_back(moment(lower[v], upper[v + rise]));
    }
  }

  [[nodiscard]] double at(int v, int rise, int m) const {
    return four_point_lagrange(nodes_, bands_.at(v).at(rise - 1), m);
  }

 private:
  static std::vector<AlongBond> waves(const Dunham& y, double rotation) {
    AlongBond potential{};
    for (std::size_t i = 0; i < potential.size(); ++i)
      potential[i] = co_potential(stretch_at(i)) + y[0][1] * rotation / std::pow(1 + stretch_at(i), 2);
    std::vector<AlongBond> levels(kCoTopLowerV + 3);
    for (int v = 0; v < std::ssize(levels); ++v)
      levels[v] = bound_wave(potential, y[0][1], level_energy(y, v, rotation));
    return levels;
  }

  static double moment(const AlongBond& lower, const AlongBond& upper) {
    double sum = 0;
    for (std::size_t i = 0; i < lower.size(); ++i) sum += lower[i] * power_series(kCoDipole, stretch_at(i)) * upper[i];
    return sum;
  }

  std::vector<double> nodes_;
  std::array<std::array<std::vector<double>, 2>, kCoTopLowerV + 1> bands_;
};

/// Sets a line's widths and shift, by simple laws that follow HITRAN's values.
void set_co_widths(SpectralLine& line, int rise, int m) {
  const double n = std::abs(m), near_origin = 0.022 * std::exp(-n / 3.5);
  line.air_width = float(std::max(0.042, 0.0635 - 0.00066 * n + near_origin));
  line.self_width = float(std::max(0.041, 0.0715 - 0.0009 * n + near_origin));
  line.width_exponent = float(std::max(0.67, 0.77 - 0.004 * n));
  line.air_shift = float(rise * (0.06 * near_origin - 0.0026));
}

void add_co_lines(const CoIsotopologue& kind, std::vector<SpectralLine>& lines) {
  constexpr double kPerSquareDebye = 4.162375e-19;  // 8 pi^3 / (3 h c), in cm2.
  constexpr double kPerWavenumber = 1.438776878 / kLineListKelvin;
  const Dunham y = dunham_of(kind);
  const CoMoments moments(y);
  const double sum = isotopologue_data("CO", {}, kCoNumber, kind.number).partition_sum(kLineListKelvin);
  for (int v = 0; v <= kCoTopLowerV; ++v) {
    for (const int rise : {1, 2}) {
      for (int m = -kCoTopLowerJ; m <= kCoTopLowerJ + 1; ++m) {
        const double lower = level_energy(y, v, m * (m - 1)),
                     wavenumber = level_energy(y, v + rise, m * (m + 1)) - lower;
        if (m == 0) continue;
        SpectralLine line{.wavenumber = wavenumber,
                          .lower_energy = lower - level_energy(y, 0, 0),
                          .molecule = kCoNumber,
                          .isotopologue = kind.number};
        const double population =
            kind.abundance * kind.spin_weight * std::exp(-kPerWavenumber * line.lower_energy) / sum;
        line.strength = kPerSquareDebye * std::pow(moments.at(v, rise, m), 2) * std::abs(m) * wavenumber * population *
                        -std::expm1(-kPerWavenumber * wavenumber);
        set_co_widths(line, rise, m);
        lines.push_back(line);
      }
    }
  }
}

std::vector<SpectralLine> all_co_lines() {
  std::vector<SpectralLine> lines;
  for (const CoIsotopologue& kind : kCoIsotopologues) add_co_lines(kind, lines);
  std::ranges::stable_sort(lines, {}, &SpectralLine::wavenumber);
  return lines;
}

}  // namespace

LineList computed_co_lines(double from, double to) {
  static const std::vector<SpectralLine> all = all_co_lines();  // Computed once, as that takes longer than a small job.
  const auto first = std::ranges::lower_bound(all, from, {}, &SpectralLine::wavenumber);
  return {{first, std::ranges::upper_bound(first, all.end(), to, {}, &SpectralLine::wavenumber)}, "computed CO lines"};
}

}  // namespace fulgor::radiance
