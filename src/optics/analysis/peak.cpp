#include "optics/analysis/peak.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace fulgor::optics {
namespace {

using Row = std::vector<PixelSum>;

PixelSum operator+(const PixelSum& a, const PixelSum& b) {
  return {a.power + b.power, a.variance + b.variance, a.area + b.area};
}

Row operator+(Row a, const Row& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = a[i] + b[i];
  return a;
}

/// Calls `visit` with the sums over windows of 1, 2, 4 and so on cells, which lie half a window apart, and with whether
/// they are single cells. It holds only one cell of each size at a time.
template <class Cell, class Visit>
class Windows {
 public:
  explicit Windows(Visit visit) : visit_(visit) {}

  void add(Cell cell) {
    visit_(cell, true);
    add_at(0, std::move(cell));
  }

  /// The last of an odd number of cells goes on alone to the next size.
  void finish() {
    for (std::size_t size = 0; size < sizes_.size() && sizes_[size].count > 1; ++size)
      if (sizes_[size].count % 2 == 1) add_at(size + 1, std::move(sizes_[size].last));
  }

 private:
  struct Size {
    Cell last;
    std::size_t count = 0;
  };

  void add_at(std::size_t size, Cell cell) {
    if (size == sizes_.size()) sizes_.emplace_back();
    std::swap(cell, sizes_[size].last);
    if (++sizes_[size].count == 1) return;
    Cell pair = std::move(cell) + sizes_[size].last;
    visit_(pair, false);
    if (sizes_[size].count % 2 == 0) add_at(size + 1, std::move(pair));
  }

  Visit visit_;
  std::vector<Size> sizes_;
};

template <class Cell, class Visit, class CellAt>
void each_window(int count, CellAt cell_at, Visit visit) {
  Windows<Cell, Visit> windows(visit);
  for (int i = 0; i < count; ++i) windows.add(cell_at(i));
  windows.finish();
}

/// The columns from `left` to `right` of a map, with variances that cannot be small by chance.
///
/// If a pixel gets a ray in most batches, it may get one in all. It then looks both bright and exact. So its variance
/// is taken to be not far below what its power has among its eight neighbours and itself.
class PooledRows {
 public:
  PooledRows(int columns, int rows, int left, int right, const std::function<PixelSum(int)>& pixel_at)
      : columns_(columns), rows_(rows), left_(left), width_(right - left), pixel_at_(pixel_at) {}

  Row operator()(int row) {
    constexpr double kLeastShare = 0.75;  // Few ordinary estimates are below it, so it hardly raises their sum.
    Row pooled = raw(row);
    const Row band = pooled + raw(row - 1) + raw(row + 1);
    for (int i = 0; i < width_; ++i) {
      PixelSum around = band[i];
      if (i > 0) around = around + band[i - 1];
      if (i + 1 < width_) around = around + band[i + 1];
      if (pooled[i].power > 0)
        pooled[i].variance =
            std::max(pooled[i].variance, kLeastShare * pooled[i].power * around.variance / around.power);
    }
    return pooled;
  }

 private:
  const Row& raw(int row) {
    auto& [held, pixels] = recent_.at((row + 1) % recent_.size());
    if (held != row) {
      held = row;
      pixels.assign(width_, {});
      for (int i = 0; i < width_ && row >= 0 && row < rows_; ++i) pixels[i] = pixel_at_(row * columns_ + left_ + i);
    }
    return pixels;
  }

  int columns_, rows_, left_, width_;
  const std::function<PixelSum(int)>& pixel_at_;
  std::array<std::pair<std::optional<int>, Row>, 3> recent_;
};

}  // namespace

Peak peak_of(int columns, int rows, const std::function<PixelSum(int pixel)>& pixel_at) {
  int left = columns, right = 0, bottom = rows, top = 0;
  double lit = 0;
  PixelSum brightest{.area = 1};
  int brightest_row = 0, brightest_column = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const PixelSum pixel = pixel_at(row * columns + column);
      if (pixel.power == 0) continue;
      left = std::min(left, column), right = std::max(right, column + 1);
      bottom = std::min(bottom, row), top = row + 1;
      lit += 1;
      if (pixel.power * brightest.area > brightest.power * pixel.area)
        brightest = pixel, brightest_row = row, brightest_column = column;
    }
  }
  if (top == 0) return {};

  // The largest of n normal deviates is about sqrt(2 ln n), and there are about nine windows for each pixel.
  const double deviates = std::sqrt(2 * std::log(9 * lit));
  // Errors from 32 batches are uncertain, and those of stratified rays grow more slowly than the root of the count.
  const double margin = 1.35 * deviates;
  double best_bound = 0;
  PixelSum best, all;
  bool is_one_pixel = lit == 1;
  const auto may_win = [&](const PixelSum& window) { return window.power > best_bound * window.area; };
  const auto consider = [&](const PixelSum& window, bool is_pixel) {
    if (!may_win(window)) return;
    // Counts are nearer to normal in their square root, whose error is half the relative one.
    const double root = std::max(1 - margin * std::sqrt(window.variance) / (2 * window.power), 0.0);
    if (const double bound = window.power / window.area * root * root; bound > best_bound)
      best_bound = bound, best = window, is_one_pixel = is_pixel;
  };
  PooledRows pooled(columns, rows, left, right, pixel_at);
  // No window is brighter than all of its cells, so this rules out most bands of rows.
  consider(pooled(brightest_row)[brightest_column - left], true);
  const auto row_at = [&](int row) {
    Row sums = pooled(bottom + row);
    for (const PixelSum& pixel : sums) all = all + pixel;
    return sums;
  };
  each_window<Row>(top - bottom, row_at, [&](const Row& band, bool is_one_row) {
    if (std::ranges::none_of(band, may_win)) return;
    each_window<PixelSum>(
        right - left, [&](int column) { return band[column]; },
        [&](const PixelSum& window, bool is_one_column) { consider(window, is_one_row && is_one_column); });
  });
  if (best_bound == 0) best = all;  // No window stands out from its noise.
  // A window also smooths the peak. For a parabolic one, the best window lowers it by half of that many errors.
  const double errors = is_one_pixel ? 1 : std::hypot(1, deviates / 2);
  return {best.power / best.area, errors * std::sqrt(best.variance) / best.area};
}

}  // namespace fulgor::optics
