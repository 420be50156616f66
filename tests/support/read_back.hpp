// Readers of the files of a result.
#pragma once

#include <png.h>

#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace fulgor {

using Rgb = std::array<int, 3>;
using CsvRow = std::vector<std::string>;

class Png {
 public:
  explicit Png(const std::filesystem::path& file) {
    if (png_image_begin_read_from_file(&image_, file.c_str()) == 0) throw std::runtime_error(image_.message);
    image_.format = PNG_FORMAT_RGB;
    pixels_.resize(std::size_t{image_.width} * image_.height);
    png_image_finish_read(&image_, nullptr, pixels_.data(), 0, nullptr);
  }

  Rgb at(std::size_t x, std::size_t y) const {
    const auto [red, green, blue] = pixels_.at(y * image_.width + x);
    return {red, green, blue};
  }
  bool is_bright(std::size_t x, std::size_t y) const { return at(x, y)[0] > 150; }
  int bright_in_column(std::size_t x, std::size_t rows) const {
    int count = 0;
    for (std::size_t y = 0; y < rows; ++y) count += int(is_bright(x, y));
    return count;
  }

 private:
  png_image image_{.version = PNG_IMAGE_VERSION};
  std::vector<std::array<std::uint8_t, 3>> pixels_;
};

inline std::vector<CsvRow> csv_rows(const std::string& text, char separator = ',') {
  std::vector<CsvRow> rows{{""}};
  bool is_quoted = false;
  for (const char c : text) {
    if (c == '"')
      is_quoted = !is_quoted;
    else if (c == separator && !is_quoted)
      rows.back().emplace_back();
    else if (c == '\n')
      rows.push_back({""});
    else if (c != '\r')
      rows.back().back() += c;
  }
  rows.pop_back();
  return rows;
}

inline nlohmann::json data_of_page(const std::string& page) {
  const std::size_t start = page.find('>', page.find(R"(id="data")")) + 1;
  return nlohmann::json::parse(page.substr(start, page.find('<', start) - start));
}

}  // namespace fulgor
