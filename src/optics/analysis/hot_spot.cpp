#include "optics/analysis/hot_spot.hpp"

#include <algorithm>
#include <cmath>

namespace fulgor::optics {
namespace {

/// A cell counts as this many errors fainter than it is, so that a few lucky rays do not make a spot.
constexpr double kConfidenceMargin = 3;

/// Larger cells blur the spot, so they are taken only if it then stands out this much more.
constexpr double kMinRise = 1.3;

/// Sums over squares of pixels.
struct Binned {
  struct Cell {
    double sum = 0, variance = 0, pixels = 0;

    [[nodiscard]] double mean() const { return sum / pixels; }
    [[nodiscard]] double surely() const { return (sum - kConfidenceMargin * std::sqrt(variance)) / pixels; }
  };

  int side, columns, rows;
  std::vector<Cell> cells;

  [[nodiscard]] Binned halved() const {
    Binned coarse{2 * side, (columns + 1) / 2, (rows + 1) / 2};
    coarse.cells.resize(std::size_t(coarse.columns) * coarse.rows);
    for (int i = 0; i < std::ssize(cells); ++i) {
      Cell& to = coarse.cells[i / columns / 2 * coarse.columns + i % columns / 2];
      to = {to.sum + cells[i].sum, to.variance + cells[i].variance, to.pixels + cells[i].pixels};
    }
    return coarse;
  }

  [[nodiscard]] int peak() const { return int(std::ranges::max_element(cells, {}, &Cell::surely) - cells.begin()); }
  [[nodiscard]] double height() const { return cells[peak()].surely(); }

  /// The first column and row, and the last, of the cells that join the peak and are half as bright.
  /// If the columns go round, they are counted on past either end.
  [[nodiscard]] std::array<int, 4> spot(bool goes_round) const {
    std::vector<std::pair<int, int>> open{{peak() % columns, peak() / columns}};
    std::vector<bool> is_taken(cells.size());
    const double least = cells[peak()].mean() / 2;
    std::array box{columns, rows, 0, 0};
    while (!open.empty()) {
      const auto [column, row] = open.back();
      open.pop_back();
      box = {min(box[0], column), min(box[1], row), max(box[2], column), max(box[3], row)};
      for (int y = max(row - 1, 0); y <= min(row + 1, rows - 1); ++y) {
        for (int x = column - 1; x <= column + 1; ++x) {
          const int cell = y * columns + (x % columns + columns) % columns;
          if ((!goes_round && (x < 0 || x >= columns)) || is_taken[cell] || cells[cell].mean() < least) continue;
          is_taken[cell] = true;
          open.emplace_back(x, y);
        }
      }
    }
    return box;
  }
};

}  // namespace

Region brightest_spot(const DetectorLayout& layout, const Exposure& exposure) {
  const auto [columns, rows] = layout.settings.pixels;
  Binned binned{1, int(columns), int(rows)};
  for (std::size_t i = 0; i < exposure.irradiance.size(); ++i)
    binned.cells.push_back({exposure.irradiance[i], square(exposure.irradiance_error[i]), 1});
  Binned best = binned;
  while (binned.cells.size() > 1) {
    binned = binned.halved();
    if (binned.height() > kMinRise * best.height() || best.height() <= 0) best = binned;
  }
  const bool goes_round = layout.layout != MapLayout::flat;
  const std::array<int, 4> box = best.spot(goes_round);
  const Region whole = layout.extent();
  Region region{};
  for (std::size_t i = 0; i < 4; ++i) {  // With one cell to spare on each side.
    const double share = double((box.at(i) + (i < 2 ? -1 : 2)) * best.side) / double(i % 2 == 0 ? columns : rows);
    region.at(i) =
        std::lerp(whole.at(i % 2), whole.at(i % 2 + 2), goes_round && i % 2 == 0 ? share : std::clamp(share, 0.0, 1.0));
  }
  if (region[2] - region[0] >= whole[2] - whole[0]) region = {whole[0], region[1], whole[2], region[3]};
  return region;
}

}  // namespace fulgor::optics
