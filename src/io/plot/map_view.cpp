#include "io/plot/map_view.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/units.hpp"

namespace fulgor {
namespace {

constexpr int kMinSide = 512;
constexpr double kMaxSide = 4096;
constexpr int kTextGap = 8;
constexpr int kTextLine = Canvas::kLetterHeight + kTextGap;
constexpr double kFullCircle = radians(360);

}  // namespace

MapView::MapView(const MapFace& face, std::string_view title)
    : columns_(face.cells[0]), rows_(face.cells[1]), half_angle_(face.half_angle), footer_(face.footer) {
  const double aspect = std::clamp(face.aspect, 0.125, 8.0);
  const double wanted = half_angle_
                            ? 2 * double(rows_)
                            : std::max(double(columns_) / std::min(aspect, 1.0), double(rows_) * std::max(aspect, 1.0));
  const double side = std::clamp(wanted, double(kMinSide), kMaxSide);
  width_ = int(std::lround(side * std::min(aspect, 1.0)));
  height_ = int(std::lround(side / std::max(aspect, 1.0)));
  outer_width_ = std::max({width_, 2 * kTextGap + Canvas::width_of(footer_), 2 * kTextGap + Canvas::width_of(title)});
}

int MapView::height() const { return std::max(height_, kMinSide / 2) + kTextGap + 2 * kTextLine; }

std::optional<MapView::Cells> MapView::cells_at(int x, int y) const {
  if (!half_angle_) {
    const auto under = [](int pixel, int pixels, std::int64_t cells) {
      const std::int64_t first = pixel * cells / pixels;
      return Range{first, std::max(first + 1, (pixel + 1) * cells / pixels)};
    };
    return Cells{under(x, width_, columns_), under(height_ - 1 - y, height_, rows_)};
  }
  const double rim = width_ / 2.0, right = x + 0.5 - rim, up = rim - y - 0.5, radius = std::hypot(right, up);
  if (radius >= rim) return std::nullopt;
  // Cells that are thinner than a pixel's diagonal could fall between the pixels' centres, so all in reach count.
  const auto around = [](double position, double cells_per_pixel) {
    const double reach = cells_per_pixel > 0.7 ? 0.71 * cells_per_pixel : 0;
    return Range{std::int64_t(std::floor(position - reach)), std::int64_t(std::floor(position + reach)) + 1};
  };
  const double columns_per_radian = double(columns_) / kFullCircle, rows_per_pixel = double(rows_) / rim;
  const Range rows = around(radius * rows_per_pixel, rows_per_pixel);
  return Cells{around(std::atan2(up, right) * columns_per_radian, columns_per_radian / std::max(radius, 0.2)),
               {std::max<std::int64_t>(rows.first, 0), std::min(rows.end, rows_)}};
}

void MapView::draw_rings(Canvas& canvas, int left) const {
  constexpr int kRings = 4;
  const double rim = width_ / 2.0;
  const double step = *half_angle_ > 120 ? 45 : *half_angle_ > 80 ? 30 : tick_step(*half_angle_, kRings);
  for (int ring = 1; ring * step < 0.97 * *half_angle_; ++ring) {
    const double radius = rim * ring * step / *half_angle_;
    const int dots = int(radius);
    for (int dot = 0; dot < dots; ++dot)
      canvas.fill(left + int(rim + radius * std::cos(kFullCircle * dot / dots)),
                  int(rim + radius * std::sin(kFullCircle * dot / dots)), 1, 1, {140, 140, 140});
    const std::string label = formatted("{:.4g}", ring * step);
    const int x = left + (width_ - Canvas::width_of(label)) / 2, y = int(rim + radius) - Canvas::kLetterHeight / 2;
    canvas.fill(x - 2, y - 2, Canvas::width_of(label) + 4, Canvas::kLetterHeight + 4, kPaper);
    canvas.write(x, y, label);
  }
}

void MapView::draw(Canvas& canvas, int left, std::string_view title, std::span<const double> brightness,
                   const std::function<Color(std::size_t)>& color_of) const {
  const auto index = [&](std::int64_t column, std::int64_t row) {
    return std::size_t(row * columns_ + (column % columns_ + columns_) % columns_);
  };
  for (int y = 0; y < height_; ++y)
    for (int x = 0; x < width_; ++x) {
      const std::optional<Cells> cells = cells_at(x, y);
      if (!cells) continue;
      std::size_t best = index(cells->columns.first, cells->rows.first);
      for (std::int64_t row = cells->rows.first; row < cells->rows.end; ++row)
        for (std::int64_t column = cells->columns.first; column < cells->columns.end; ++column)
          if (const std::size_t cell = index(column, row); brightness[cell] > brightness[best]) best = cell;
      canvas.fill(left + x, y, 1, 1, color_of(best));
    }
  if (half_angle_) draw_rings(canvas, left);
  canvas.write(left + kTextGap, height_ + kTextGap, title);
  canvas.write(left + kTextGap, height_ + kTextGap + kTextLine, footer_);
}

}  // namespace fulgor
