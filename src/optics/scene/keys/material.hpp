// The keys of materials.
#pragma once

#include "fulgor/optics/material.hpp"
#include "optics/limits.hpp"
#include "schema/key.hpp"

namespace fulgor::optics {

constexpr ValidRange kExtinction = between(0, 1e3);

inline Words words_of(FormulaSet /*any*/) { return {"agf", "refractiveindex"}; }

void describe(auto& table, VolumeScatter& scatter) {
  table.title("BulkScatter", "Scatter within a solid, by Henyey and Greenstein's model.");
  table.required("coefficient", scatter.coefficient,
                 {"The scattering coefficient: 1 / the mean free path", between(0, 1e12)});
  table.optional("g", scatter.g, {"The mean cosine of the scattering angle", {-1, 1, ValidRange::Rule::open}});
}

void describe_index(auto& table, Material& material) {
  table.rare("formula", material.formula,
             {"In place of `index`: the number of a dispersion formula, for wavelengths in um", {}, "none"});
  table.rare("index_table", material.index_table, {"In place of `index`: rows of `[wavelength, index]`"});
  if (table.when(material.formula != 0)) {
    table.rare("formula_set", material.formula_set,
               {"Whose numbering `formula` has: Zemax's, from 1 to 13, or that of refractiveindex.info, from 1 to 9"});
    table.required("coefficients", material.coefficients,
                   {"The formula's coefficients", between(-1e30, 1e30), "required with `formula`"});
  }
  if (table.when(material.formula == 0 && material.index_table.empty())) {
    table.required("index", material.index,
                   {"The refractive index at every wavelength, or with `abbe` at 587.56 nm", kRefractiveIndex});
    table.rare("abbe", material.abbe, {"The Abbe number, which makes it a model glass", between(1, 1e6)});
  }
  table.rare("range", material.range, {"`[from, to]`: the wavelengths for which the index holds"});
  table.rare("extinction", material.extinction,
             {"k of the index n + ik. It stands for an absorption of 4π k / wavelength, and the other way round",
              kExtinction});
  table.rare("extinction_table", material.extinction_table, {"Rows of `[wavelength, k]`"});
}

void describe(auto& table, Material& material) {
  table.title("Material", "Has an `index`, a `file`, an `index_table` or a `formula`, and any losses.");
  if (!table.from_file(material, {"In place of `index`: a YAML file of refractiveindex.info"}))
    describe_index(table, material);
  table.rare("index_offset", material.index_offset,
             {"Added to nd, as for a melt that differs from the catalogue", between(-1, 1)});
  table.rare("abbe_offset", material.abbe_offset, {"Added to the Abbe number", between(-100, 100)});
  table.rare("absorption", material.absorption, {"The absorption coefficient, per unit length", between(0, 1e12)});
  table.rare("absorption_table", material.absorption_table, {"Rows of `[wavelength, absorption coefficient]`"});
  table.rare("scatter", material.scatter,
             {"Scatter in the bulk, by Henyey and Greenstein's model. It depolarises, and never splits a ray"});
}

}  // namespace fulgor::optics
