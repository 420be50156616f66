// Results as objects of the package's classes, which are made from the fields that the solvers declare.
#pragma once

#include "fulgor/fields.hpp"
#include "values.hpp"

namespace fulgor::python {

/// `owner` holds what `table` points into, and is kept by every array that looks there. `more` are further keywords.
nb::object object_of(const FieldTable& table, const std::shared_ptr<const void>& owner = {}, const nb::dict& more = {});

/// The keywords that let a job's result print as the command does.
nb::dict summaries_of(const auto& result) {
  nb::dict keywords;
  keywords["_text"] = to_text(summary_text(result));
  keywords["_json"] = to_text(summary_json(result));
  return keywords;
}

}  // namespace fulgor::python
