// The data of a radiance job's report.html, within a budget.
#include <algorithm>
#include <cmath>

#include "io/page/coded_series.hpp"
#include "io/page/page_file.hpp"
#include "io/results/summary_json.hpp"
#include "radiance/io/results/report.hpp"
#include "radiance/io/results/sensor_files.hpp"

namespace fulgor::radiance {
namespace {

using GridSize = std::array<std::int64_t, 2>;

constexpr std::size_t kMaxSensorsOnPage = 200;
/// Points are pooled before a sensor has fewer spectra than this.
constexpr std::int64_t kMinSpectra = 32 * 32;
/// A browser takes seconds to draw more.
constexpr std::int64_t kMaxPointsOfCurve = 400'000;
/// In JSON, at most.
constexpr std::int64_t kBytesOfIndex = 10, kBytesOfNumber = 22;

bool is_evenly_spaced(std::span<const double> points) {
  if (points.size() < 3) return false;
  const double step = (points.back() - points.front()) / double(points.size() - 1);
  for (std::size_t i = 0; i < points.size(); ++i)
    if (!(std::abs(points[i] - points.front() - double(i) * step) <= 1e-6 * step)) return false;
  return true;
}

/// At most `most` of a spectrum's points. Where it has more, each run of them gives its two extremes, so that every
/// line keeps its height.
class PointRuns {
 public:
  PointRuns(std::span<const double> points, std::int64_t most) : points_(points) {
    const std::int64_t runs = std::clamp<std::int64_t>(most / 2, 1, kMaxPointsOfCurve / 2);
    if (std::ssize(points) > 2 * runs) run_ = (std::ssize(points) + runs - 1) / runs;
  }

  [[nodiscard]] std::int64_t kept() const {
    return run_ == 1 ? std::ssize(points_) : 2 * ((std::ssize(points_) + run_ - 1) / run_);
  }

  /// A run's extremes are drawn at its ends.
  [[nodiscard]] PageJson axis_data() const {
    PageJson data{{"count", points_.size()}, {"run", run_}, {"kept", kept()}};
    if (is_evenly_spaced(points_))
      data["ends"] = std::array{points_.front(), points_.back()};
    else
      data["values"] = pooled(points_);
    return data;
  }

  template <class Number>
  [[nodiscard]] std::vector<double> pooled(std::span<const Number> values) const {
    if (run_ == 1) return {values.begin(), values.end()};
    std::vector<double> extremes;
    for (std::int64_t start = 0; start < std::ssize(values); start += run_) {
      const auto run = values.subspan(start, std::min(run_, std::ssize(values) - start));
      const auto [least, greatest] = std::minmax_element(run.begin(), run.end());
      extremes.insert(extremes.end(), {*std::min(least, greatest), *std::max(least, greatest)});
    }
    return extremes;
  }

 private:
  std::span<const double> points_;
  std::int64_t run_ = 1;
};

/// For each cell, the pixel that is brightest in it. Among equals it is the one in the middle.
std::vector<std::int64_t> brightest_pixels(GridSize pixels, GridSize cells, const auto& brightness_at) {
  const auto middle = [&](std::int64_t cell, std::size_t axis) {
    const auto start = [&](std::int64_t at) { return (at * pixels.at(axis) + cells.at(axis) - 1) / cells.at(axis); };
    return (start(cell) + start(cell + 1)) / 2;
  };
  std::vector<std::int64_t> brightest(cells[0] * cells[1]);
  for (std::int64_t cell = 0; cell < std::ssize(brightest); ++cell)
    brightest[cell] = middle(cell / cells[0], 1) * pixels[0] + middle(cell % cells[0], 0);
  for (std::int64_t pixel = 0; pixel < pixels[0] * pixels[1]; ++pixel)
    if (std::int64_t& best = brightest[cell_of(pixel, pixels, cells)]; brightness_at(pixel) > brightness_at(best))
      best = pixel;
  return brightest;
}

/// A sensor as the page shows it: a grid of pixels, rays or angles, with layers of values and with spectra. Each of its
/// three parts takes at most about the bytes that it is given.
class SensorPage {
 public:
  explicit SensorPage(const SensorResult& sensor)
      : sensor_(sensor),
        is_intensity_(sensor.type == SensorKind::intensity),
        grid_(is_intensity_ ? GridSize{std::ssize(sensor.angles), 1} : sensor.pixels),
        bytes_of_point_(is_evenly_spaced(sensor.points) ? 0 : kBytesOfNumber),
        bytes_of_cell_(kBytesOfIndex + (is_intensity_ ? kBytesOfNumber + 2 * std::ssize(intensities_of(sensor))
                                                      : 2 * std::ssize(readings_of(sensor)))),
        cubes_(sensor.type == SensorKind::ray  // Its spectra are the means.
                   ? 0
                   : int(!sensor.cube.empty()) + int(!sensor.transmittance_cube.empty()) +
                         int(!sensor.spectral_intensity.empty())) {}

  [[nodiscard]] std::array<std::int64_t, 3> wanted_bytes() const {
    const auto [columns, rows] = cells_for(grid_, kMaxCellsOfMap);
    const std::int64_t points = std::min(std::ssize(sensor_.points), kMaxPointsOfCurve);
    return {points * bytes_of_mean_point(), columns * rows * bytes_of_cell_,
            cubes_ == 0 ? 0 : columns * rows * bytes_of_spectra(points) + points * bytes_of_point_};
  }

  [[nodiscard]] PageJson data(const std::string& name, std::int64_t bytes) const {
    const GridSize cells = cells_for(grid_, std::min(bytes / bytes_of_cell_, kMaxCellsOfMap));
    const std::vector<std::int64_t> items =
        brightest_pixels(grid_, cells, [&](std::int64_t i) { return brightness(i); });
    PageJson data = json_of(sensor_fields(sensor_), Arrays::without);
    data.update({{"name", name}, {"grid", grid_}, {"cells", cells}});
    if (cells != grid_) data["items"] = items;
    if (is_intensity_)
      for (const std::int64_t item : items) data["angles"].push_back(sensor_.angles.at(item));
    data["layers"] = layers_data(items);
    data["mean"] = mean_data(bytes);
    if (cubes_ > 0) data["spectra"] = spectra_data(cells, items, bytes);
    return data;
  }

 private:
  [[nodiscard]] std::int64_t bytes_of_mean_point() const {
    return bytes_of_point_ + 2 * std::ssize(spectra_of(sensor_));
  }
  [[nodiscard]] std::int64_t bytes_of_spectra(std::int64_t points) const {
    return kBytesOfIndex + cubes_ * coded_bytes(points);
  }
  [[nodiscard]] double brightness(std::int64_t item) const {
    return is_intensity_ ? sensor_.intensity.at(item) : sensor_.radiance.rays.at(item);
  }

  [[nodiscard]] PageJson layers_data(const std::vector<std::int64_t>& items) const {
    PageJson layers = PageJson::array();
    const auto add = [&](const auto& quantity, const auto& values) {
      std::vector<double> shown(items.size());
      std::ranges::transform(items, shown.begin(), [&](std::int64_t item) { return values.at(item); });
      std::string codes;
      append_coded(shown, codes);
      layers.push_back({{"label", quantity.label}, {"unit", quantity.unit}, {"codes", codes}});
    };
    if (is_intensity_)
      for (const auto& curve : intensities_of(sensor_)) add(curve, *curve.values);
    else
      for (const auto& reading : readings_of(sensor_)) add(reading, reading.values->rays);
    return layers;
  }

  [[nodiscard]] PageJson mean_data(std::int64_t bytes) const {
    const PointRuns runs(sensor_.points, bytes / bytes_of_mean_point());
    PageJson series = PageJson::array();
    for (const auto& spectrum : spectra_of(sensor_)) {
      std::string codes;
      append_coded(runs.pooled(std::span(*spectrum.values)), codes);
      series.push_back({{"label", spectrum.label}, {"unit", spectrum.unit}, {"codes", codes}});
    }
    return {{"points", runs.axis_data()}, {"series", series}};
  }

  /// Of the brightest cell in each block of cells.
  [[nodiscard]] PageJson spectra_data(GridSize cells, const std::vector<std::int64_t>& items,
                                      std::int64_t bytes) const {
    const std::int64_t least = std::min(std::ssize(items), kMinSpectra);
    const PointRuns runs(sensor_.points,
                         (bytes - least * bytes_of_spectra(0)) / (2 * cubes_ * least + bytes_of_point_));
    const GridSize blocks = cells_for(cells, (bytes - runs.kept() * bytes_of_point_) / bytes_of_spectra(runs.kept()));
    const std::vector<std::int64_t> chosen =
        brightest_pixels(cells, blocks, [&](std::int64_t cell) { return brightness(items[cell]); });

    PageJson series = PageJson::array();
    const auto add = [&](const char* label, const std::string& unit, const auto& cube) {
      if (cube.empty()) return;
      const std::size_t points = sensor_.points.size();
      std::string codes;
      for (const std::int64_t cell : chosen)
        append_coded(runs.pooled(std::span(cube).subspan(items[cell] * points, points)), codes);
      series.push_back({{"label", label}, {"unit", unit}, {"codes", std::move(codes)}});
    };
    const SpectrumUnits units = spectrum_units(sensor_);
    add("radiance", units.radiance, sensor_.cube);
    add("transmittance", "1", sensor_.transmittance_cube);
    add("intensity", units.intensity, sensor_.spectral_intensity);
    PageJson data{{"points", runs.axis_data()}, {"blocks", blocks}, {"series", std::move(series)}};
    if (blocks != cells) data["cells"] = chosen;
    return data;
  }

  const SensorResult& sensor_;
  bool is_intensity_;
  GridSize grid_;
  std::int64_t bytes_of_point_, bytes_of_cell_, cubes_;
};

}  // namespace

std::string report_page(const Result& result, const std::string& title, std::int64_t data_bytes) {
  std::vector<std::pair<std::string, SensorPage>> pages;
  std::vector<std::int64_t> wanted;
  for (const auto& [name, sensor] : result.sensors) {
    if (pages.size() == kMaxSensorsOnPage) break;
    std::ranges::copy(pages.emplace_back(name, sensor).second.wanted_bytes(), std::back_inserter(wanted));
  }
  const std::int64_t share = fair_share(wanted, data_bytes);
  PageJson data = json_of(fields_of(result), Arrays::without);
  data["digits"] = kSeriesDigits;
  data["sensors_left_off"] = result.sensors.size() - pages.size();
  PageJson& sensors = data["sensors"] = PageJson::array();
  for (const auto& [name, page] : pages) sensors.push_back(page.data(name, share));
  return page_with("radiance", title, std::move(data));
}

}  // namespace fulgor::radiance
