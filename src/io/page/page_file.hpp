// A page as one file, and what fits its data to a budget. docs/optics/report.md describes it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace fulgor {

/// An object copies all its members when it grows, so large members are added last.
using PageJson = nlohmann::ordered_json;

constexpr int kPageFormat = 1;

/// One file that needs no other. `kind` is "run", "view", "sweep", "radiance" or "dynamics".
std::string page_with(const char* kind, const std::string& title, PageJson data);

constexpr std::int64_t kMaxCellsOfMap = 512 * 512;

/// The columns and rows of a map that is binned to at most `most` cells.
std::array<std::int64_t, 2> cells_for(std::array<std::int64_t, 2> pixels, std::int64_t most);

/// The cell that a pixel is in. Both are counted row by row.
inline std::int64_t cell_of(std::int64_t pixel, std::array<std::int64_t, 2> pixels, std::array<std::int64_t, 2> cells) {
  return pixel / pixels[0] * cells[1] / pixels[1] * cells[0] + pixel % pixels[0] * cells[0] / pixels[0];
}

/// The most that each may take, if the modest take what they want and the others share the rest.
template <class Count>
Count fair_share(std::vector<Count> wants, Count total) {
  std::ranges::sort(wants);
  for (std::size_t i = 0; i < wants.size(); ++i) {
    if (const Count share = total / Count(wants.size() - i); wants[i] > share) return share;
    total -= wants[i];
  }
  return wants.empty() ? total : wants.back() + total;
}

}  // namespace fulgor
