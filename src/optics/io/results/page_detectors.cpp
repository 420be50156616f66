// The maps and the path tables of a result, within a budget.
#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/words.hpp"
#include "io/results/summary_json.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/fields.hpp"
#include "optics/io/results/page_data.hpp"
#include "optics/io/results/path_words.hpp"

namespace fulgor::optics {
namespace {

constexpr std::int64_t kMaxCellsOfPage = 2 * kMaxCellsOfMap;

/// Events, cells and coordinates, over all the paths of a page.
constexpr std::size_t kMaxPathNumbers = 2'500'000;

constexpr int kMapStepsPerDecade = 1000;
constexpr int kRoughStepsPerDecade = 100;  ///< For errors, and for the maps of paths.

/// 0 for nothing, or else 1 and the steps below `peak`. A short whole number keeps the same precision in every decade.
int log_code(double value, double peak, int steps_per_decade) {
  return value > 0 ? 1 + int(std::lround(steps_per_decade * std::log10(peak / min(value, peak)))) : 0;
}

PageJson coded_map(const std::vector<double>& values, int steps_per_decade) {
  const double peak = values.empty() ? 0 : std::ranges::max(values);
  std::vector<int> codes(values.size());
  std::ranges::transform(values, codes.begin(), [&](double value) { return log_code(value, peak, steps_per_decade); });
  return {{"peak", peak}, {"steps_per_decade", steps_per_decade}, {"codes", codes}};
}

/// A cell has its brightest pixel, so that no hot spot is averaged away, and the error of that pixel.
PageJson image_data(const Exposure& exposure, std::array<std::int64_t, 2> pixels, std::array<std::int64_t, 2> cells) {
  std::vector<double> values(cells[0] * cells[1]), errors(values.size());
  for (std::int64_t pixel = 0; pixel < std::ssize(exposure.irradiance); ++pixel) {
    const std::int64_t cell = cell_of(pixel, pixels, cells);
    if (!(exposure.irradiance[pixel] > values[cell])) continue;
    values[cell] = exposure.irradiance[pixel];
    errors[cell] = exposure.irradiance_error[pixel];
  }
  return {{"power", exposure.power},
          {"error", exposure.error},
          {"values", coded_map(values, kMapStepsPerDecade)},
          {"errors", coded_map(errors, kRoughStepsPerDecade)}};
}

class PathWriter {
 public:
  PathWriter(const Rounding& rounded, std::size_t most_numbers) : rounded_(rounded), most_numbers_(most_numbers) {}

  PageJson write(const PathTable& table) {
    PageJson paths = PageJson::array();
    double power_left_off = 0;
    for (const LightPath& path : table.paths) {
      if (numbers_ < most_numbers_)
        paths.push_back(path_data(path));
      else
        power_left_off += path.power;
    }
    PageJson by_last_scatter = PageJson::array();
    for (const auto& [face, estimate] : table.by_last_scatter)
      by_last_scatter.emplace_back(json_of(estimate_fields(estimate)))["face"] = face;
    const auto by_order = [](const std::vector<Estimate>& orders) {
      PageJson all = PageJson::array();
      for (const Estimate& order : orders) all.push_back(json_of(estimate_fields(order)));
      return all;
    };
    const std::size_t left_off = table.paths.size() - paths.size();
    return {{"events", std::move(events_)},
            {"map_side", kPathMapSide},
            {"steps_per_decade", kRoughStepsPerDecade},
            {"left_off", {{"count", left_off}, {"power", power_left_off}}},
            {"other", json_of(estimate_fields(table.other))},
            {"by_last_scatter", by_last_scatter},
            {"by_ghost_order", by_order(table.by_ghost_order)},
            {"by_scatter_order", by_order(table.by_scatter_order)},
            {"paths", std::move(paths)}};
  }

 private:
  std::size_t row_of(const PathEvent& event) {
    const auto [row, is_new] = rows_.try_emplace({event.face, event.kind, event.order}, rows_.size());
    if (is_new) events_.push_back({{"face", event.face}, {"kind", name_of(event.kind)}, {"order", event.order}});
    if (is_new && !event.part.empty()) events_.back()["part"] = event.part;
    return row->second;
  }

  PageJson path_data(const LightPath& path) {
    std::vector<std::size_t> events(path.events.size());
    std::ranges::transform(path.events, events.begin(), [&](const PathEvent& event) { return row_of(event); });
    std::vector<int> map;  // A negative number stands for so many dark cells.
    for (const float share : path.map) {
      if (const int code = log_code(share, 1, kRoughStepsPerDecade); code > 0)
        map.push_back(code);
      else if (!map.empty() && map.back() < 0)
        map.back() -= 1;
      else
        map.push_back(-1);
    }
    constexpr std::size_t kNumbersOfRow = 40;  // Its keys and figures take as many bytes.
    numbers_ += kNumbersOfRow + events.size() + map.size();
    for (const Polyline& ray : path.rays) numbers_ += 3 * ray.size();
    PageJson data = json_of(estimate_fields(path));
    data.update({{"source", path.source},
                 {"ghost_order", path.ghost_order},
                 {"scatter_order", path.scatter_order},
                 {"events", events},
                 {"map", map},
                 {"rays", rounded_(path.rays)}});
    if (path.peak_irradiance) data["peak"] = *path.peak_irradiance;
    return data;
  }

  const Rounding& rounded_;
  std::size_t most_numbers_;
  std::size_t numbers_ = 0;
  std::map<std::tuple<std::string, EventKind, int>, std::size_t> rows_;
  PageJson events_ = PageJson::array();
};

PageJson axis_data(const Axis& axis, std::int64_t cells) {
  return {{"name", axis.name},
          {"unit", axis.unit},
          {"from", axis.middle - axis.extent / 2},
          {"to", axis.middle + axis.extent / 2},
          {"pixels", axis.cells},
          {"cells", cells}};
}

}  // namespace

PageJson detectors_data(const Result& result, LengthUnit unit, const Rounding& rounded) {
  std::vector<std::int64_t> wanted_cells;
  std::size_t tables = 0;
  for (const auto& [name, detector] : result.detectors) {
    wanted_cells.insert(wanted_cells.end(), detector.ghosts ? 2 : 1, detector.pixels[0] * detector.pixels[1]);
    tables += detector.paths && !detector.paths->paths.empty() ? 1 : 0;
  }
  const std::int64_t most_cells = min(fair_share(wanted_cells, kMaxCellsOfPage), kMaxCellsOfMap);

  PageJson all = PageJson::array();
  for (const auto& [name, detector] : result.detectors) {
    const auto cells = cells_for(detector.pixels, most_cells);
    const auto [columns, rows] = axes_of(detector, unit);
    const Quantity quantity = radiant_quantity(detector, unit);
    PageJson data{{"name", name},
                  // A word that starts with a dash would be read as a flag.
                  {"flag", (name.starts_with('-') ? "--detector=" : "--detector ") + shell_word(name)},
                  {"layout", name_of(detector.layout)},
                  {"quantity", quantity.name},
                  {"unit", quantity.unit},
                  {"axes", {axis_data(columns, cells[0]), axis_data(rows, cells[1])}}};
    data.get_ref<PageJson::object_t&>().reserve(data.size() + 3);
    data["all"] = image_data(detector, detector.pixels, cells);
    if (detector.ghosts) {
      data["ghosts"] = image_data(*detector.ghosts, detector.pixels, cells);
      data["ghosts"]["ratio"] = detector.ghosts->ratio;
    }
    if (detector.paths)
      data["table"] = PathWriter(rounded, kMaxPathNumbers / max(tables, std::size_t{1})).write(*detector.paths);
    all.push_back(std::move(data));
  }
  return all;
}

}  // namespace fulgor::optics
