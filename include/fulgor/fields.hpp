// A result as a table of named fields. Each solver declares its fields once, in a `fields_of` function, and
// summary.json, result.h5, the Python classes and the manual's tables are all made from that. A table points into its
// result.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fulgor {

/// Where a field appears: in summary.json, in result.h5, or as an attribute of a Python object.
enum class ResultForm : std::uint8_t { summary, archive, object };

struct FieldValue;
struct ResultField;

using FieldNumber = std::variant<bool, std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, float, double>;

struct FieldText {
  std::string text;
  std::span<const std::string_view> choices;  ///< All that it can be, if it is the word for an enumerator.
};

/// Numbers in row-major order.
struct FieldArray {
  FieldNumber type;  ///< Any number of the elements' type.
  const void* data = nullptr;
  std::size_t count = 0;
  std::vector<std::size_t> shape;
  std::shared_ptr<void> copy;  ///< Holds `data`, unless that is the result's own.
  bool is_one_row = false;     ///< result.h5 gives it a first axis of length 1.
  /// If set, it is one stretch of a dataset that has this many rows, and that is written stretch by stretch.
  std::optional<std::size_t> total_rows;

  /// Throws std::length_error, which has `name` in it, unless `count` fits `shape`.
  void check_size(std::string_view name) const;
};

/// Values of one kind, which are made only when they are visited.
struct FieldList {
  using Visit = std::function<void(std::string_view name, const FieldValue& value)>;

  bool is_named = false;
  std::function<void(const Visit&)> for_each;
  std::function<FieldValue()> example;  ///< A default entry, which shows what kind they are.
};

struct FieldUnit {
  std::string symbol;        ///< Empty for a pure number or a text.
  std::string_view general;  ///< For the manual, if `symbol` depends on the scene.

  FieldUnit(const char* fixed) : symbol(fixed) {}
  FieldUnit(std::string in_scene, std::string_view in_general) : symbol(std::move(in_scene)), general(in_general) {}
};

struct FieldTable {
  /// Its Python class within the package, as in "optics.Ghosts"; or "tuple" or "slice". Empty if it has none.
  std::string_view type;
  std::string_view text;
  /// If false, only those of its fields are in result.h5 that are given a name there.
  bool is_archived = true;
  std::vector<ResultField> fields;

  /// Adds a field that has this name in every form. `meaning` is a literal.
  ResultField& add(std::string_view name, FieldValue value, FieldUnit unit, std::string_view meaning);
};

struct FieldValue {
  using Deferred = std::function<FieldValue()>;  ///< For what takes time to make, and is not in every form.

  std::variant<std::monostate, FieldNumber, FieldText, FieldArray, FieldList, FieldTable, Deferred> content;
  /// Set for a value that some results lack, whose `content` is then std::monostate. It shows what kind it is.
  std::function<FieldValue()> example;

  FieldValue() = default;
  template <class Content>
    requires std::is_constructible_v<decltype(content), Content>
  FieldValue(Content value) : content(std::move(value)) {}
  FieldValue(std::string text);
};

struct ResultField {
  /// By ResultForm, and unset where it does not appear. A slash in a name leads into a group, and a "*" stands for the
  /// name of each entry of a list. "PATH@NAME" is an HDF5 attribute. With an empty name, a table's fields stand in its
  /// place.
  std::array<std::optional<std::string>, 3> names;
  FieldValue value;
  FieldUnit unit;
  std::string_view meaning;
  bool is_left_out_of_summary = false;  ///< In this result, though not in all.
  bool is_lazy = false;                 ///< Python converts it when it is first read.
  bool escapes_names = true;            ///< In result.h5, the names of its entries are written as in a URL.

  ResultField& named(ResultForm form, std::string name);
  ResultField& not_in(ResultForm form);
  ResultField& only_in(ResultForm form);
  ResultField& in_summary_if(bool condition);
};

/// Visits each field that `form` has, in order, with its name there and its value, which is no longer deferred.
void for_each_field(const FieldTable& table, ResultForm form,
                    const std::function<void(const std::string&, const ResultField&, const FieldValue&)>& visit);

}  // namespace fulgor
