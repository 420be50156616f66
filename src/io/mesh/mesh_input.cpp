#include "io/mesh/mesh_input.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "fulgor/error.hpp"

namespace fulgor {

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  return line;
}

double coordinate_in(const Record& record, std::size_t i) {
  const double value = record.number(i);
  if (std::abs(value) > 1e30)
    throw InputError(record.place(), formatted("a coordinate is {}", value), "Give one from -1e30 to 1e30");
  return value;
}

Vector point_in(const Record& record) {
  return {coordinate_in(record, 0), coordinate_in(record, 1), coordinate_in(record, 2)};
}

bool is_finite(const Vector& vector) {
  return std::isfinite(vector[0]) && std::isfinite(vector[1]) && std::isfinite(vector[2]);
}

void check_triangle_count(std::uint64_t count, const std::string& file) {
  if (count > kMostTriangles)
    throw InputError(file, formatted("it has more than {} triangles", kMostTriangles), "Export a coarser mesh");
}

void refuse_vertex(const std::string& place, const Vector& vertex) {
  throw InputError(
      place, formatted("a vertex is at ({}, {}, {}), which is not finite", vertex[0], vertex[1], vertex[2]), kAgain);
}

void refuse_corner(const std::string& place, double index, std::size_t vertex_count) {
  throw InputError(place, formatted("a face has vertex {}, and there are {}, counted from 0", index, vertex_count),
                   kAgain);
}

void refuse_polygon(const std::string& place, std::uint64_t corners) {
  throw InputError(place, formatted("a face has {} corners, and needs from 3 to {}", corners, kMaxPolygonCorners),
                   "Check that the file is whole, or export it as triangles");
}

void warn_of_last_line(const std::filesystem::path& file, std::string_view bytes, Diagnostics& diagnostics) {
  const std::size_t last = bytes.find_last_not_of(std::string_view("\0 \t\x1A", 4));
  if (last != std::string_view::npos && bytes[last] != '\n' && bytes[last] != '\r' &&
      bytes[bytes.find_last_of("\r\n") + 1] != '#')
    diagnostics.warn(file.string(), "Its last line has no end, so the file may be cut off.", "Check that it is whole.");
}

std::string color_text(const Vector& rgb) {
  std::string text = "#";
  for (const double part : rgb) text += formatted("{:02x}", std::lround(255 * std::fmin(std::fmax(part, 0), 1)));
  return text;
}

}  // namespace fulgor
