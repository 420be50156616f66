// A material's optical constants at one wavelength.
#pragma once

#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

constexpr int kFormulaCount = 13;         ///< The number of formulas of .agf catalogues.
constexpr int kDatabaseFormulaCount = 9;  ///< The number of formulas of refractiveindex.info.

/// How many coefficients a formula of .agf catalogues takes.
std::size_t coefficient_count(int formula);

/// How many coefficients a formula of refractiveindex.info can take. Those that are not given are 0.
std::size_t most_database_coefficients(int formula);

/// The table's value at `wavelength`: linear between its rows, past its ends the nearest row's, and 0 if it has none.
double value_at(const SpectralTable& table, double wavelength);

/// The real index relative to air at `wavelength` (nm).
/// Throws InputError, which names the material as `name`, outside its range or its table.
double index_at(const Material& material, const std::string& name, double wavelength);

/// The index nd at the helium d line. Unset if the material's range does not reach it.
std::optional<double> d_line_index(const Material& material);

/// Whether the tables of absorption and extinction, if there are any, reach `wavelength`.
bool absorption_is_known(const Material& material, double wavelength);

/// The bulk absorption per `unit` at `wavelength` (nm), with that of the extinction coefficient.
double absorption_at(const Material& material, double wavelength, LengthUnit unit);

/// The extinction coefficient k = alpha lambda / (4 pi) that goes with an absorption.
double extinction_of(double absorption, double wavelength, LengthUnit unit);

}  // namespace fulgor::optics
