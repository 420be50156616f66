// A species' lines, summed into a table whose nodes are chosen for a stated error, and the cache of such tables.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/kernel/random.hpp"
#include "core/system.hpp"
#include "core/words.hpp"
#include "radiance/scene/absorbers.hpp"
#include "radiance/spectroscopy/molecules.hpp"
#include "radiance/spectroscopy/tables/line_sums.hpp"
#include "radiance/spectroscopy/tables/spectral_tables.hpp"

namespace fulgor::radiance {
namespace {

/// Part of the cache's keys. Raise it with any change that changes a table.
constexpr int kTableVersion = 1;
constexpr std::size_t kMaxNodes = 4096;
constexpr int kCellsChecked = 48;

using Coordinate = double LineConditions::*;
constexpr std::array<Coordinate, 3> kCoordinates{&LineConditions::temperature, &LineConditions::pressure,
                                                 &LineConditions::fraction};

class GridMaker {
 public:
  GridMaker(const Absorber& absorber, const LineSums& sums, std::size_t points)
      : absorber_(absorber),
        sums_(sums),
        points_(points),
        extents_{absorber.on_grid.temperature, absorber.on_grid.pressure, absorber.on_grid.fraction} {}

  /// Makes a table within `most_error`. The errors along the axes add up, so each axis gets a share, and less again if
  /// the cells then err by too much.
  CrossSections make(double most_error) const {
    const auto axes = std::ranges::count_if(extents_, [](Extent each) { return each.most > each.least; });
    double share = most_error / double(max<std::ptrdiff_t>(axes, 1));
    for (;; share /= 2) {
      CrossSections table{.grid{nodes_along(0, share), nodes_along(1, share), nodes_along(2, share)}};
      check_size(table.grid.rows());
      table.values = sums_(conditions_of(table.grid));
      table.error = error_in_cells(table);
      if (table.error <= most_error) return table;
    }
  }

 private:
  void check_size(std::size_t rows, std::size_t nodes = 0) const {
    if (nodes > kMaxNodes || rows * points_ * sizeof(float) > system::physical_memory_bytes() / 4)
      throw InputError(absorber_.species.origin.place,
                       formatted("the table of {} needs over {} states of {} points, which is too many",
                                 in_quotes(absorber_.name), rows, points_),
                       "Use fewer points, or a larger spectrum.table_error");
  }

  /// The error of an interpolated spectrum. It is relative, except where the cross-section is too small to matter:
  /// under a hundredth of its mean, and of what gives an optical depth of 1 on the longest path.
  template <class Estimate>
  [[nodiscard]] double error_of(std::span<const float> exact, Estimate estimate) const {
    double worst = 0;
    for (std::size_t first = 0; first < exact.size(); first += points_) {
      const std::span row = exact.subspan(first, points_);
      const double floor =
          max(0.01 * min(std::accumulate(row.begin(), row.end(), 0.0) / double(points_), 1 / absorber_.on_grid.column),
              1e-30);
      for (std::size_t i = first; i < first + points_; ++i)
        worst = max(worst, std::abs(estimate(i) - exact[i]) / max<double>(exact[i], floor));
    }
    return worst;
  }

  /// The cross-sections at one value along an axis, and at each extreme of the other two.
  [[nodiscard]] std::vector<float> at_extremes(std::size_t axis, double value) const {
    std::vector<LineConditions> states(1);
    states[0].*kCoordinates.at(axis) = value;
    for (const std::size_t other : {(axis + 1) % 3, (axis + 2) % 3}) {
      const Extent ends = extents_.at(other);
      for (std::size_t i = 0, count = states.size(); i < count; ++i) {
        states[i].*kCoordinates.at(other) = ends.most;
        if (ends.most > ends.least) states.push_back(states[i]);
        states[i].*kCoordinates.at(other) = ends.least;
      }
    }
    return sums_(states);
  }

  static double between(std::size_t axis, double a, double b) { return axis == 2 ? (a + b) / 2 : std::sqrt(a * b); }

  struct Node {
    double value;
    std::vector<float> rows;
  };

  /// Chooses the nodes of an axis, by halving each interval until linear interpolation is within `tolerance`.
  [[nodiscard]] std::vector<double> nodes_along(std::size_t axis, double tolerance) const {
    const auto [least, most] = extents_.at(axis);
    if (least == most) return {least};
    const auto node_at = [&](double value) { return Node{value, at_extremes(axis, value)}; };
    std::vector<double> nodes{least};
    Node low = node_at(least);
    std::vector<Node> waiting{node_at(most)};
    while (!waiting.empty()) {
      const Node& high = waiting.back();
      Node middle = node_at(between(axis, low.value, high.value));
      const auto error_if_flat = [&](const Node& end) {
        return error_of(end.rows, [&](std::size_t i) { return middle.rows[i]; });
      };
      if (axis > 0 && low.value == least && high.value == most &&
          max(error_if_flat(low), error_if_flat(high)) <= tolerance / 2)
        return {middle.value};
      const double blend = (middle.value - low.value) / (high.value - low.value);
      if (error_of(middle.rows, [&](std::size_t i) { return blended<double>(low.rows[i], high.rows[i], blend); }) >
          tolerance) {
        waiting.push_back(std::move(middle));
      } else {
        nodes.push_back(high.value);
        low = std::move(waiting.back());
        waiting.pop_back();
      }
      check_size(nodes.size() + waiting.size(), nodes.size() + waiting.size());
    }
    return nodes;
  }

  static std::vector<LineConditions> conditions_of(const Grid& grid) {
    std::vector<LineConditions> states(grid.rows());
    for (std::size_t i = 0; i < grid.temperatures.size(); ++i)
      for (std::size_t j = 0; j < grid.pressures.size(); ++j)
        for (std::size_t k = 0; k < grid.fractions.size(); ++k)
          states[grid.row(i, j, k)] = {grid.temperatures[i], grid.pressures[j], grid.fractions[k]};
    return states;
  }

  /// The table's error at the middles of some cells. Along an axis with one node, it is taken at an end of the range.
  [[nodiscard]] double error_in_cells(const CrossSections& table) const {
    const Grid& grid = table.grid;
    const std::array axes{&grid.temperatures, &grid.pressures, &grid.fractions};
    double worst = 0;
    for (u32 trial = 0; trial < min<std::size_t>(kCellsChecked, grid.rows()); ++trial) {
      LineConditions state{};
      std::array<std::array<std::size_t, 2>, 3> ends{};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::vector<double>& nodes = *axes.at(axis);
        const u64 pick = draw(trial, u32(axis));
        if (nodes.size() > 1) ends.at(axis) = {pick % (nodes.size() - 1), pick % (nodes.size() - 1) + 1};
        state.*kCoordinates.at(axis) = nodes.size() > 1 ? (nodes[ends.at(axis)[0]] + nodes[ends.at(axis)[1]]) / 2
                                       : pick % 2 == 0  ? extents_.at(axis).least
                                                        : extents_.at(axis).most;
      }
      worst = max(worst, error_of(sums_({&state, 1}), [&](std::size_t point) {
                    double sum = 0;
                    for (const std::size_t i : ends[0])
                      for (const std::size_t j : ends[1])
                        for (const std::size_t k : ends[2]) sum += table.values[grid.row(i, j, k) * points_ + point];
                    return sum / 8;
                  }));
    }
    return worst;
  }

  const Absorber& absorber_;
  const LineSums& sums_;
  std::size_t points_;
  std::array<Extent, 3> extents_;
};

std::string table_key(const Model& model, const Absorber& absorber, const std::vector<LineConditions>& exact,
                      const Device& device) {
  const Spectrum& settings = model.settings;
  Hash hash;
  hash.add(std::array<double, 6>{kTableVersion, settings.wing, settings.table_error, double(settings.precision),
                                 double(model.axis.unit), double(molecule_of(absorber))});
  hash.add(device.is_gpu() ? device.name() : "")
      .add(model.axis.points)
      .add(absorber.species.lines->lines)
      .add(exact)
      .add(std::span(&absorber.on_grid, 1));
  for (const Isotopologue& own : absorber.species.isotopologues) {
    hash.add(std::array{double(own.number), own.molar_mass});
    if (own.partition_sums) hash.add(own.partition_sums->temperatures).add(own.partition_sums->sums);
  }
  return hash.hex();
}

/// A table as the cache keeps it: the error, the lengths of the four arrays, and the arrays. The cache has its own
/// checksum.
std::string packed(const CrossSections& table) {
  const Grid& grid = table.grid;
  std::string bytes;
  const auto add = [&](const auto& values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
  };
  add(std::array{table.error, double(grid.temperatures.size()), double(grid.pressures.size()),
                 double(grid.fractions.size()), double(table.values.size())});
  add(grid.temperatures);
  add(grid.pressures);
  add(grid.fractions);
  add(table.values);
  return bytes;
}

CrossSections unpacked(std::string_view bytes) {
  const auto take = [&]<class Value>(std::vector<Value>& values, double count) {
    values.resize(std::size_t(count));
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(Value)));
  };
  std::vector<double> head;
  take(head, 5);
  CrossSections table{.error = head[0]};
  take(table.grid.temperatures, head[1]);
  take(table.grid.pressures, head[2]);
  take(table.grid.fractions, head[3]);
  take(table.values, head[4]);
  return table;
}

CrossSections summed(const Model& model, const Absorber& absorber, const std::vector<LineConditions>& exact,
                     ItemRunner& runner) {
  const std::size_t points = model.axis.points.size();
  const LineSums sums = line_sums(absorber, model.axis, model.settings, runner);
  CrossSections table{.grid{{0}, {0}, {0}}, .values = std::vector<float>(points)};  // For gas without this species.
  if (!absorber.on_grid.temperature.is_empty())
    table = GridMaker(absorber, sums, points).make(model.settings.table_error);
  std::vector<LineConditions> present;
  std::ranges::copy_if(exact, std::back_inserter(present),
                       [](const LineConditions& state) { return state.fraction > 0; });
  const std::vector<float> rows = sums(present);
  auto next = rows.begin();
  for (const LineConditions& state : exact) {
    table.values.resize(table.values.size() + points);
    if (state.fraction == 0) continue;
    std::copy_n(next, points, table.values.end() - std::ptrdiff_t(points));
    next += std::ptrdiff_t(points);
  }
  return table;
}

}  // namespace

CrossSections summed_cross_sections(const Model& model, std::size_t absorber, ItemRunner& runner, KernelStore* cache) {
  std::vector<LineConditions> exact;
  for (const int number : model.exact_states) {
    const double* state = model.state(number);
    exact.push_back({state[kTemperature], state[kPressure], state[kFractions + absorber]});
  }
  const std::string key = cache != nullptr ? table_key(model, model.absorbers[absorber], exact, runner.device) : "";
  const std::optional<std::string> kept = cache != nullptr ? cache->find(key) : std::nullopt;
  CrossSections table = kept ? unpacked(*kept) : summed(model, model.absorbers[absorber], exact, runner);
  if (cache != nullptr && !kept) cache->keep(key, packed(table));
  table.exact_rows = exact.size();
  return table;
}

}  // namespace fulgor::radiance
