#include "io/plot/plot_frame.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"

namespace fulgor {
namespace {

constexpr int kTickLength = 5, kTitleMargin = 12;

}  // namespace

LinearScale::LinearScale(double low, double high, int most_steps) {
  constexpr double kMinRange = 1e-5;  // Of its ends, so that labels of seven digits differ.
  constexpr double kMinEnd = 1e-290;
  if (!std::isfinite(high - low) || std::max(std::abs(low), std::abs(high)) < kMinEnd) return;
  low = std::min(low, high - kMinRange * std::abs(high));
  step = tick_step(high - low, most_steps);
  constexpr double kRounding = 1e-6;  // Of a step: an end that is round itself needs no further one.
  first = std::floor(low / step + kRounding);
  steps = std::max(int(std::ceil(high / step - kRounding) - first), 1);
}

std::vector<std::string> LinearScale::labels() const {
  std::vector<std::string> all;
  for (int i = 0; i <= steps; ++i) all.push_back(formatted("{:.7g}", (first + i) * step));
  return all;
}

void PlotFrame::draw_levels(Canvas& canvas, const LinearScale& scale, std::string_view title) const {
  const std::vector<std::string> labels = scale.labels();
  const auto start_of = [&](std::string_view text) { return left - 2 * kTickLength - Canvas::width_of(text); };
  for (int i = 0; i <= scale.steps; ++i) {
    const int y = bottom - height * i / scale.steps;
    canvas.fill(left - kTickLength, y, width + kTickLength, 1, i == 0 ? kInk : Color{64, 64, 70});
    canvas.write(start_of(labels[i]), y - Canvas::kLetterHeight / 2, labels[i]);
  }
  canvas.write(std::max(start_of(title), kTitleMargin), bottom - height - 36, title);
}

void PlotFrame::draw_ticks(Canvas& canvas, double low, double high, std::string_view title) const {
  const double step = tick_step(high - low, kMaxTicks), first = std::ceil(low / step);
  for (int i = 0; i <= kMaxTicks && (first + i) * step <= high; ++i) {
    const double value = (first + i) * step;
    const int x = left + int(std::lround(width * (value - low) / (high - low)));
    const std::string label = formatted("{:.8g}", value);
    canvas.fill(x, bottom, 1, kTickLength, kInk);
    canvas.write(x - Canvas::width_of(label) / 2, bottom + 2 * kTickLength, label);
  }
  canvas.write(left + (width - Canvas::width_of(title)) / 2, bottom + 36, title);
}

}  // namespace fulgor
