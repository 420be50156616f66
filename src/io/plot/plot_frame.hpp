// The axes of a plot on a canvas.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/plot/canvas.hpp"

namespace fulgor {

/// Equal round steps that span a range.
struct LinearScale {
  double step = 1;
  double first = 0;  ///< In steps.
  int steps = 1;

  /// A range of no width is widened.
  LinearScale(double low, double high, int most_steps);

  /// From 0 at its low end to 1 at its high end.
  [[nodiscard]] double level(double value) const { return (value / step - first) / steps; }
  /// From the low end.
  [[nodiscard]] std::vector<std::string> labels() const;
};

struct PlotFrame {
  static constexpr int kMaxTicks = 5;

  int left, bottom, width, height;

  /// Lines across the frame, with their values on the left, and `title` above those.
  void draw_levels(Canvas& canvas, const LinearScale& scale, std::string_view title) const;
  /// Ticks below the frame, which runs from `low` to `high`.
  void draw_ticks(Canvas& canvas, double low, double high, std::string_view title) const;
};

}  // namespace fulgor
