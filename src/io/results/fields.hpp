// What the solvers declare their result fields with. See "A result field" in docs/extending.md.
// Views, lists and optional values point into the result, so they must not be given a temporary.
#pragma once

#include <algorithm>
#include <map>
#include <ranges>

#include "fulgor/fields.hpp"
#include "fulgor/job.hpp"
#include "fulgor/shape.hpp"

namespace fulgor {

constexpr ResultForm kSummary = ResultForm::summary, kArchive = ResultForm::archive, kObject = ResultForm::object;

/// What a `FieldList::example` or a `FieldValue::example` is made from.
template <class T>
const T& default_of() {
  static const T value{};
  return value;
}

/// The word for an enumerator, among `words` in the order of the enumeration.
FieldText word_field(auto choice, std::span<const std::string_view> words) {
  return {std::string(words[std::size_t(choice)]), words};
}

/// An array that looks into `rows`, each of which is a number or a std::array. `shape` is by default that of the rows.
template <class Row>
FieldArray view_field(const std::vector<Row>& rows, std::vector<std::size_t> shape = {}) {
  if constexpr (std::is_arithmetic_v<Row>) {
    if (shape.empty()) shape = {rows.size()};
    return {Row{}, rows.data(), rows.size(), std::move(shape)};
  } else {
    if (shape.empty()) shape = {rows.size(), std::tuple_size_v<Row>};
    return {typename Row::value_type{}, rows.data(), rows.size() * std::tuple_size_v<Row>, std::move(shape)};
  }
}

/// A new array, with what `row_of` gives for each of `entries` as a row: a number, or a std::array.
template <class Entries, class RowOf = std::identity>
FieldArray array_field(const Entries& entries, RowOf row_of = {}) {
  using Row = std::remove_cvref_t<std::invoke_result_t<RowOf, std::ranges::range_reference_t<const Entries>>>;
  const std::size_t count = std::size(entries);
  const std::shared_ptr<Row[]> rows = std::make_shared_for_overwrite<Row[]>(count);
  std::ranges::transform(entries, rows.get(), row_of);
  if constexpr (std::is_arithmetic_v<Row>)
    return {Row{}, rows.get(), count, {count}, rows};
  else
    return {
        typename Row::value_type{}, rows.get(), count * std::tuple_size_v<Row>, {count, std::tuple_size_v<Row>}, rows};
}

/// A value that a result has only if `is_there`.
FieldValue field_if(bool is_there, const FieldValue& value);

/// A view that a result lacks if `values` is empty.
template <class Number>
FieldValue view_if_any(const std::vector<Number>& values, std::vector<std::size_t> shape = {}) {
  return field_if(!values.empty(), view_field(values, std::move(shape)));
}

/// What `make` gives for the value, if there is one.
template <class T, class Make = std::identity>
FieldValue optional_field(const std::optional<T>& value, const Make& make = {}) {
  FieldValue field = value ? FieldValue(make(*value)) : FieldValue();
  field.example = [make] { return FieldValue(make(default_of<T>())); };
  return field;
}

/// What `make` gives for each of the first `most` entries.
template <class Entries, class Make = std::identity>
FieldList list_field(const Entries& entries, const Make& make = {}, std::size_t most = SIZE_MAX) {
  return {false,
          [&entries, make, most](const FieldList::Visit& visit) {
            for (std::size_t i = 0; i < std::min(entries.size(), most); ++i) visit("", make(entries[i]));
          },
          [make] { return FieldValue(make(default_of<typename Entries::value_type>())); }};
}

/// By name, what `make` gives for each entry. It may take the name as a second argument.
template <class T, class Make = std::identity>
FieldList map_field(const std::map<std::string, T>& entries, const Make& make = {}) {
  const auto value_of = [make](const T& entry, const std::string& name) -> FieldValue {
    if constexpr (std::is_invocable_v<Make, const T&>)
      return make(entry);
    else
      return make(entry, name);
  };
  return {true,
          [&entries, value_of](const FieldList::Visit& visit) {
            for (const auto& [name, entry] : entries) visit(name, value_of(entry, name));
          },
          [value_of] { return value_of(default_of<T>(), ""); }};
}

/// A list that keeps its own texts.
FieldList texts_field(std::vector<std::string> texts);

}  // namespace fulgor
