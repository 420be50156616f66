// The header and the rows of a PLY file of polygons, in text or binary.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {

constexpr std::string_view kPlyCorners = "vertex_indices";

struct PlyType {
  std::string_view name, other_name;
  std::size_t size;
  bool is_whole = true;
};

struct PlyProperty {
  const PlyType* count;  ///< Null unless it is a list.
  const PlyType* type;
  std::string_view kept_as;  ///< Empty if it is not wanted.
};

struct PlyElement {
  std::string name;  ///< In upper case.
  std::size_t count;
  std::vector<PlyProperty> properties;
};

/// What one row holds for one property.
struct PlyValues {
  const PlyProperty* property;
  std::size_t count;
  std::size_t first;       ///< Where they start in `record` or `bytes`.
  const Record* record;    ///< Of a text file.
  std::string_view bytes;  ///< Of a binary file, with the length of a list.
};

/// Walks the rows that the header promises. Throws InputError.
class PlyReader {
 public:
  using RowReader = std::function<void(const PlyElement&, std::span<const PlyValues>)>;

  /// Reads the header. The properties that are wanted are those named here, and the corners of faces.
  PlyReader(const std::filesystem::path& file, std::string_view bytes, std::vector<std::string_view> of_vertices,
            std::vector<std::string_view> of_faces);

  [[nodiscard]] bool is_text() const { return format_ == "ascii"; }
  [[nodiscard]] const std::vector<PlyElement>& elements() const { return elements_; }
  [[nodiscard]] bool has(std::string_view element, std::string_view property) const;

  /// Calls `read` with what is wanted of each vertex, and then of each face.
  void read_rows(Diagnostics& diagnostics, const RowReader& read);

  /// These are of the row that is being read.
  [[nodiscard]] double number(const PlyValues& values, std::size_t i = 0) const;
  [[nodiscard]] std::string place() const;
  /// Replaces `corners` by a face's list of vertices, each of which exists.
  void read_corners(const PlyValues& list, std::vector<std::uint32_t>& corners) const;

 private:
  [[nodiscard]] bool is_big_endian() const { return format_ == "binary_big_endian"; }
  /// The record refers to `text_`, and lasts until the next one.
  Record next_record(std::string_view keyword);
  bool read_header_line(const Record& record);
  void read_property(const Record& record, PlyElement& element);
  void keep(const PlyValues& values);
  void check_corners(const PlyProperty& property, std::size_t count) const;
  void read_text_row(const RowReader& read);
  std::string_view take(std::size_t size);
  void read_binary_row(const RowReader& read);

  std::string name_, text_;
  std::string_view bytes_, rest_, format_;
  std::vector<std::string_view> of_vertices_, of_faces_;
  std::vector<PlyElement> elements_;
  int line_ = 0;
  const PlyElement* element_ = nullptr;
  std::size_t row_ = 0, vertex_count_ = 0;
  std::vector<PlyValues> values_;
};

}  // namespace fulgor
