// Texts, arrays and records, on their way between C++ and Python.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <span>

namespace fulgor::python {

namespace nb = nanobind;

/// Users' files have names and lines in any encoding, and messages quote them.
inline nb::str to_text(std::string_view bytes) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(bytes.data(), Py_ssize_t(bytes.size()), "replace"));
}

template <class Number>
using Column = nb::ndarray<const Number, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
template <class Number, int kColumns = -1>
using Rows = nb::ndarray<const Number, nb::shape<-1, kColumns>, nb::c_contig, nb::device::cpu>;

/// A copy of an array, as values that each hold one or several of its numbers.
template <class Value, class... Traits>
std::vector<Value> values_of(const nb::ndarray<Traits...>& array) {
  std::vector<Value> values(array.nbytes() / sizeof(Value));
  if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), array.data(), values.size() * sizeof(Value));
  return values;
}

/// For an array's owner: it keeps `data` alive.
inline nb::capsule capsule_of(std::shared_ptr<const void> data) {
  return {new std::shared_ptr<const void>(std::move(data)),
          [](void* kept) noexcept { delete static_cast<std::shared_ptr<const void>*>(kept); }};
}

/// A new array, with what `field` gives for each of `entries` as a row: a number, or a std::array.
template <class Entries, class Field = std::identity>
nb::object array_of(const Entries& entries, Field field = {}) {
  using Row = std::remove_cvref_t<std::invoke_result_t<Field, std::ranges::range_reference_t<const Entries>>>;
  const std::size_t count = std::size(entries);
  Row* const rows = new Row[count];
  const nb::capsule owner(rows, [](void* kept) noexcept { delete[] static_cast<Row*>(kept); });
  std::ranges::transform(entries, rows, field);
  if constexpr (std::is_arithmetic_v<Row>)
    return nb::ndarray<nb::numpy, Row>(rows, {count}, owner).cast();
  else
    return nb::ndarray<nb::numpy, typename Row::value_type>(rows, {count, std::tuple_size_v<Row>}, owner).cast();
}

template <class Entries, class Convert>
nb::list list_of(const Entries& entries, Convert convert) {
  nb::list list;
  for (const auto& entry : entries) list.append(convert(entry));
  return list;
}

template <class Value, class Convert = std::identity>
nb::dict dict_of(const std::map<std::string, Value>& named, Convert convert = {}) {
  nb::dict dict;
  for (const auto& [name, value] : named) dict[to_text(name)] = convert(value);
  return dict;
}

/// The fields of one of the package's classes for the queries of a live world.
class Record {
 public:
  template <class Value>
  Record& operator()(const char* name, const Value& value) {
    fields_[name] = value;
    return *this;
  }

  [[nodiscard]] nb::object as(const char* type) const {
    return nb::module_::import_("fulgor.dynamics._results").attr(type)(**fields_);
  }

 private:
  nb::dict fields_;
};

}  // namespace fulgor::python
