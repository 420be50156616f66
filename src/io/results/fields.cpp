#include "io/results/fields.hpp"

#include <numeric>
#include <stdexcept>

namespace fulgor {

void FieldArray::check_size(std::string_view name) const {
  if (count != std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies{}))
    throw std::length_error(std::string(name) + " does not match the size that its result gives");
}

FieldValue::FieldValue(std::string text) : content(FieldText{std::move(text)}) {}

ResultField& FieldTable::add(std::string_view name, FieldValue value, FieldUnit unit, std::string_view meaning) {
  const std::string own(name);
  ResultField& field = fields.emplace_back(ResultField{{own, own, own}, std::move(value), std::move(unit), meaning});
  return is_archived ? field : field.not_in(kArchive);
}

ResultField& ResultField::named(ResultForm form, std::string name) {
  names.at(std::size_t(form)) = std::move(name);
  return *this;
}

ResultField& ResultField::not_in(ResultForm form) {
  names.at(std::size_t(form)).reset();
  return *this;
}

ResultField& ResultField::only_in(ResultForm form) {
  for (const ResultForm other : {kSummary, kArchive, kObject})
    if (other != form) not_in(other);
  return *this;
}

ResultField& ResultField::in_summary_if(bool condition) {
  is_left_out_of_summary = !condition;
  return *this;
}

void for_each_field(const FieldTable& table, ResultForm form,
                    const std::function<void(const std::string&, const ResultField&, const FieldValue&)>& visit) {
  for (const ResultField& field : table.fields) {
    const std::optional<std::string>& name = field.names.at(std::size_t(form));
    if (!name || (form == kSummary && field.is_left_out_of_summary)) continue;
    const auto* deferred = std::get_if<FieldValue::Deferred>(&field.value.content);
    const FieldValue made = deferred ? (*deferred)() : FieldValue();
    const FieldValue& value = deferred ? made : field.value;
    if (const auto* inner = std::get_if<FieldTable>(&value.content); inner && name->empty())
      for_each_field(*inner, form, visit);
    else
      visit(*name, field, value);
  }
}

FieldValue field_if(bool is_there, const FieldValue& value) {
  FieldValue field = is_there ? value : FieldValue();
  field.example = [value] { return value; };
  return field;
}

FieldList texts_field(std::vector<std::string> texts) {
  return {false,
          [texts = std::move(texts)](const FieldList::Visit& visit) {
            for (const std::string& text : texts) visit("", text);
          },
          [] { return FieldValue(std::string()); }};
}

}  // namespace fulgor
