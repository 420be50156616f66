#include "radiance/spectroscopy/molecules.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <utility>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"
#include "radiance/spectroscopy/lagrange.hpp"
#include "radiance/spectroscopy/partition_fits.hpp"

namespace fulgor::radiance {
namespace {

/// In the order of HITRAN's numbers, from 1.
constexpr std::array<std::string_view, 55> kHitranFormulas{
    "H2O",  "CO2",  "O3",  "N2O",   "CO",  "CH4",  "O2",     "NO",  "SO2",  "NO2",   "NH3",   "HNO3",  "OH",    "HF",
    "HCl",  "HBr",  "HI",  "ClO",   "OCS", "H2CO", "HOCl",   "N2",  "HCN",  "CH3Cl", "H2O2",  "C2H2",  "C2H6",  "PH3",
    "COF2", "SF6",  "H2S", "HCOOH", "HO2", "O",    "ClONO2", "NO+", "HOBr", "C2H4",  "CH3OH", "CH3Br", "CH3CN", "CF4",
    "C4H2", "HC3N", "H2",  "CS",    "SO3", "C2N2", "COCl2",  "SO",  "CH3F", "GeH4",  "CS2",   "CH3I",  "NF3"};
constexpr std::array<std::string_view, 5> kNobleGases{"He", "Ne", "Ar", "Kr", "Xe"};

template <class Formulas>
auto find_formula(const Formulas& formulas, std::string_view name) {
  return std::ranges::find(formulas, upper_case(name), upper_case);
}

/// The molar mass of one of kHitranFormulas, whose atom counts have one digit.
double formula_mass(std::string_view formula) {
  static const std::map<std::string_view, double> weights{
      {"H", 1.00794},  {"He", 4.002602}, {"C", 12.0107},   {"N", 14.0067},  {"O", 15.9994}, {"F", 18.998403},
      {"Ne", 20.1797}, {"P", 30.973762}, {"S", 32.065},    {"Cl", 35.453},  {"Ar", 39.948}, {"Ge", 72.63},
      {"Br", 79.904},  {"Kr", 83.798},   {"I", 126.90447}, {"Xe", 131.293}, {"+", 0}};
  double mass = 0;
  while (!formula.empty()) {
    const std::size_t letters = formula.size() > 1 && std::islower(formula[1]) != 0 ? 2 : 1;
    const bool has_count = formula.size() > letters && std::isdigit(formula[letters]) != 0;
    mass += weights.at(formula.substr(0, letters)) * (has_count ? formula[letters] - '0' : 1);
    formula.remove_prefix(has_count ? letters + 1 : letters);
  }
  return mass;
}

double fitted_partition_sum(const PartitionFit& fit, double kelvin) {
  const double x = 2 * std::log(kelvin / kColdestFit) / std::log(fit.hottest / kColdestFit) - 1;
  double last = 0, before = 0;  // Clenshaw (1955), "A note on the summation of Chebyshev series".
  for (std::size_t i = fit.series.size() - 1; i > 0; --i)
    before = std::exchange(last, 2 * x * last - before + fit.series.at(i));
  return std::exp((x * last - before + fit.series[0]) * kFitUnit);
}

void check_partition_sums(const Origin& origin, const PartitionSums& table) {
  constexpr std::string_view kKey = "partition_sums";
  const auto& [temperatures, sums] = table;
  require_axis(origin, kKey, temperatures, 4, 0, 1e6);
  require_entries(origin, kKey, sums.size(), temperatures.size(), temperatures.size());
  for (const double sum : sums) require_positive(origin, kKey, sum);
  if (temperatures.front() > kLineListKelvin || temperatures.back() < kLineListKelvin) {
    throw InputError(origin.of(kKey),
                     formatted("the partition sums run from {} to {} K", temperatures.front(), temperatures.back()),
                     "Give a table that includes 296 K, at which the strengths of lines are stated");
  }
  for (std::size_t i = 1; i < sums.size(); ++i) {
    const double middle = (temperatures[i - 1] + temperatures[i]) / 2;
    if (four_point_lagrange(temperatures, sums, middle) <= 0)
      throw InputError(origin.of(kKey), formatted("the partition sums are too far apart near {} K", middle),
                       "Give them at closer temperatures");
  }
}

const Isotopologue* own_isotopologue(const Species& species, int number) {
  const Isotopologue* own = nullptr;
  for (const Isotopologue& one : species.isotopologues) {
    if (one.number != number) continue;
    if (own) throw InputError(one.origin.of("number"), formatted("isotopologue {} is given twice", number), "Keep one");
    own = &one;
  }
  return own;
}

}  // namespace

std::optional<int> molecule_number(std::string_view name) {
  const auto* const found = find_formula(kHitranFormulas, name);
  if (found == kHitranFormulas.end()) return std::nullopt;
  return int(found - kHitranFormulas.begin()) + 1;
}

std::string molecule_name(int number) {
  if (number < 1 || number > std::ssize(kHitranFormulas)) return formatted("molecule {}", number);
  return std::string(kHitranFormulas.at(number - 1));
}

std::optional<double> usual_molar_mass(std::string_view name) {
  if (upper_case(name) == "AIR") return kAirMolarMass;
  if (const auto number = molecule_number(name)) return formula_mass(molecule_name(*number));
  if (const auto* const noble = find_formula(kNobleGases, name); noble != kNobleGases.end())
    return formula_mass(*noble);
  return std::nullopt;
}

bool is_transparent(std::string_view name) {
  constexpr std::array<std::string_view, 4> kOthers{"N2", "O2", "H2", "air"};
  return find_formula(kOthers, name) != kOthers.end() || find_formula(kNobleGases, name) != kNobleGases.end();
}

IsotopologueData isotopologue_data(const std::string& name, const Species& species, int molecule, int isotopologue) {
  const Isotopologue* own = own_isotopologue(species, isotopologue);
  IsotopologueData data{};
  for (const PartitionFit& fit : kPartitionFits)
    if (fit.molecule == molecule && fit.isotopologue == isotopologue)
      data = {fit.molar_mass, kColdestFit, fit.hottest, [&fit](double t) { return fitted_partition_sum(fit, t); }};
  if (own && own->molar_mass != 0) data.molar_mass = own->molar_mass;
  if (own && own->partition_sums) {
    const auto table = own->partition_sums;
    check_partition_sums(own->origin, *table);
    data.coldest = table->temperatures.front();
    data.hottest = table->temperatures.back();
    data.partition_sum = [table](double t) { return four_point_lagrange(table->temperatures, table->sums, t); };
  }
  if (data.molar_mass > 0 && data.partition_sum) return data;
  throw InputError(own ? own->origin.place : species.origin.of("isotopologues"),
                   formatted("{} has lines of isotopologue {} of {}, whose {} not built in", in_quotes(name),
                             isotopologue, molecule_name(molecule),
                             data.partition_sum    ? "molar mass is"
                             : data.molar_mass > 0 ? "partition sums are"
                                                   : "molar mass and partition sums are"),
                   formatted(R"(Give isotopologues = [{{ number = {}, molar_mass = ..., partition_sums = "q.txt" }}], )"
                             "with the mass and the file from HITRAN's list of isotopologues",
                             isotopologue));
}

}  // namespace fulgor::radiance
