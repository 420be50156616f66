// What a solid, a film or a metal is made of. Wavelengths are in nm.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "fulgor/error.hpp"

namespace fulgor::optics {

/// Rows of a wavelength and a value, with rising wavelengths. It is linear between them.
using SpectralTable = std::vector<std::array<double, 2>>;

/// Whose numbering a dispersion formula has.
enum class FormulaSet : std::uint8_t { agf, refractiveindex };

/// Henyey and Greenstein's model.
struct VolumeScatter {
  Origin origin;
  double coefficient = 0;  ///< Per unit length: 1 / the mean free path.
  double g = 0;            ///< The mean cosine of the angle of scatter.
};

struct Material {
  Origin origin;
  double index = 1;            ///< At every wavelength, or at the d line if `abbe` is set.
  std::optional<double> abbe;  ///< Makes a model glass.
  std::int64_t formula = 0;    ///< If not 0, the dispersion formula. It replaces `index`.
  FormulaSet formula_set = FormulaSet::agf;
  std::vector<double> coefficients;
  SpectralTable index_table;                   ///< If not empty, it replaces `index`.
  std::optional<std::array<double, 2>> range;  ///< Wavelengths for which the index holds.
  double extinction = 0;                       ///< k of the complex index n + ik.
  SpectralTable extinction_table;
  double absorption = 0;  ///< Per unit length.
  SpectralTable absorption_table;
  std::optional<VolumeScatter> scatter;
  double index_offset = 0;  ///< Added to nd, as for a melt that differs from the catalogue.
  double abbe_offset = 0;   ///< Added to the Abbe number.
};

/// Nothing (air), the name of a material or a built-in glass, or an index.
using MaterialChoice = std::variant<std::monostate, std::string, double>;

}  // namespace fulgor::optics
