#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/format.hpp"
#include "core/srgb.hpp"
#include "core/units.hpp"
#include "io/plot/color_bar.hpp"
#include "io/plot/map_view.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/pictures.hpp"

namespace fulgor::optics {
namespace {

constexpr int kMaxDecades = 12;
constexpr int kLegendWidth = 112;

/// From blue through near white to red. Black is left for where no light falls.
constexpr std::array<Color, 5> kDiverging{
    {{30, 80, 190}, {130, 170, 230}, {240, 240, 240}, {235, 150, 120}, {190, 30, 40}}};

/// Width over height.
double aspect_of(const DetectorResult& detector) {
  const auto [width, height] = detector.size;
  if (detector.layout == MapLayout::flat) return width / height;
  if (detector.layout == MapLayout::far_field) return 1;
  // A result holds no radius, but the area is the power over the mean irradiance.
  const std::vector<double>& map = detector.irradiance;
  const double mean = std::reduce(map.begin(), map.end()) / double(map.size());
  return mean > 0 ? detector.power / mean / (height * height) : 2;
}

std::string footer_of(const DetectorResult& detector, LengthUnit unit) {
  const auto [width, height] = detector.size;
  if (detector.layout == MapLayout::flat) return formatted("{:.4g} x {:.4g} {}", width, height, name_of(unit));
  if (detector.layout == MapLayout::far_field) return formatted("polar angle 0 to {:.4g} deg; x right, y up", height);
  return formatted("azimuth 0 to 360 deg; z {:.4g} to {:.4g} {}", -height / 2, height / 2, name_of(unit));
}

MapFace face_of(const DetectorResult& detector, LengthUnit unit) {
  const bool is_disc = detector.layout == MapLayout::far_field;
  return {detector.pixels, aspect_of(detector), footer_of(detector, unit),
          is_disc ? std::optional(detector.size[1]) : std::nullopt};
}

/// Whole decades from just over the peak down to the faint end of what is lit.
struct LogScale {
  int top = 0;
  int bottom = -1;

  explicit LogScale(std::span<const double> values) {
    std::vector<double> lit;
    std::ranges::copy_if(values, std::back_inserter(lit), [](double value) { return value > 0; });
    if (lit.empty()) return;
    top = int(std::ceil(std::log10(std::ranges::max(lit))));
    const auto faint = lit.begin() + std::ssize(lit) / 50;
    std::ranges::nth_element(lit, faint);
    bottom = std::clamp(int(std::floor(std::log10(*faint) - 0.25)), top - kMaxDecades, top - 2);
  }

  [[nodiscard]] double level(double value) const {
    return value > 0 ? (std::log10(value) - bottom) / (top - bottom) : 0;
  }
};

/// By the matrix of IEC 61966-2-1. A colour outside the gamut has a negative part.
std::array<double, 3> linear_srgb(const ColorExposure& color, std::size_t cell) {
  const double x = color.tristimulus[0][cell], y = color.tristimulus[1][cell], z = color.tristimulus[2][cell];
  return {3.2406 * x - 1.5372 * y - 0.4986 * z, -0.9689 * x + 1.8758 * y + 0.0415 * z,
          0.0557 * x - 0.2040 * y + 1.0570 * z};
}

std::uint8_t encoded_srgb(double linear) {
  return std::uint8_t(std::lround(255 * srgb_of_linear(std::max(linear, 0.0))));
}

}  // namespace

void write_log_picture(const DetectorResult& detector, const Exposure& exposure, LengthUnit unit,
                       const std::filesystem::path& file) {
  const Quantity radiant = radiant_quantity(detector, unit);
  const std::vector<double>& values = exposure.irradiance;
  const LogScale scale(values);
  const MapView view(face_of(detector, unit), radiant.name);
  Canvas canvas(view.width() + kLegendWidth, view.height());
  view.draw(canvas, 0, radiant.name, values,
            [&](std::size_t cell) { return color_at(kRising, scale.level(values[cell])); });
  std::vector<std::string> labels;
  for (int decade = scale.bottom; decade <= scale.top; ++decade) labels.push_back(formatted("1e{}", decade));
  draw_legend(canvas, view.width() + kLegendMargin, kRising, radiant.unit, labels);
  canvas.save(file);
}

void write_color_picture(const DetectorResult& detector, LengthUnit unit, const std::filesystem::path& file) {
  const ColorExposure& color = *detector.color;
  const std::vector<double>& luminance = color.tristimulus[1];
  double full = 0;  // The strongest primary anywhere, so that no hue is changed by clipping at the top.
  for (std::size_t cell = 0; cell < luminance.size(); ++cell)
    full = std::max(full, std::ranges::max(linear_srgb(color, cell)));
  Quantity luminous = luminous_quantity(detector);
  std::ranges::replace(luminous.name, '_', ' ');
  const std::string title = formatted("sRGB; peak {} {:.4g} {}", luminous.name, color.peak_illuminance, luminous.unit);
  const MapView view(face_of(detector, unit), title);
  Canvas canvas(view.width(), view.height());
  const double gain = full > 0 ? 1 / full : 0;
  view.draw(canvas, 0, title, luminance, [&](std::size_t cell) {
    const auto [red, green, blue] = linear_srgb(color, cell);
    return Color{encoded_srgb(gain * red), encoded_srgb(gain * green), encoded_srgb(gain * blue)};
  });
  canvas.save(file);
}

void write_stokes_picture(const DetectorResult& detector, LengthUnit unit, const std::filesystem::path& file) {
  constexpr std::array kTitles{"Q/I", "U/I", "V/I"};
  const std::vector<double>& total = detector.irradiance;
  const MapView view(face_of(detector, unit), kTitles[0]);
  const int pitch = view.width() + kLegendMargin;
  Canvas canvas(3 * pitch - kLegendMargin + kLegendWidth, view.height());
  for (int i = 0; i < 3; ++i) {
    const std::vector<double>& part = detector.stokes->maps.at(i);
    view.draw(canvas, i * pitch, kTitles.at(i), total, [&](std::size_t cell) {
      return total[cell] > 0 ? color_at(kDiverging, (1 + part[cell] / total[cell]) / 2) : Color{};
    });
  }
  draw_legend(canvas, 3 * pitch, kDiverging, "", {"-1", "-0.5", "0", "+0.5", "+1"});
  canvas.save(file);
}

}  // namespace fulgor::optics
