// The fields of a row, by name and type, and the copying of rows from one layout to another. See docs/formats.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/kernel/id.hpp"
#include "core/kernel/tally.hpp"
#include "core/kernel/vector.hpp"

namespace fulgor::described {

/// The type of a stored number. It is written as its kind and its bits, as in "f32".
struct NumberType {
  char kind;  ///< 'u' for unsigned, 'i' for signed and 'f' for floating point.
  std::size_t bytes;

  bool operator==(const NumberType&) const = default;
};

/// One number of a row, or an array of them.
struct Field {
  std::string name;
  NumberType type;
  std::size_t count = 1;
  std::size_t offset = 0;    ///< In bytes from the start of the row.
  bool is_capacity = false;  ///< `count` is only the room for a list that is padded with zeros, so it may change.

  [[nodiscard]] std::size_t bytes() const { return count * type.bytes; }
};

struct RowLayout {
  std::vector<Field> fields;
  std::size_t row_bytes = 0;

  /// Fields that follow each other with no gap, from words such as "position:f32[3] shape:u32". Throws
  /// std::runtime_error.
  static RowLayout parse(std::string_view text);
  /// The words that `parse` reads. They leave out the offsets.
  [[nodiscard]] std::string text() const;
};

/// Collects the layout of a struct from `void list_fields(described::Fields& field, const Struct& row)`, which lies in
/// the struct's own namespace and calls `field("name", row.member)` for each member that is stored.
class Fields {
 public:
  template <class Row>
  static RowLayout layout_of() {
    static_assert(std::is_trivially_copyable_v<Row>);
    const Row row{};
    Fields fields(&row);
    fields(kIsStruct<Row> ? "" : "value", row);
    return {std::move(fields.fields_), sizeof(Row)};
  }

  /// A number, an enumeration, an id, a tally, a vector, an array, or a struct. The fields of a struct are named
  /// "name.field", or just "field" if `name` is empty, and those of an array of structs "name.0.field" and so on.
  template <class T>
  void operator()(std::string_view name, const T& member) {
    if constexpr (kIsStruct<T>) {
      const std::string outer = prefix_;
      if (!name.empty()) prefix_.append(name).push_back('.');
      list_fields(*this, member);
      prefix_ = outer;
    } else if constexpr (requires { std::size(member); }) {
      add_array(name, std::data(member), std::size(member));
    } else {
      add_array(name, &member, 1);
    }
  }

  template <class Real>
  void operator()(std::string_view name, const Vec3<Real>& member) {
    static_assert(offsetof(Vec3<Real>, z) == offsetof(Vec3<Real>, x) + 2 * sizeof(Real));
    add_array(name, &member.x, 3);
  }

  template <class Tag, class Integer>
  void operator()(std::string_view name, const Id<Tag, Integer>& member) {
    static_assert(sizeof member == sizeof(Integer));
    add(name, {std::is_signed_v<Integer> ? 'i' : 'u', sizeof member}, 1, &member);
  }

  /// An array of numbers whose length is a capacity. Its unused end must be zeros.
  template <class Array>
  void padded(std::string_view name, const Array& member) {
    (*this)(name, member);
    fields_.back().is_capacity = true;
  }

 private:
  template <class T>
  static constexpr bool kIsStruct = requires(Fields& fields, const T& row) { list_fields(fields, row); };

  explicit Fields(const void* row) : row_(row) {}

  template <class T>
  void add_array(std::string_view name, const T* first, std::size_t count) {
    if constexpr (kIsStruct<T>) {
      for (std::size_t i = 0; i < count; ++i) (*this)(std::string(name) + '.' + std::to_string(i), first[i]);
    } else {
      static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Tally>, "It needs list_fields.");
      add(name, {std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u', sizeof(T)}, count, first);
    }
  }

  void add(std::string_view name, NumberType type, std::size_t count, const void* first);

  const void* row_;
  std::string prefix_;
  std::vector<Field> fields_;
};

/// Copies the fields that two layouts share, by name, and leaves the target's other fields as they are. A number is
/// converted if its type differs. It throws std::runtime_error rather than change or drop a value of a shared field.
class RowCopier {
 public:
  RowCopier(const RowLayout& from, const RowLayout& to);

  /// Whether the rows have the same bytes in both layouts.
  [[nodiscard]] bool is_identity() const;
  void copy(const std::byte* from, std::byte* to, std::size_t rows) const;

 private:
  /// Neighbouring fields that are the same in both layouts.
  struct Run {
    std::size_t from, to, bytes;
  };

  std::size_t from_bytes_, to_bytes_;
  std::vector<Run> runs_;
  std::vector<std::array<Field, 2>> conversions_;  ///< Fields whose type or capacity differs: from, and then to.
};

inline void list_fields(Fields& field, const Range& range) {
  field("first", range.first);
  field("end", range.end);
}

}  // namespace fulgor::described
