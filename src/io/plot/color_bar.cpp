#include "io/plot/color_bar.hpp"

#include <algorithm>
#include <cmath>

namespace fulgor {

Color color_at(std::span<const Color> stops, double level) {
  const double position = std::clamp(level, 0.0, 1.0) * double(stops.size() - 1);
  const std::size_t below = std::min(std::size_t(position), stops.size() - 2);
  Color color{};
  for (std::size_t i = 0; i < color.size(); ++i)
    color.at(i) =
        std::uint8_t(std::lround(std::lerp(stops[below].at(i), stops[below + 1].at(i), position - double(below))));
  return color;
}

void draw_legend(Canvas& canvas, int left, std::span<const Color> stops, std::string_view unit,
                 const std::vector<std::string>& labels) {
  constexpr int kBarWidth = 16;
  const int bottom = canvas.height() - kLegendMargin;
  const int height = bottom - 3 * kLegendMargin;
  canvas.write(left, kLegendMargin, unit);
  for (int y = 0; y <= height; ++y) canvas.fill(left, bottom - y, kBarWidth, 1, color_at(stops, double(y) / height));
  for (int i = 0; i < std::ssize(labels); ++i) {
    const int y = bottom - height * i / int(labels.size() - 1);
    canvas.fill(left + kBarWidth, y, 4, 1, kInk);
    canvas.write(left + kBarWidth + 8, y - Canvas::kLetterHeight / 2, labels[i]);
  }
}

}  // namespace fulgor
