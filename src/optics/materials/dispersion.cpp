#include "optics/materials/dispersion.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "core/format.hpp"
#include "core/units.hpp"

namespace fulgor::optics {
namespace {

/// Sellmeier's sum of K w^2 / (w^2 - L) over pairs K, L: Sellmeier (1871), Ann. Phys. Chem. 219, 272.
double resonances(std::span<const double> pairs, double w2) {
  double sum = 0;
  for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) sum += pairs[i] * w2 / (w2 - pairs[i + 1]);
  return sum;
}

double power_series(std::span<const double> c, std::initializer_list<int> exponents, double w) {
  double sum = 0;
  std::size_t i = 0;
  for (const int exponent : exponents) sum += c[i++] * std::pow(w, exponent);
  return sum;
}

/// The dispersion formulas of .agf catalogues, numbered as in the Zemax OpticStudio user manual. The wavelength `w` is
/// in um.
double formula_index(int formula, std::span<const double> c, double w) {
  const double w2 = w * w;
  switch (formula) {
    case 1:  // Schott
      return std::sqrt(power_series(c, {0, 2, -2, -4, -6, -8}, w));
    case 3: {  // Herzberger
      const double l = 1 / (w2 - 0.028);
      return c[0] + c[1] * l + c[2] * l * l + power_series(c.subspan(3), {2, 4, 6}, w);
    }
    case 4:  // Sellmeier 2
      return std::sqrt(1 + c[0] + c[1] * w2 / (w2 - c[2] * c[2]) + c[3] / (w2 - c[4] * c[4]));
    case 5:  // Conrady
      return c[0] + c[1] / w + c[2] / std::pow(w, 3.5);
    case 7:  // Handbook of Optics 1
      return std::sqrt(c[0] + c[1] / (w2 - c[2]) - c[3] * w2);
    case 8:  // Handbook of Optics 2
      return std::sqrt(c[0] + c[1] * w2 / (w2 - c[2]) - c[3] * w2);
    case 9:  // Sellmeier 4
      return std::sqrt(c[0] + resonances(c.subspan(1), w2));
    case 10:  // Extended 1
      return std::sqrt(power_series(c, {0, 2, -2, -4, -6, -8, -10, -12}, w));
    case 12:  // Extended 2
      return std::sqrt(power_series(c, {0, 2, -2, -4, -6, -8, 4, 6}, w));
    case 13:  // Extended 3
      return std::sqrt(power_series(c, {0, 2, 4, -2, -4, -6, -8, -10, -12}, w));
    default:  // Sellmeier 1, 3 and 5, which are formulas 2, 6 and 11.
      return std::sqrt(1 + resonances(c, w2));
  }
}

constexpr std::size_t kLongestSeries = 33;

/// The formulas of refractiveindex.info, with the wavelength `w` in um.
/// Polyanskiy (2024), "Refractiveindex.info database of optical constants", Sci. Data 11, 94.
double database_index(int formula, std::span<const double> given, double w) {
  std::array<double, kLongestSeries> c{};
  std::ranges::copy(given.first(std::min(given.size(), c.size())), c.begin());
  const double w2 = w * w;
  // An unused term is 0 even at its own pole.
  const auto term = [&](std::size_t i, double factor) { return c[i] == 0 ? 0 : c[i] * factor; };
  const auto series = [&](std::size_t first, auto factor) {
    double sum = c[0];
    for (std::size_t i = first; i + 1 < c.size(); i += 2) sum += term(i, factor(c[i + 1]));
    return sum;
  };
  const auto power = [&](double exponent) { return std::pow(w, exponent); };
  switch (formula) {
    case 1:  // Sellmeier
      return std::sqrt(1 + series(1, [&](double pole) { return w2 / (w2 - pole * pole); }));
    case 2:  // Sellmeier, with squared poles
      return std::sqrt(1 + series(1, [&](double pole) { return w2 / (w2 - pole); }));
    case 3:  // Polynomial
      return std::sqrt(series(1, power));
    case 4: {  // Two poles and a polynomial
      const auto pole = [&](std::size_t i) { return term(i, power(c[i + 1]) / (w2 - std::pow(c[i + 2], c[i + 3]))); };
      return std::sqrt(pole(1) + pole(5) + series(9, power));
    }
    case 5:  // Cauchy
      return series(1, power);
    case 6:  // Gases
      return 1 + series(1, [&](double pole) { return 1 / (pole - 1 / w2); });
    case 7:  // Herzberger
      return formula_index(3, c, w);
    case 8: {  // Retro, which gives (n^2 - 1) / (n^2 + 2)
      const double ratio = c[0] + term(1, w2 / (w2 - c[2])) + c[3] * w2;
      return std::sqrt((1 + 2 * ratio) / (1 - ratio));
    }
    default:  // Exotic
      return std::sqrt(c[0] + term(1, 1 / (w2 - c[2])) + term(3, (w - c[4]) / ((w - c[4]) * (w - c[4]) + c[5])));
  }
}

/// Whether a wavelength is within a range, with some slack for ends that were converted from um.
bool is_within(double wavelength, double shortest, double longest) {
  return wavelength >= shortest * (1 - 1e-9) && wavelength <= longest * (1 + 1e-9);
}

/// Conrady's n = n0 + A / w + B / w^3.5, through nd, the Abbe number, and the partial dispersion of a normal glass.
/// Conrady (1960), Applied Optics and Optical Design, part 2.
double model_glass_index(double nd, double abbe, double w) {
  constexpr double kG = 0.4358343, kF = 0.4861327, kD = 0.5875618, kC = 0.6562725;  // Spectral lines, um.
  const auto first = [](double from, double to) { return 1 / from - 1 / to; };
  const auto second = [](double from, double to) { return std::pow(from, -3.5) - std::pow(to, -3.5); };
  const double f_to_c = (nd - 1) / abbe;
  const double g_to_f = (0.6438 - 0.001682 * abbe) * f_to_c;
  const double determinant = first(kF, kC) * second(kG, kF) - second(kF, kC) * first(kG, kF);
  const double a = (f_to_c * second(kG, kF) - second(kF, kC) * g_to_f) / determinant;
  const double b = (first(kF, kC) * g_to_f - f_to_c * first(kG, kF)) / determinant;
  return nd + a * first(w, kD) + b * second(w, kD);
}

}  // namespace

std::size_t coefficient_count(int formula) {
  return std::array<std::size_t, kFormulaCount>{6, 6, 6, 5, 3, 8, 4, 4, 5, 8, 10, 8, 9}.at(formula - 1);
}

std::size_t most_database_coefficients(int formula) { return formula <= 6 ? kLongestSeries : formula == 8 ? 4 : 6; }

double value_at(const SpectralTable& table, double wavelength) {
  if (table.empty()) return 0;
  const auto above = std::ranges::upper_bound(table, wavelength, {}, [](const auto& row) { return row[0]; });
  if (above == table.begin()) return table.front()[1];
  if (above == table.end()) return table.back()[1];
  const auto& below = *(above - 1);
  return std::lerp(below[1], (*above)[1], (wavelength - below[0]) / ((*above)[0] - below[0]));
}

namespace {

/// The index of a material without its offsets, at any wavelength in nm.
double catalog_index(const Material& material, double wavelength) {
  if (!material.index_table.empty()) return value_at(material.index_table, wavelength);
  if (material.formula != 0 && material.formula_set == FormulaSet::refractiveindex)
    return database_index(int(material.formula), material.coefficients, wavelength / 1000);
  if (material.formula != 0) return formula_index(int(material.formula), material.coefficients, wavelength / 1000);
  return material.abbe ? model_glass_index(material.index, *material.abbe, wavelength / 1000) : material.index;
}

/// The dispersion about the d line is scaled so that the glass has its new nd and its new Abbe number.
double offset_index(const Material& material, double index) {
  constexpr double kF = 486.1327, kD = 587.5618, kC = 656.2725;  // Spectral lines, nm.
  const bool is_visible = !material.range || ((*material.range)[0] <= kF && (*material.range)[1] >= kC);
  const double nd = catalog_index(material, kD);
  const double abbe = (nd - 1) / (catalog_index(material, kF) - catalog_index(material, kC));
  if (!is_visible || !std::isfinite(abbe)) return index + material.index_offset;
  const double scale = (nd + material.index_offset - 1) / (nd - 1) * abbe / (abbe + material.abbe_offset);
  return nd + material.index_offset + (index - nd) * scale;
}

}  // namespace

double index_at(const Material& material, const std::string& name, double wavelength) {
  const auto require_within = [&](std::string_view key, double shortest, double longest) {
    if (is_within(wavelength, shortest, longest)) return;
    throw InputError(
        material.origin.of(key),
        formatted("the index of {} is known from {:g} to {:g} nm, not at {:g} nm", name, shortest, longest, wavelength),
        "Use a wavelength or a spectrum.range within that, or another material");
  };
  if (material.range) require_within("range", (*material.range)[0], (*material.range)[1]);
  const SpectralTable& table = material.index_table;
  if (!table.empty()) require_within("index_table", table.front()[0], table.back()[0]);
  double index = catalog_index(material, wavelength);
  if (material.index_offset != 0 || material.abbe_offset != 0) index = offset_index(material, index);
  if (index >= 1e-3 && index <= 1e3) return index;
  throw InputError(material.origin.place,
                   formatted("the index of {} comes to {:g} at {:g} nm", name, index, wavelength),
                   "Check its coefficients, and that the wavelength is in nm");
}

std::optional<double> d_line_index(const Material& material) {
  constexpr double kD = 587.5618;
  if (material.range && (material.range->front() > kD || material.range->back() < kD)) return std::nullopt;
  return catalog_index(material, kD);
}

bool absorption_is_known(const Material& material, double wavelength) {
  const auto reaches = [&](const SpectralTable& table) {
    return table.empty() || is_within(wavelength, table.front()[0], table.back()[0]);
  };
  return reaches(material.absorption_table) && reaches(material.extinction_table);
}

double absorption_at(const Material& material, double wavelength, LengthUnit unit) {
  const double extinction = material.extinction + value_at(material.extinction_table, wavelength);
  return material.absorption + extinction / extinction_of(1, wavelength, unit) +
         value_at(material.absorption_table, wavelength);
}

double extinction_of(double absorption, double wavelength, LengthUnit unit) {
  return absorption * wavelength * 1e-6 / millimetres_in(unit) / (4 * std::numbers::pi);
}

}  // namespace fulgor::optics
