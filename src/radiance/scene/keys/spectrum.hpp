// The keys of the spectrum and of species.
#pragma once

#include "radiance/scene/keys/number_list.hpp"
#include "radiance/spectroscopy/axis.hpp"

namespace fulgor::radiance {

/// Precision without "auto", which only optics has.
enum class FixedPrecision : std::uint8_t { float32, float64 };

constexpr ValidRange kMolarMass = between(1, 1e4);

inline Words words_of(FixedPrecision /*any*/) { return {"single", "double"}; }
inline Words words_of(SpectralUnit /*any*/) { return {kSpectralUnitNames.begin(), kSpectralUnitNames.end()}; }
inline Words words_of(Method /*any*/) { return {"line-by-line", "groups"}; }

void describe(auto& table, Spectrum& spectrum) {
  table.title("Spectrum", "The spectral points, as a `range` with a `step` or as `points`, and the method.");
  table.optional("unit", spectrum.unit, {"The unit of the points"});
  table.rare("range", spectrum.range, {"`[from, to]`. Both ends are points, so the last step may be shorter"});
  table.rare("step", spectrum.step, {"The distance between the points of `range`", above_zero()});
  describe_numbers(table, "points", spectrum.points, {"A rising list, in place of `range` and `step`"});
  describe_numbers(table, "widths", spectrum.widths,
                   {"The weight of each of `points` in an integral", above_zero(1e9), "the trapezoid rule"});
  table.optional("method", spectrum.method, {"Whether every point is solved, or groups of points that absorb alike"});
  table.optional("groups", spectrum.groups, {"The number of groups", between(1, 4096)});
  table.optional(
      "check_rays", spectrum.check_rays,
      {"The number of each sensor's rays on which groups are compared with line-by-line", between(1, 1 << 16)});
  table.optional("wing", spectrum.wing, {"How far from its centre a line counts, in cm⁻¹", above_zero(1e5)});
  table.optional(
      "table_error", spectrum.table_error,
      {"The relative error allowed between the nodes of a table that is made from lines", between(1e-5, 0.5)});
  table.optional("step_error", spectrum.step_error,
                 {"The relative error allowed in the emission of one step through a gradient", between(1e-8, 0.5)});
  auto precision = FixedPrecision(spectrum.precision == Precision::float64);
  table.optional("precision", precision, {"The floating-point precision of the solve"});
  spectrum.precision = precision == FixedPrecision::float64 ? Precision::float64 : Precision::float32;
}

void describe(auto& table, Isotopologue& isotopologue) {
  table.title("Isotopologue", "What a line needs to know of its molecule. Those of H2O, CO2 and CO are built in.");
  table.optional("number", isotopologue.number, {"HITRAN's number for the isotopologue", between(1, 1000)});
  table.rare("molar_mass", isotopologue.molar_mass,
             {"Its molar mass, in g/mol", kMolarMass.or_zero(), "built in for those three gases"});
  table.bulk(
      "partition_sums", isotopologue.partition_sums, isotopologue,
      {"A file of its total internal partition sums", {}, "built in for those three gases", "File | PartitionSums"},
      std::to_string(isotopologue.number));
}

/// Tells the reader of an AbsorptionTable that the file holds a band model.
struct MalkmusFile {};

/// The scene's reader takes `lines` after all other keys, since it needs the species' name and the spectrum.
template <class Table>
void describe(Table& table, Species& species) {
  table.title("Species",
              "A gas. It absorbs by one of `lines`, `table`, `malkmus` and `computed`, or else is transparent.");
  if constexpr (!Table::kReads)
    table.bulk("lines", species.lines, species,
               {.text = "A HITRAN or HITEMP `.par` file, or a list of them. Only lines within `wing` of the spectrum "
                        "are kept. Files that repeat one another's lines get a warning",
                .python = "File | Sequence[File] | Lines"});
  table.not_both("malkmus", "table");
  const bool is_band_model = species.table && !species.table->overlaps.empty();
  if (!is_band_model)
    table.bulk("table", species.table, species,
               {.text = "A CSV file of cross-sections", .python = "File | CrossSections"});
  if (is_band_model || !Table::kWrites)
    table.bulk("malkmus", species.table, MalkmusFile{}, {"A CSV file of a Malkmus band model"}, "malkmus");
  table.rare("computed", species.computed,
             {"For CO alone: uses lines that fulgor computes from molecular constants, which need no download"});
  table.rare("molar_mass", species.molar_mass,
             {"The molar mass in g/mol, for mass fractions", kMolarMass,
              "built in for HITRAN's molecules 1 to 55, He, Ne, Ar, Kr, Xe and air"});
  table.rare("isotopologues", species.isotopologues,
             {"A list, with an entry for every isotopologue among the lines in use, except those of H2O, CO2 and CO"});
}

}  // namespace fulgor::radiance
