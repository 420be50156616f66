// All that depends on wavelength, on the host: cross-sections and Planck's law, at each point or for each group.
#pragma once

#include <vector>

#include "device/item_runner.hpp"
#include "fulgor/radiance/result.hpp"
#include "radiance/kernel/gas.hpp"
#include "radiance/kernel/sweep.hpp"
#include "radiance/scene/model.hpp"

namespace fulgor::radiance {

/// The nodes of one species' cross-sections. An axis with one node holds for any value.
struct Grid {
  std::vector<double> temperatures, pressures, fractions;

  [[nodiscard]] std::size_t rows() const { return temperatures.size() * pressures.size() * fractions.size(); }
  [[nodiscard]] bool has_three_axes() const { return pressures.size() > 1 && fractions.size() > 1; }
  /// The row of a node, in the order that AbsorberRow describes.
  [[nodiscard]] std::size_t row(std::size_t heat, std::size_t pressure, std::size_t fraction) const {
    if (fractions.size() == 1) return heat * pressures.size() + pressure;
    return (pressure * temperatures.size() + heat) * fractions.size() + fraction;
  }
};

struct CrossSections {
  Grid grid;
  /// [row][point]: the grid's rows; for a band model those again, times a; and then the rows of the exact states.
  std::vector<float> values;
  bool is_band = false;
  std::size_t exact_rows = 0;
  double error = 0;
};

/// Cross-sections from the species' own table, at the model's points.
CrossSections tabulated_cross_sections(const Absorber& absorber, const Axis& axis);

/// Cross-sections summed from the lines of the absorber of that number, or read from `cache`, which may be null.
CrossSections summed_cross_sections(const Model& model, std::size_t absorber, ItemRunner& runner, KernelStore* cache);

/// Where the kernels find each species among the rows of the spectral tables.
struct SpectralLayout {
  Mixture mixture;
  std::vector<AbsorberRow> absorbers;
  std::vector<double> nodes;
  std::vector<TermStrides> strides;  ///< The strides of each term, in rows.
};

struct SpectralTables {
  SpectralLayout layout;
  std::vector<double> wavenumbers, planck_scales;
  std::vector<float> cross_sections;  ///< [row][point]

  [[nodiscard]] std::size_t points() const { return wavenumbers.size(); }
  [[nodiscard]] std::size_t rows() const { return cross_sections.size() / points(); }
};

/// Makes the spectral tables of a model, and reports how each table was made from lines.
SpectralTables make_spectral_tables(const Model& model, ItemRunner& runner, KernelStore* cache,
                                    std::map<std::string, TableResult>& tables);

}  // namespace fulgor::radiance
