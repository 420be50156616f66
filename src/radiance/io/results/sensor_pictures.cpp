#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/format.hpp"
#include "io/plot/color_bar.hpp"
#include "io/plot/map_view.hpp"
#include "io/plot/plot_frame.hpp"
#include "radiance/io/results/sensor_files.hpp"

namespace fulgor::radiance {
namespace {

constexpr int kPlotLeft = 150, kPlotWidth = 900, kPlotRight = 60;
constexpr std::size_t kMaxTitleLength = 60;
constexpr std::array<Color, 6> kCurveColors{
    {{240, 110, 50}, {110, 180, 250}, {120, 210, 130}, {250, 210, 80}, {210, 140, 240}, {230, 230, 230}}};

/// Straight lines between points, in the order of `x`.
class CurvePlot {
 public:
  explicit CurvePlot(std::span<const double> x) : x_(x), order_(x.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t i) { return x[i]; });
    if (x.empty()) return;
    low_ = x[order_.front()];
    high_ = x[order_.back()];
    if (high_ > low_) return;
    const double margin = low_ == 0 ? 1 : std::abs(low_) / 100;
    low_ -= margin;
    high_ += margin;
  }

  void draw_ticks(Canvas& canvas, const PlotFrame& frame, std::string_view title) const {
    frame.draw_ticks(canvas, low_, high_, title);
  }

  /// Every point is drawn, so a line that is narrower than a pixel still shows at its full height.
  void draw(Canvas& canvas, const PlotFrame& frame, const LinearScale& scale, std::span<const double> y,
            Color color) const {
    constexpr std::size_t kMaxMarked = 64;
    const int pen = std::ssize(x_) > frame.width ? 1 : 2;
    std::optional<std::array<int, 2>> last;
    for (const std::size_t i : order_) {
      if (i >= y.size() || !std::isfinite(y[i])) continue;
      const std::array at{frame.left + int(std::lround(frame.width * (x_[i] - low_) / (high_ - low_))),
                          frame.bottom - int(std::lround(frame.height * std::clamp(scale.level(y[i]), 0.0, 1.0)))};
      const auto [from_x, from_y] = last.value_or(at);
      const int dots = std::max({std::abs(at[0] - from_x), std::abs(at[1] - from_y), 1});
      for (int dot = 1; dot <= dots; ++dot)
        canvas.fill(from_x + (at[0] - from_x) * dot / dots, from_y + (at[1] - from_y) * dot / dots, pen, pen, color);
      if (x_.size() <= kMaxMarked) canvas.fill(at[0] - 2, at[1] - 2, 6, 6, color);
      last = at;
    }
  }

 private:
  std::span<const double> x_;
  std::vector<std::size_t> order_;
  double low_ = 0, high_ = 1;
};

/// Of UTF-8, in which a byte of the form 10xxxxxx continues a character.
std::string first_characters(const std::string& text, std::size_t count) {
  return {text.begin(), std::ranges::find_if(text, [&](char byte) { return (byte & 0xC0) != 0x80 && count-- == 0; })};
}

double greatest_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0, [](double a, double b) { return std::max(a, b); });
}

/// Of those above `floor`, and at most `start`.
double least_of(std::span<const double> values, double floor, double start) {
  return std::accumulate(values.begin(), values.end(), start,
                         [&](double a, double b) { return b > floor ? std::min(a, b) : a; });
}

}  // namespace

void write_camera_picture(const SensorResult& camera, const SensorQuantity<Reading>& quantity,
                          const std::filesystem::path& file) {
  constexpr int kMaxSteps = 8, kLegendWidth = 164;
  const auto [columns, rows] = camera.pixels;
  std::vector<double> values(columns * rows);  // From the bottom row.
  for (std::int64_t i = 0; i < std::ssize(values); ++i)
    values[i] = quantity.values->rays.at((rows - 1 - i / columns) * columns + i % columns);
  const double peak = greatest_of(values);
  // No scene is near 0 K, so temperatures start at the coldest, unless that is all there is.
  const double coldest = quantity.unit == "K" ? least_of(values, 0, peak) : 0;
  const LinearScale scale(coldest < 0.99 * peak ? coldest : 0, peak, kMaxSteps);

  const std::string title = first_characters(quantity.label, kMaxTitleLength);
  const std::string footer = formatted("{} x {} pixels; peak {:.4g}", columns, rows, peak);
  const MapView view({camera.pixels, double(columns) / double(rows), footer}, title);
  Canvas canvas(view.width() + kLegendWidth, view.height());
  view.draw(canvas, 0, title, values, [&](std::size_t cell) {
    return color_at(kRising, std::isfinite(values[cell]) ? scale.level(values[cell]) : 0);
  });
  draw_legend(canvas, view.width() + kLegendMargin, kRising, quantity.unit, scale.labels());
  canvas.save(file);
}

void write_spectrum_picture(const SensorResult& sensor, const std::filesystem::path& file) {
  const PlotFrame upper{kPlotLeft, 370, kPlotWidth, 320}, lower{kPlotLeft, 600, kPlotWidth, 160};
  Canvas canvas(kPlotLeft + kPlotWidth + kPlotRight, lower.bottom + 62);
  const SpectrumUnits units = spectrum_units(sensor);
  const std::string mean = sensor.radiance.rays.size() > 1 ? "mean " : "";
  const CurvePlot plot(sensor.points);

  const LinearScale radiance(0, greatest_of(sensor.spectrum), PlotFrame::kMaxTicks);
  upper.draw_levels(canvas, radiance, mean + "spectral radiance, " + units.radiance);
  plot.draw(canvas, upper, radiance, sensor.spectrum, kCurveColors[0]);

  const double darkest = least_of(sensor.transmittance_spectrum, -1, 1);
  const LinearScale transmittance(darkest < 1 ? darkest : 0, 1, PlotFrame::kMaxTicks);
  lower.draw_levels(canvas, transmittance, mean + "transmittance");
  plot.draw(canvas, lower, transmittance, sensor.transmittance_spectrum, kCurveColors[1]);
  plot.draw_ticks(canvas, lower, units.axis + ", " + units.point);
  canvas.save(file);
}

void write_intensity_picture(const SensorResult& sensor, const std::filesystem::path& file) {
  constexpr int kLegendLine = Canvas::kLetterHeight + 8;
  const auto curves = intensities_of(sensor);
  const int shown = int(std::min(curves.size(), kCurveColors.size()));
  const int legend_lines = curves.size() > 1 ? shown + int(std::ssize(curves) > shown) : 0;
  const PlotFrame frame{kPlotLeft, 450, kPlotWidth, 400};
  const int legend_top = frame.bottom + 62;
  Canvas canvas(kPlotLeft + kPlotWidth + kPlotRight, legend_top + legend_lines * kLegendLine);

  double peak = 0;
  for (int i = 0; i < shown; ++i) peak = std::max(peak, greatest_of(*curves[i].values));
  const LinearScale scale(0, peak, PlotFrame::kMaxTicks);
  frame.draw_levels(canvas, scale, std::string("radiant intensity, ") + kIntensityUnit);
  const CurvePlot plot(sensor.angles);
  for (int i = 0; i < shown; ++i) plot.draw(canvas, frame, scale, *curves[i].values, kCurveColors.at(i));
  plot.draw_ticks(canvas, frame, "angle to the axis, deg");
  for (int i = 0; i < legend_lines; ++i)
    canvas.write(kPlotLeft, legend_top + i * kLegendLine,
                 i < shown ? curves[i].label : formatted("bands not drawn: {}", std::ssize(curves) - shown),
                 i < shown ? kCurveColors.at(i) : Color{140, 140, 140});
  canvas.save(file);
}

}  // namespace fulgor::radiance
