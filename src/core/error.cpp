#include "fulgor/error.hpp"

#include "core/format.hpp"

namespace fulgor {
namespace {

std::string as_sentence(std::string_view text) { return std::string(text) + (text.ends_with('?') ? "" : "."); }

}  // namespace

const std::string& Origin::of(std::string_view key) const {
  const auto found = keys.find(key);
  return found == keys.end() ? place : found->second;
}

InputError::InputError(std::string_view place, std::string_view problem, std::string_view cure)
    : std::runtime_error(formatted("{}{}{}", place, place.empty() ? "" : ": ", problem) +
                         (cure.empty() ? "" : ". " + as_sentence(cure))),
      parts_(std::make_shared<Parts>(std::string(place), std::string(problem), std::string(cure))) {}

InputError InputError::within(std::string_view outer, std::string_view remark) const {
  const std::string_view gap = outer.empty() || place().empty() ? "" : ": ";
  const std::string cures = remark.empty()   ? cure()
                            : cure().empty() ? std::string(remark)
                                             : formatted("{} {}", as_sentence(cure()), remark);
  return {formatted("{}{}{}", outer, gap, place()), problem(), cures};
}

}  // namespace fulgor
