// What is built in about molecules: their names, masses and partition sums.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "fulgor/radiance/species.hpp"

namespace fulgor::radiance {

constexpr double kAirMolarMass = 28.9647;  ///< g/mol
constexpr double kLineListKelvin = 296;    ///< The temperature at which lines are stated.

/// HITRAN's number for a formula in any letter case, and the reverse. An unknown number reads "molecule 99".
std::optional<int> molecule_number(std::string_view name);
std::string molecule_name(int number);

/// The molar mass in g/mol, at natural abundance, of HITRAN's common molecules, of the noble gases and of air. The name
/// may be in any letter case.
std::optional<double> usual_molar_mass(std::string_view name);

/// Whether a gas may be in a mixture with no species of its own, since it has no band to speak of: N2, O2, H2, the
/// noble gases and air.
bool is_transparent(std::string_view name);

struct IsotopologueData {
  double molar_mass;  ///< g/mol
  double coldest, hottest;
  std::function<double(double kelvin)> partition_sum;  ///< Valid only from `coldest` to `hottest`.
};

/// The mass and partition sums of an isotopologue: the species' own if it gives them, or else what is built in. Throws
/// InputError, at the species, if there is neither or if the species' own cannot be used. Its own may leave out a mass
/// or sums that are built in.
IsotopologueData isotopologue_data(const std::string& name, const Species& species, int molecule, int isotopologue);

/// Lines of CO between two wavenumbers, computed from published molecular constants.
LineList computed_co_lines(double from, double to);

}  // namespace fulgor::radiance
