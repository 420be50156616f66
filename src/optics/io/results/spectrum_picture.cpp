#include <algorithm>
#include <cmath>

#include "io/plot/plot_frame.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/pictures.hpp"

namespace fulgor::optics {
namespace {

constexpr int kLeft = 120, kWidth = 640, kBottom = 400, kHeight = 352;

}  // namespace

void write_spectrum_picture(const SpectrumExposure& spectrum, const std::filesystem::path& file) {
  const Axis axis = axis_of(spectrum);
  Canvas canvas(kLeft + kWidth + 56, kBottom + 60);

  double peak = 0;
  for (std::int64_t bin = 0; bin < axis.cells; ++bin)
    peak = std::max(peak, (spectrum.power[bin] + spectrum.error[bin]) / axis.step());
  const PlotFrame frame{kLeft, kBottom, kWidth, kHeight};
  const LinearScale scale(0, peak, PlotFrame::kMaxTicks);
  frame.draw_levels(canvas, scale, "W/nm");

  const auto height_of = [&](double power) {
    return int(std::lround(kHeight * scale.level(std::max(power, 0.0) / axis.step())));
  };
  for (std::int64_t bin = 0; bin < axis.cells; ++bin) {
    const double power = spectrum.power[bin], error = spectrum.error[bin];
    const int x = int(kWidth * bin / axis.cells), width = std::max(int(kWidth * (bin + 1) / axis.cells) - x, 1);
    canvas.fill(kLeft + x, kBottom - height_of(power), width, height_of(power), {240, 110, 50});
    const int top = height_of(power + error);
    if (width > 2) canvas.fill(kLeft + x + width / 2, kBottom - top, 1, top - height_of(power - error), kInk);
  }

  frame.draw_ticks(canvas, spectrum.range[0], spectrum.range[1], "nm");
  canvas.save(file);
}

}  // namespace fulgor::optics
