#include "radiance/spectroscopy/tables/spectral_tables.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "radiance/sensors/brightness.hpp"
#include "radiance/spectroscopy/tables/line_sums.hpp"

namespace fulgor::radiance {
namespace {

/// A term holds its row as a float, and the sweep counts packs in 32 bits.
constexpr std::size_t kMaxRows = 1 << 24;
constexpr std::size_t kMaxValues = 1ULL << 33;

Range add_nodes(SpectralLayout& layout, const std::vector<double>& nodes) {
  layout.nodes.insert(layout.nodes.end(), nodes.begin(), nodes.end());
  return {int(layout.nodes.size() - nodes.size()), int(layout.nodes.size())};
}

void add_table(SpectralTables& spectral_tables, const CrossSections& table) {
  SpectralLayout& layout = spectral_tables.layout;
  const Grid& grid = table.grid;
  const bool inner_is_pressure = grid.fractions.size() == 1;
  const std::vector<double>& inner = inner_is_pressure ? grid.pressures : grid.fractions;
  const auto first_row = int(spectral_tables.rows());
  const AbsorberRow row{add_nodes(layout, grid.temperatures),
                        add_nodes(layout, inner),
                        grid.has_three_axes() ? add_nodes(layout, grid.pressures) : Range{},
                        first_row,
                        table.exact_rows > 0 ? first_row + int(grid.rows()) : -1,
                        layout.mixture.terms,
                        table.is_band || grid.has_three_axes() ? int(grid.temperatures.size() * inner.size()) : 0,
                        inner_is_pressure,
                        table.is_band};
  layout.absorbers.push_back(row);
  const TermStrides strides{grid.temperatures.size() > 1 ? u32(inner.size()) : 0, inner.size() > 1 ? 1U : 0};
  layout.strides.insert(layout.strides.end(), row.outer_stride > 0 ? 2 : 1, strides);
  Mixture& mixture = layout.mixture;
  mixture = {mixture.species + 1, int(layout.strides.size()), mixture.bands + int(table.is_band),
             max(mixture.corners, strides.inner > 0  ? 4
                                  : strides.heat > 0 ? 2
                                                     : 1)};
  // An exact row is blended with weight 0, so rows must follow the last.
  const std::size_t spare = table.exact_rows > 0 ? strides.heat + strides.inner : 0;
  spectral_tables.cross_sections.insert(spectral_tables.cross_sections.end(), table.values.begin(), table.values.end());
  spectral_tables.cross_sections.resize(spectral_tables.cross_sections.size() + spare * spectral_tables.points());
}

struct PlaceAmongNodes {
  std::size_t below, above;
  double blend;
};

PlaceAmongNodes place_among(const std::vector<double>& nodes, double value) {
  const std::size_t above =
      std::min<std::size_t>(std::ranges::lower_bound(nodes, value) - nodes.begin(), nodes.size() - 1);
  const std::size_t below = std::max<std::size_t>(above, 1) - 1;
  return {below, above, above == below ? 0 : min((value - nodes[below]) / (nodes[above] - nodes[below]), 1.0)};
}

/// Gas that is all at one pressure needs half as many rows blended at each step.
CrossSections at_one_pressure(const CrossSections& table, double pressure) {
  const Grid& grid = table.grid;
  if (grid.pressures.size() == 1) return table;
  const std::size_t points = table.values.size() / grid.rows();
  const auto [below, above, blend] = place_among(grid.pressures, pressure);
  CrossSections made{.grid{grid.temperatures, {pressure}, {0}}};
  for (std::size_t heat = 0; heat < grid.temperatures.size(); ++heat)
    for (std::size_t point = 0; point < points; ++point)
      made.values.push_back(std::lerp(table.values[grid.row(heat, below, 0) * points + point],
                                      table.values[grid.row(heat, above, 0) * points + point], float(blend)));
  return made;
}

}  // namespace

CrossSections tabulated_cross_sections(const Absorber& absorber, const Axis& axis) {
  const AbsorptionTable& table = *absorber.species.table;
  CrossSections made{.grid{table.temperatures, table.pressures.empty() ? std::vector{1.0} : table.pressures, {0}},
                     .is_band = !table.overlaps.empty()};
  const std::size_t points = axis.points.size();
  const std::size_t rows = made.grid.rows();
  if (rows * points > kMaxValues)
    throw InputError(absorber.species.origin.place,
                     formatted("the table has {} states, for each of {} points", rows, points), "Use fewer of either");
  made.values.resize((made.is_band ? 2 : 1) * rows * points);
  for (std::size_t point = 0; point < points; ++point) {
    const std::vector<double>& own = table.points;
    const auto [below, above, blend] = place_among(own, axis.points[point]);
    for (std::size_t state = 0; state < rows; ++state) {
      const auto at = [&](const std::vector<double>& values) {
        return std::lerp(values[state * own.size() + below], values[state * own.size() + above], blend);
      };
      const std::size_t row = made.grid.row(state % table.temperatures.size(), state / table.temperatures.size(), 0);
      made.values[row * points + point] = float(at(table.cross_sections) / kCrossSectionUnit);
      if (made.is_band)
        made.values[(rows + row) * points + point] =
            float(at(table.cross_sections) / kCrossSectionUnit * at(table.overlaps));
    }
  }
  const Extent pressure = absorber.anywhere.pressure;
  return pressure.least == pressure.most ? at_one_pressure(made, pressure.least) : made;
}

SpectralTables make_spectral_tables(const Model& model, ItemRunner& runner, KernelStore* cache,
                                    std::map<std::string, TableResult>& tables) {
  SpectralTables spectral_tables;
  for (std::size_t point = 0; point < model.axis.points.size(); ++point) {
    spectral_tables.wavenumbers.push_back(model.axis.wavenumber(point));
    spectral_tables.planck_scales.push_back(planck_scale(model.axis, point));
  }
  for (std::size_t i = 0; i < model.absorbers.size(); ++i) {
    const Absorber& absorber = model.absorbers[i];
    const CrossSections table = absorber.species.lines ? summed_cross_sections(model, i, runner, cache)
                                                       : tabulated_cross_sections(absorber, model.axis);
    add_table(spectral_tables, table);
    if (spectral_tables.rows() > kMaxRows || spectral_tables.cross_sections.size() > kMaxValues)
      throw InputError(
          absorber.species.origin.place,
          formatted("the tables have {} rows of {} points", spectral_tables.rows(), spectral_tables.points()),
          "Use fewer points, or a larger spectrum.table_error");
    if (!absorber.species.lines) continue;
    const auto count = [&](const std::vector<double>& nodes) {
      return absorber.on_grid.temperature.is_empty() ? 0 : std::int64_t(nodes.size());
    };
    tables[absorber.name] = {std::int64_t(absorber.species.lines->lines.size()),
                             std::int64_t(table.exact_rows),
                             {count(table.grid.temperatures), count(table.grid.pressures), count(table.grid.fractions)},
                             table.error};
  }
  return spectral_tables;
}

}  // namespace fulgor::radiance
