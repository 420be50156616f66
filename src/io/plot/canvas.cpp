#include "io/plot/canvas.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "io/plot/typeset.hpp"

namespace fulgor {

int Canvas::width_of(std::string_view text) { return typeset(text); }

void Canvas::fill(int x, int y, int width, int height, Color color) {
  for (int row = std::max(y, 0); row < std::min(y + height, height_); ++row)
    for (int column = std::max(x, 0); column < std::min(x + width, width_); ++column)
      pixels_[std::size_t(row) * width_ + column] = color;
}

void Canvas::write(int x, int y, std::string_view text, Color color) {
  typeset(text, [&](int right, int down, double coverage) {
    const int column = x + right, row = y + kLetterHeight + down;
    if (column < 0 || column >= width_ || row < 0 || row >= height_) return;
    Color& pixel = pixels_[std::size_t(row) * width_ + column];
    for (std::size_t i = 0; i < pixel.size(); ++i)
      pixel.at(i) = std::uint8_t(std::lround(std::lerp(pixel.at(i), color.at(i), coverage)));
  });
}

void Canvas::save(const std::filesystem::path& file) const {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = png_uint_32(width_),
                  .height = png_uint_32(height_),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  if (png_image_write_to_file(&image, file.string().c_str(), 0, pixels_.data(), 0, nullptr) == 0)
    throw std::runtime_error(image.message);
}

double tick_step(double span, int most) {
  const double decade = std::pow(10.0, std::floor(std::log10(span / most)));
  for (const double factor : {1, 2, 5})
    if (factor * decade * most >= span) return factor * decade;
  return 10 * decade;
}

}  // namespace fulgor
