// Prints the declared fields of every kind of result as JSON, for scripts/generate/results.
#include <iostream>

#include "fulgor/dynamics.hpp"
#include "fulgor/optics.hpp"
#include "fulgor/radiance.hpp"
#include "io/results/job_fields.hpp"
#include "io/results/summary_json.hpp"

namespace fulgor {
namespace {

using Json = nlohmann::ordered_json;

Json described(const FieldValue& value);

const char* numpy_type(const FieldNumber& number) {
  return std::array{"bool_", "int32", "uint32", "int64", "uint64", "float32", "float64"}.at(number.index());
}

/// A visitor of FieldValue::content.
struct Describer {
  Json operator()(std::monostate /*absent*/) const { throw std::logic_error("An optional field has no example."); }
  Json operator()(const FieldValue::Deferred& make) const { return described(make()); }
  Json operator()(const FieldNumber& number) const { return {{"kind", "number"}, {"type", numpy_type(number)}}; }

  Json operator()(const FieldText& text) const {
    return {{"kind", "text"}, {"choices", std::vector(text.choices.begin(), text.choices.end())}};
  }

  /// The arrays of a default result are empty, unless they have a fixed size.
  Json operator()(const FieldArray& array) const {
    return {{"kind", "array"}, {"type", numpy_type(array.type)}, {"is_short", array.count > 0}};
  }

  Json operator()(const FieldList& list) const {
    return {{"kind", list.is_named ? "map" : "list"}, {"entry", described(list.example())}};
  }

  Json operator()(const FieldTable& table) const {
    Json fields = Json::array();
    for (const ResultField& field : table.fields) {
      Json names = Json::object();
      for (const auto& [form, word] : {std::pair{kSummary, "summary"}, {kArchive, "archive"}, {kObject, "object"}})
        if (const auto& name = field.names.at(std::size_t(form))) names[word] = *name;
      fields.push_back({{"names", names},
                        {"unit", field.unit.general.empty() ? field.unit.symbol : std::string(field.unit.general)},
                        {"meaning", field.meaning},
                        {"is_lazy", field.is_lazy},
                        {"value", described(field.value)}});
    }
    return {{"kind", "table"}, {"type", table.type}, {"text", table.text}, {"fields", fields}};
  }
};

Json described(const FieldValue& value) {
  if (!value.example) return std::visit(Describer{}, value.content);
  Json json = described(value.example());
  json["is_optional"] = true;
  return json;
}

FieldTable fields_of_any_job() {
  const auto& result = default_of<optics::Result>();
  FieldTable table =
      job_head("Result", "What the result of any job has. It prints as the command's summary does.", "", result);
  add_job_tail(table, result, 0);
  return table;
}

}  // namespace
}  // namespace fulgor

int main() try {
  using namespace fulgor;
  Json all = Json::array();
  for (const FieldTable& table :
       {fields_of_any_job(), fields_of(default_of<optics::Result>()), fields_of(default_of<optics::Explanation>()),
        fields_of(default_of<optics::Surroundings>()), fields_of(default_of<radiance::Result>()),
        fields_of(default_of<dynamics::Result>(), default_of<dynamics::History>()), fields_of(dynamics::Totals{})})
    all.push_back(described(table));
  std::cout << json_text(all);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
