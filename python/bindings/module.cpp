// The module fulgor._core, and its exceptions.
#include "fulgor/devices.hpp"
#include "fulgor/error.hpp"
#include "fulgor/text.hpp"
#include "parts.hpp"

namespace fulgor::python {
namespace {

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    const nb::object type = nb::module_::import_("fulgor._errors").attr("InputError");
    const nb::object raised =
        type(to_text(error.what()), to_text(error.place()), to_text(error.problem()), to_text(error.cure()));
    PyErr_SetObject(type.ptr(), raised.ptr());
  } catch (const DeviceError& error) {
    PyErr_SetObject(nb::module_::import_("fulgor._errors").attr("DeviceError").ptr(), to_text(error.what()).ptr());
  }
}

}  // namespace
}  // namespace fulgor::python

NB_MODULE(_core, module) {  // NOLINT: the macro's own code.
  using namespace fulgor::python;
  // What a script still holds as it ends is no leak that its user should hear of.
  nb::set_leak_warnings(false);
  fulgor::name_options_as_keywords();
  nb::register_exception_translator(translate);
  module.attr("version") = fulgor::version();
  for (const auto bind :
       {bind_bulk_data, bind_documents, bind_jobs, bind_optics, bind_radiance, bind_dynamics, bind_world})
    bind(module);
}
