#include "results.hpp"

namespace fulgor::python {
namespace {

/// "optics.Ghosts" is in fulgor.optics._results, and a name without a solver in fulgor._jobs.
nb::object class_named(std::string_view type) {
  const std::size_t dot = type.find('.');
  const std::string module = dot == std::string_view::npos ? "_jobs" : std::string(type.substr(0, dot)) + "._results";
  return nb::module_::import_(("fulgor." + module).c_str()).attr(to_text(type.substr(dot + 1)));
}

/// A visitor of FieldValue::content.
class ObjectMaker {
 public:
  explicit ObjectMaker(std::shared_ptr<const void> owner) : owner_(std::move(owner)) {}

  nb::object operator()(const FieldNumber& number) const { return nb::cast(number); }
  nb::object operator()(const FieldText& text) const { return to_text(text.text); }
  nb::object operator()(const auto& /*absent*/) const { return nb::none(); }

  /// A view of the result is read-only, and a copy is the user's own.
  nb::object operator()(const FieldArray& array) const {
    array.check_size("An array");
    const auto type = std::visit([]<class Number>(Number /*any*/) { return nb::dtype<Number>(); }, array.type);
    const std::size_t rank = array.shape.size();
    if (array.copy)
      return nb::ndarray<nb::numpy>(array.copy.get(), rank, array.shape.data(), capsule_of(array.copy), nullptr, type)
          .cast();
    return nb::ndarray<nb::numpy, nb::ro>(array.data, rank, array.shape.data(), capsule_of(owner_), nullptr, type)
        .cast();
  }

  nb::object operator()(const FieldList& list) {
    if (list.is_named) {
      nb::dict entries;
      list.for_each([&](std::string_view name, const FieldValue& value) { entries[to_text(name)] = of(value); });
      return entries;
    }
    nb::list entries;
    list.for_each([&](std::string_view /*name*/, const FieldValue& value) { entries.append(of(value)); });
    return entries;
  }

  nb::object operator()(const FieldTable& table) { return object(table, {}); }

  nb::object object(const FieldTable& table, const nb::dict& keywords) {
    for_each_field(table, ResultForm::object,
                   [&](const std::string& name, const ResultField& field, const FieldValue& value) {
                     if (field.is_lazy)
                       keywords[("_" + name).c_str()] =
                           nb::cpp_function([value, owner = owner_] { return ObjectMaker(owner).of(value); });
                     else
                       keywords[name.c_str()] = of(value);
                   });
    if (table.type == "tuple") return nb::tuple(keywords.values());
    if (table.type == "slice") return nb::handle(reinterpret_cast<PyObject*>(&PySlice_Type))(*keywords.values());
    nb::object& type = classes_[table.type];
    if (!type.is_valid()) type = class_named(table.type);
    return type(**keywords);
  }

 private:
  nb::object of(const FieldValue& value) { return std::visit(*this, value.content); }

  std::shared_ptr<const void> owner_;
  std::map<std::string_view, nb::object> classes_;
};

}  // namespace

nb::object object_of(const FieldTable& table, const std::shared_ptr<const void>& owner, const nb::dict& more) {
  return ObjectMaker(owner).object(table, nb::steal<nb::dict>(PyDict_Copy(more.ptr())));
}

}  // namespace fulgor::python
