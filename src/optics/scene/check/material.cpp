
#include "core/format.hpp"
#include "core/require.hpp"
#include "optics/materials/dispersion.hpp"
#include "optics/scene/check/check.hpp"

namespace fulgor::optics {
namespace {

void check_formula(const Material& material) {
  const Origin& at = material.origin;
  const bool is_agf = material.formula_set == FormulaSet::agf;
  const int last = is_agf ? kFormulaCount : kDatabaseFormulaCount;
  if (material.formula < 0 || material.formula > last) {
    throw InputError(at.of("formula"), formatted("formula is {}", material.formula),
                     formatted("Give a whole number from 0 to {}", last));
  }
  const int formula = int(material.formula);
  const std::size_t most = formula == 0 ? 0 : is_agf ? coefficient_count(formula) : most_database_coefficients(formula);
  const std::size_t least = formula == 0 || is_agf ? most : 1;
  if (const std::size_t count = material.coefficients.size(); count < least || count > most) {
    throw InputError(at.of("coefficients"), formatted("there are {} coefficients for formula {}", count, formula),
                     least == most ? formatted("Give {}", most) : formatted("Give from {} to {}", least, most));
  }
}

}  // namespace

void check_table(const Origin& at, std::string_view key, const SpectralTable& table, std::string_view values) {
  double last_wavelength = 0;
  for (const auto& [wavelength, value] : table) {
    if (!(wavelength > last_wavelength && wavelength <= 1e30 && value >= 0 && value <= 1e30)) {
      throw InputError(at.of(key), formatted("{} has the row [{}, {}]", key, wavelength, value),
                       formatted("Give rising wavelengths, and {} from 0 to 1e30", values));
    }
    last_wavelength = wavelength;
  }
}

void check_rules(const Material& material) {
  const Origin& at = material.origin;
  check_formula(material);
  if (!material.index_table.empty() && (material.formula != 0 || material.abbe))
    throw InputError(at.of("index_table"), "the material has both index_table and a formula or abbe", "Keep one");
  check_table(at, "index_table", material.index_table, "indices");
  if (material.range) require_between(at, "range", (*material.range)[0], 0, (*material.range)[1]);
  check_table(at, "extinction_table", material.extinction_table, "extinction coefficients");
  check_table(at, "absorption_table", material.absorption_table, "absorptions");
}

}  // namespace fulgor::optics
