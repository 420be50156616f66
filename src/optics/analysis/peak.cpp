#include "optics/analysis/peak.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace fulgor::optics {
namespace {

PixelSum operator+(const PixelSum& a, const PixelSum& b) {
  return {a.power + b.power, a.variance + b.variance, a.area + b.area};
}

/// Calls `visit` with the sums over windows of 1, 2, 4 and so on cells, which lie half a window apart, and with whether
/// they are single cells.
template <class Cell, class Add, class Visit>
void each_window(std::vector<Cell> cells, Add add, Visit visit) {
  for (const Cell& cell : cells) visit(cell, true);
  while (cells.size() > 1) {
    const std::size_t count = cells.size();
    for (std::size_t i = 0; i + 1 < count; ++i) {
      Cell pair = add(cells[i], cells[i + 1]);
      visit(pair, false);
      if (i % 2 == 0) cells[i / 2] = std::move(pair);
    }
    if (count % 2 == 1) cells[count / 2] = std::move(cells[count - 1]);
    cells.resize((count + 1) / 2);
  }
}

}  // namespace

Peak peak_of(int columns, int rows, const std::function<PixelSum(int pixel)>& pixel_at) {
  using Row = std::vector<PixelSum>;
  int left = columns, right = 0, bottom = rows, top = 0;
  for (int row = 0; row < rows; ++row) {
    const auto is_dark = [&](int column) { return pixel_at(row * columns + column).power == 0; };
    int first = 0, end = columns;
    while (first < end && is_dark(first)) ++first;
    if (first == end) continue;
    while (end > right && is_dark(end - 1)) --end;
    left = std::min(left, first), right = end;
    bottom = std::min(bottom, row), top = row + 1;
  }
  if (top == 0) return {};
  double lit = 0;
  std::vector<Row> lit_rows;
  PixelSum best;  // All the light, until a window stands out from its noise.
  for (int row = bottom; row < top; ++row) {
    Row& sums = lit_rows.emplace_back(right - left);
    for (int column = left; column < right; ++column)
      best = best + (sums[column - left] = pixel_at(row * columns + column));
    lit += double(std::ranges::count_if(sums, [](const PixelSum& pixel) { return pixel.power != 0; }));
  }

  // The largest of n normal deviates is about sqrt(2 ln n), and there are about nine windows for each pixel.
  const double deviates = std::sqrt(2 * std::log(9 * lit));
  // Errors from 32 batches are uncertain, and those of stratified rays grow more slowly than the root of the count.
  const double margin = 1.35 * deviates;
  double best_bound = 0;
  bool is_one_pixel = lit == 1;
  const auto consider = [&](const PixelSum& window, bool is_pixel) {
    if (window.power <= best_bound * window.area) return;
    // Counts are nearer to normal in their square root, whose error is half the relative one.
    const double root = std::max(1 - margin * std::sqrt(window.variance) / (2 * window.power), 0.0);
    if (const double bound = window.power / window.area * root * root; bound > best_bound)
      best_bound = bound, best = window, is_one_pixel = is_pixel;
  };
  const auto add_rows = [](Row a, const Row& b) {
    std::ranges::transform(a, b, a.begin(), [](const PixelSum& x, const PixelSum& y) { return x + y; });
    return a;
  };
  each_window(std::move(lit_rows), add_rows, [&](const Row& band, bool is_one_row) {
    each_window(
        band, [](const PixelSum& a, const PixelSum& b) { return a + b; },
        [&](const PixelSum& window, bool is_one_column) { consider(window, is_one_row && is_one_column); });
  });
  // A window also smooths the peak. For a parabolic one, the best window lowers it by half of that many errors.
  const double errors = is_one_pixel ? 1 : std::hypot(1, deviates / 2);
  return {best.power / best.area, errors * std::sqrt(best.variance) / best.area};
}

}  // namespace fulgor::optics
