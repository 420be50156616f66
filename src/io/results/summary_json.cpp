#include "io/results/summary_json.hpp"

namespace fulgor {
namespace {

using SummaryJson = nlohmann::ordered_json;

/// Nested lists of the numbers from `next` on.
template <class Number>
SummaryJson nested_numbers(const Number*& next, std::span<const std::size_t> shape) {
  if (shape.empty()) return *next++;
  SummaryJson rows = SummaryJson::array();
  for (std::size_t i = 0; i < shape[0]; ++i) rows.push_back(nested_numbers(next, shape.subspan(1)));
  return rows;
}

/// The member at "a/b/c", which is added if need be.
SummaryJson& member_at(SummaryJson& object, std::string_view path) {
  const std::size_t slash = path.find('/');
  SummaryJson& member = object[std::string(path.substr(0, slash))];
  return slash == std::string_view::npos ? member : member_at(member, path.substr(slash + 1));
}

struct JsonMaker {
  Arrays arrays;
  std::string_view entry_key;  ///< If given, each entry of a list is put into an object of its own, under this key.

  SummaryJson operator()(const FieldNumber& number) const {
    return std::visit([](auto value) { return SummaryJson(value); }, number);
  }
  SummaryJson operator()(const FieldText& text) const { return text.text; }
  SummaryJson operator()(const FieldTable& table) const { return json_of(table, arrays); }
  SummaryJson operator()(const auto& /*absent*/) const { return nullptr; }

  SummaryJson operator()(const FieldArray& array) const {
    const auto numbers = [&]<class Number>(Number /*type*/) {
      const auto* next = static_cast<const Number*>(array.data);
      return nested_numbers(next, array.shape);
    };
    return std::visit(numbers, array.type);
  }

  SummaryJson operator()(const FieldList& list) const {
    SummaryJson entries = list.is_named ? SummaryJson::object() : SummaryJson::array();
    list.for_each([&](std::string_view name, const FieldValue& value) {
      SummaryJson entry = std::visit(JsonMaker{arrays}, value.content);
      if (!entry_key.empty()) entry = {{entry_key, std::move(entry)}};
      // Appended, since an ordered object searches all its keys for each that is set, and there may be thousands.
      if (list.is_named)
        entries.get_ref<SummaryJson::object_t&>().emplace_back(name, std::move(entry));
      else
        entries.push_back(std::move(entry));
    });
    return entries;
  }
};

}  // namespace

std::string json_text(const SummaryJson& json) {
  return json.dump(2, ' ', false, SummaryJson::error_handler_t::replace) + "\n";
}

SummaryJson json_of(const FieldTable& table, Arrays arrays) {
  SummaryJson object = SummaryJson::object();
  object.get_ref<SummaryJson::object_t&>().reserve(table.fields.size());  // Growing would copy its members.
  const auto add = [&](std::string_view name, const ResultField& /*field*/, const FieldValue& value) {
    if (std::holds_alternative<std::monostate>(value.content)) return;
    if (const auto* array = std::get_if<FieldArray>(&value.content)) {
      if (arrays == Arrays::without) return;
      array->check_size(name);
    }
    const std::size_t star = name.find("/*/");
    const JsonMaker maker{arrays, star == std::string_view::npos ? "" : name.substr(star + 3)};
    member_at(object, name.substr(0, star)) = std::visit(maker, value.content);
  };
  for_each_field(table, ResultForm::summary, add);
  return object;
}

}  // namespace fulgor
