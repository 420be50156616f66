#include "io/mesh/ply_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/mesh_input.hpp"

namespace fulgor {
namespace {

const PlyType* ply_type(const Record& record, std::size_t i) {
  static constexpr std::array<PlyType, 8> kTypes{{{"char", "int8", 1},
                                                  {"uchar", "uint8", 1},
                                                  {"short", "int16", 2},
                                                  {"ushort", "uint16", 2},
                                                  {"int", "int32", 4},
                                                  {"uint", "uint32", 4},
                                                  {"float", "float32", 4, false},
                                                  {"double", "float64", 8, false}}};
  const std::string word = upper_case(record.word(i));
  for (const PlyType& type : kTypes)
    if (word == upper_case(type.name) || word == upper_case(type.other_name)) return &type;
  throw InputError(record.place(), formatted("{} is not a type", in_quotes(record.word(i))),
                   "Give one such as float, int or uchar");
}

double ply_number(const PlyType& type, std::string_view bytes, bool is_big_endian) {
  std::array<char, 8> little{};
  std::ranges::copy(bytes, little.begin());
  if (is_big_endian) std::reverse(little.begin(), little.begin() + bytes.size());
  const auto bits = std::bit_cast<std::uint64_t>(little);
  if (!type.is_whole) return type.size == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(std::uint32_t(bits));
  const std::uint64_t sign = type.name.starts_with('u') ? 0 : std::uint64_t(1) << (8 * type.size - 1);
  return double(bits ^ sign) - double(sign);
}

}  // namespace

PlyReader::PlyReader(const std::filesystem::path& file, std::string_view bytes,
                     std::vector<std::string_view> of_vertices, std::vector<std::string_view> of_faces)
    : name_(file.string()),
      bytes_(bytes),
      rest_(bytes),
      of_vertices_(std::move(of_vertices)),
      of_faces_(std::move(of_faces)) {
  if (rest_.substr(0, 4).find('\0') != std::string_view::npos)
    throw InputError(name_, "it is in UTF-16, or is not a PLY file", "Save it as plain ASCII");
  if (next_record("").keyword() != "PLY") throw InputError(name_, "its first line is not `ply`", "Check the file");
  while (read_header_line(next_record(""))) {
  }
  if (format_.empty() || !has("VERTEX", "x") || !has("VERTEX", "y") || !has("VERTEX", "z") ||
      !has("FACE", kPlyCorners)) {
    throw InputError(name_, "its header lacks the format, vertices with x, y and z, or faces with vertex_indices",
                     "Export a surface, and not a point cloud or strips");
  }
}

bool PlyReader::has(std::string_view element, std::string_view property) const {
  const auto found = std::ranges::find(elements_, element, &PlyElement::name);
  return found != elements_.end() && std::ranges::count(found->properties, property, &PlyProperty::kept_as) > 0;
}

void PlyReader::read_rows(Diagnostics& diagnostics, const RowReader& read) {
  for (const PlyElement& element : elements_) {
    element_ = &element;
    if (element.name == "VERTEX") vertex_count_ = element.count;
    for (row_ = 0; row_ < element.count && !element.properties.empty(); ++row_) {
      values_.clear();
      is_text() ? read_text_row(read) : read_binary_row(read);
    }
  }
  if (rest_.find_first_not_of(" \t\r\n\x1A") != std::string_view::npos)
    throw InputError(name_, "it holds more than its header states", "Correct the header's counts, or export it anew");
  if (is_text()) warn_of_last_line(name_, bytes_, diagnostics);
}

double PlyReader::number(const PlyValues& values, std::size_t i) const {
  if (is_text()) return values.record->number(values.first + i);
  const PlyType& type = *values.property->type;
  return ply_number(type, values.bytes.substr(values.first + i * type.size, type.size), is_big_endian());
}

std::string PlyReader::place() const {
  if (is_text()) return formatted("{}:{}", name_, line_);
  return formatted("{}: {} {}", name_, element_->name == "FACE" ? "face" : "vertex", row_);
}

void PlyReader::read_corners(const PlyValues& list, std::vector<std::uint32_t>& corners) const {
  corners.clear();
  for (std::size_t i = 0; i < list.count; ++i) {
    const double index = number(list, i);
    if (index < 0 || index >= double(vertex_count_) || index != std::floor(index))
      refuse_corner(place(), index, vertex_count_);
    corners.push_back(std::uint32_t(index));
  }
}

Record PlyReader::next_record(std::string_view keyword) {
  for (; !rest_.empty(); text_.clear()) {
    text_.assign(keyword).append(take_line(rest_));
    Record record(name_, ++line_, text_);
    if (keyword.empty() ? !record.keyword().empty() : record.size() > 0) return record;
  }
  throw InputError(name_, keyword.empty() ? "it ends within its header" : "it has fewer rows than its header states",
                   "It may be cut off. Copy it again, or export it anew");
}

bool PlyReader::read_header_line(const Record& record) {
  const std::string& keyword = record.keyword();
  if (keyword == "FORMAT" && format_.empty()) {
    for (const std::string_view format : {"ascii", "binary_little_endian", "binary_big_endian"})
      if (upper_case(format) == upper_case(record.word(0))) format_ = format;
  } else if (keyword == "ELEMENT" && !format_.empty() && elements_.size() < 100) {
    const std::string name = upper_case(record.word(0));
    if (std::ranges::count(elements_, name, &PlyElement::name) > 0 || (name == "FACE" && !has("VERTEX", "x")))
      throw InputError(record.place(), "this element is out of place", "Give the vertices once, and then the faces");
    elements_.push_back({name, std::size_t(record.whole_number(1, 0, 3 * kMostTriangles))});
    if (name == "VERTEX" && elements_.back().count == 0)
      throw InputError(record.place(), "there are no vertices", "Check that it is the right file");
  } else if (keyword == "PROPERTY" && !elements_.empty() && elements_.back().properties.size() < 1000) {
    read_property(record, elements_.back());
  } else if (keyword != "COMMENT" && keyword != "OBJ_INFO" && keyword != "END_HEADER") {
    throw InputError(record.place(), formatted("{} is out of place", in_quotes(keyword)),
                     "A header has a known format, elements and their properties, and then end_header");
  }
  return keyword != "END_HEADER";
}

void PlyReader::read_property(const Record& record, PlyElement& element) {
  const bool is_list = upper_case(record.word(0)) == "LIST";
  PlyProperty property{is_list ? ply_type(record, 1) : nullptr, ply_type(record, is_list ? 2 : 0)};
  const std::string name = upper_case(record.word(is_list ? 3 : 1));
  if (is_list && !property.count->is_whole)
    throw InputError(record.place(), "a list's length must be a whole number", "Give a type such as uchar");
  if (!is_list && (element.name == "VERTEX" || element.name == "FACE")) {
    for (const std::string_view wanted : element.name == "FACE" ? of_faces_ : of_vertices_)
      if (name == upper_case(wanted)) property.kept_as = wanted;
  }
  if (element.name == "FACE" && is_list && property.type->is_whole && name.starts_with("VERTEX_IND"))
    property.kept_as = kPlyCorners;
  if (!property.kept_as.empty() && has(element.name, property.kept_as))
    throw InputError(record.place(), formatted("{} is given twice", property.kept_as), "Remove one");
  element.properties.push_back(property);
}

void PlyReader::keep(const PlyValues& values) {
  if (!values.property->kept_as.empty()) values_.push_back(values);
}

void PlyReader::check_corners(const PlyProperty& property, std::size_t count) const {
  if (property.kept_as == kPlyCorners && (count < 3 || count > kMaxPolygonCorners)) refuse_polygon(place(), count);
}

void PlyReader::read_text_row(const RowReader& read) {
  const Record record = next_record("row ");
  std::size_t at = 0;
  for (const PlyProperty& property : element_->properties) {
    const std::size_t count = property.count ? record.whole_number(at++, 0, std::numeric_limits<int>::max()) : 1;
    check_corners(property, count);
    keep({&property, count, std::exchange(at, at + count), &record});
  }
  if (at != record.size()) {
    throw InputError(record.place(), formatted("the row has {} values where {} belong", record.size(), at),
                     "Check that the file is whole, and that the counts in its header are right");
  }
  if (!values_.empty()) read(*element_, values_);
}

std::string_view PlyReader::take(std::size_t size) {
  if (size > rest_.size()) {
    throw InputError(
        name_,
        formatted("it is cut off after {} of the {} rows of {}", row_, element_->count, in_quotes(element_->name)),
        kAgain);
  }
  return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

void PlyReader::read_binary_row(const RowReader& read) {
  for (const PlyProperty& property : element_->properties) {
    const std::string_view start = rest_, head = take(property.count ? property.count->size : 0);
    const double stated = property.count ? ply_number(*property.count, head, is_big_endian()) : 1;
    const auto count = std::size_t(std::max(stated, 0.0));
    check_corners(property, count);
    keep({&property, count, head.size(), nullptr,
          start.substr(0, head.size() + take(count * property.type->size).size())});
  }
  if (!values_.empty()) read(*element_, values_);
}

}  // namespace fulgor
