// The keys of materials and finishes.
#pragma once

#include "fulgor/optics/finish.hpp"
#include "io/named_file.hpp"
#include "optics/io/aim_keys.hpp"
#include "optics/io/data_files.hpp"

namespace fulgor::optics {

inline Words words_of(FormulaSet /*any*/) { return {"agf", "refractiveindex"}; }
inline Words words_of(BsdfTotal /*any*/) { return {"stated", "integral"}; }
inline Words words_of(ScatterModel /*any*/) {
  return {"lambertian", "harvey", "abg", "gaussian", "k-correlation", "table"};
}

template <class Table>
void describe(Table& table, VolumeScatter& scatter) {
  table.required("coefficient", scatter.coefficient);
  table.optional("g", scatter.g);
}

template <class Table>
void describe_index(Table& table, Material& material) {
  table.rare("formula", material.formula);
  table.rare("index_table", material.index_table);
  if (material.formula != 0) {
    table.rare("formula_set", material.formula_set);
    table.required("coefficients", material.coefficients);
  } else if (material.index_table.empty()) {
    table.required("index", material.index);
    table.rare("abbe", material.abbe);
  }
  table.rare("range", material.range);
  table.rare("extinction", material.extinction);
  table.rare("extinction_table", material.extinction_table);
}

template <class Table>
void describe(Table& table, Material& material) {
  const bool has_file = table.from_file(
      material, [](const NamedFile& file) { return read_material(file.path, file.named_at, file.diagnostics); });
  if (!has_file) describe_index(table, material);
  table.rare("index_offset", material.index_offset);
  table.rare("abbe_offset", material.abbe_offset);
  table.rare("absorption", material.absorption);
  table.rare("absorption_table", material.absorption_table);
  table.rare("scatter", material.scatter);
}

template <class Table>
void describe(Table& table, Layer& layer) {
  table.rare("material", layer.material);
  if (layer.material.empty()) {
    table.required("index", layer.index);
    table.rare("extinction", layer.extinction);
  }
  table.required("thickness", layer.thickness);
}

template <class Table>
void describe(Table& table, BsdfTable& bsdf) {
  table.rare("transmits", bsdf.transmits);
  table.required("incidence", bsdf.incidence);
  table.required("azimuth", bsdf.azimuth);
  table.required("radial", bsdf.radial);
  table.required("values", bsdf.values);
  table.rare("tis", bsdf.tis);
}

template <class Table>
void describe(Table& table, Scatter& scatter) {
  using ScatterModel::harvey, ScatterModel::abg, ScatterModel::gaussian, ScatterModel::k_correlation;
  if (table.from_file(scatter.table, [](const NamedFile& file) { return read_bsdf(file.path, file.named_at); }))
    scatter.model = ScatterModel::table;
  table.optional("model", scatter.model);
  table.rare("reflect", scatter.reflect);
  table.rare("transmit", scatter.transmit);
  table.optional("children", scatter.children);
  table.rare("aim", scatter.aim);
  const auto number = [&](std::string_view key, double& value, auto... models) {
    if (((scatter.model == models) || ...)) table.required(key, value);
  };
  number("b0", scatter.b0, harvey);
  number("l", scatter.l, harvey);
  number("a", scatter.a, abg);
  number("b", scatter.b, abg, k_correlation);
  number("g", scatter.g, abg);
  number("s", scatter.s, harvey, k_correlation);
  number("sigma", scatter.sigma, gaussian, k_correlation);
  number("wavelength", scatter.wavelength, k_correlation);
  if (scatter.model == k_correlation) table.optional("delta_n", scatter.delta_n);
  if (scatter.model != ScatterModel::table) return;
  if (!table.has("file")) table.rare("table", scatter.table);
  table.optional("total", scatter.total);
}

template <class Table>
void describe(Table& table, CoatingTable& coating) {
  table.rare("wavelengths", coating.wavelengths);
  table.rare("angles", coating.angles);
  table.required("rs", coating.rs);
  table.required("rp", coating.rp);
  table.rare("ts", coating.ts);
  table.rare("tp", coating.tp);
}

template <class Table>
void describe(Table& table, Polarizer& polarizer) {
  table.optional("axis", polarizer.axis);
  table.rare("leak", polarizer.leak);
}

template <class Table>
void describe(Table& table, Retarder& retarder) {
  table.optional("axis", retarder.axis);
  table.optional("waves", retarder.waves);
  table.rare("wavelength", retarder.wavelength);
}

template <class Table>
void describe(Table& table, GratingOrder& order) {
  table.required("order", order.order);
  table.rare("reflect", order.reflect);
  table.rare("transmit", order.transmit);
}

template <class Table>
void describe(Table& table, Grating& grating) {
  table.required("lines_per_mm", grating.lines_per_mm);
  table.rare("axis", grating.axis);
  table.required("orders", grating.orders);
}

template <class Table>
void describe(Table& table, Finish& finish) {
  table.rare("reflect", finish.reflect);
  table.rare("transmit", finish.transmit);
  table.rare("coating", finish.coating);
  table.rare("metal", finish.metal);
  const bool has_file = table.from_file(finish.table, [](const NamedFile& file) {
    return read_coating_table(file.path, file.named_at, file.diagnostics);
  });
  if (!has_file) table.rare("table", finish.table);
  table.rare("scatter", finish.scatter);
  table.rare("polarizer", finish.polarizer);
  table.rare("retarder", finish.retarder);
  table.rare("grating", finish.grating);
}

}  // namespace fulgor::optics
