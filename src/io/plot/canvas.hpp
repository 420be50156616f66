// A picture to draw on and save as PNG.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace fulgor {

using Color = std::array<std::uint8_t, 3>;

constexpr Color kPaper{24, 24, 28};
constexpr Color kInk{230, 230, 230};

class Canvas {
 public:
  static constexpr int kLetterHeight = 14;  ///< Of a capital or a digit.

  static int width_of(std::string_view text);

  Canvas(int width, int height) : width_(width), height_(height), pixels_(std::size_t(width) * height, kPaper) {}

  [[nodiscard]] int height() const { return height_; }

  /// From the top left corner. What falls outside is left out.
  void fill(int x, int y, int width, int height, Color color);
  /// UTF-8 in any script, from the top left corner of its first capital.
  void write(int x, int y, std::string_view text, Color color = kInk);

  /// Throws std::runtime_error.
  void save(const std::filesystem::path& file) const;

 private:
  int width_, height_;
  std::vector<Color> pixels_;
};

/// 1, 2 or 5 times a power of ten: the least that cuts `span` into at most `most` parts.
double tick_step(double span, int most);

}  // namespace fulgor
