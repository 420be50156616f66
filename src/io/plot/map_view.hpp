// Where the cells of a map lie in a picture.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "io/plot/canvas.hpp"

namespace fulgor {

struct MapFace {
  std::array<std::int64_t, 2> cells;  ///< Columns, and rows from the bottom.
  double aspect;                      ///< Width over height.
  std::string footer;
  std::optional<double> half_angle;  ///< Of a far field.
};

/// A face in proportion, a round one unrolled, or a far field as a disc about its axis. Below it are two lines of text.
class MapView {
 public:
  /// `title` is the longest that will be drawn.
  MapView(const MapFace& face, std::string_view title);

  /// With the text.
  [[nodiscard]] int width() const { return outer_width_; }
  [[nodiscard]] int height() const;

  /// At the top of the canvas. Where one pixel covers several cells, it shows the one that is greatest in `brightness`.
  void draw(Canvas& canvas, int left, std::string_view title, std::span<const double> brightness,
            const std::function<Color(std::size_t cell)>& color_of) const;

 private:
  struct Range {
    std::int64_t first, end;
  };
  struct Cells {
    Range columns, rows;  ///< Columns may run past either end, and then wrap.
  };

  [[nodiscard]] std::optional<Cells> cells_at(int x, int y) const;
  void draw_rings(Canvas& canvas, int left) const;

  std::int64_t columns_, rows_;
  std::optional<double> half_angle_;  ///< Of a far field.
  std::string footer_;
  int width_, height_, outer_width_;
};

}  // namespace fulgor
