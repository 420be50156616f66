#include "io/text/xml_file.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {

XmlFile::XmlFile(const std::filesystem::path& file, std::string_view named_at) : name_(file.string()) {
  const TextReader reader(file, named_at);
  const std::string_view text = reader.unread();
  for (std::size_t i = 0; i < text.size(); ++i)
    if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i + 1).starts_with('\n')))
      line_ends_.push_back(std::ptrdiff_t(i));
  const pugi::xml_parse_result parsed =
      document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed)
    throw InputError(place_at(parsed.offset), formatted("this is not XML ({})", parsed.description()),
                     "Check that the file is whole, that each tag is closed, and that quotes are straight");
  if (const pugi::xml_node second = root().next_sibling(); !second.empty())
    refuse(second, formatted("there is more after the end of <{}>", root().name()), "Remove it");
}

std::string XmlFile::place_at(std::ptrdiff_t offset) const {
  return formatted("{}:{}", name_, std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1);
}

void XmlFile::refuse(pugi::xml_node node, std::string_view problem, std::string_view cure) const {
  throw InputError(place(node), problem, cure);
}

void XmlFile::refuse_misspelt(pugi::xml_node node, std::initializer_list<std::string_view> known) const {
  const auto check = [&](pugi::xml_node at, std::string_view typed) {
    if (typed.empty() || std::ranges::find(known, typed) != known.end()) return;
    for (const std::string_view word : known)
      if (is_misspelt(typed, word))
        refuse(at, formatted("{} is not a part of <{}>", in_quotes(typed), node.name()),
               suggest(typed, {known.begin(), known.end()}));
  };
  for (const pugi::xml_node inner : node.children()) check(inner, inner.name());
  for (const pugi::xml_attribute attribute : node.attributes()) check(node, attribute.name());
}

pugi::xml_node XmlFile::child(pugi::xml_node node, const char* name) const {
  const pugi::xml_node first = node.child(name);
  if (const pugi::xml_node second = first.next_sibling(name); !second.empty())
    refuse(second, formatted("<{}> has a second <{}>", node.name(), name), "Keep one");
  return first;
}

pugi::xml_node XmlFile::required_child(pugi::xml_node node, const char* name) const {
  const pugi::xml_node found = child(node, name);
  if (found.empty()) refuse(node, formatted("<{}> has no <{}>", node.name(), name), "Add one");
  return found;
}

std::string XmlFile::word(pugi::xml_node node, const char* key) const {
  const std::string_view text = trimmed(node.attribute(key).value());
  if (text.empty()) refuse(node, formatted("<{}> has no {}", node.name(), key), formatted("Add {}=\"...\"", key));
  return std::string(text);
}

std::vector<double> XmlFile::numbers(pugi::xml_node node, const char* key, std::size_t count) const {
  TextReader words(name_, key != nullptr ? word(node, key) : node.child_value(), 1);
  const auto what = [&] { return formatted("{} of <{}>", key != nullptr ? key : "the text", node.name()); };
  std::vector<double> values;
  for (std::string_view text; !(text = words.word()).empty();) {
    const auto value = number_in<double>(text.substr(text.starts_with('+') ? 1 : 0));
    if (!value || !(std::abs(*value) <= kLargestNumber))
      refuse(node, formatted("{} has {}", what(), in_quotes(text)),
             text.find('$') != std::string_view::npos
                 ? "Expand the file with xacro first"
                 : "Give finite numbers with decimal points, plain minus signs and no unit, parted by spaces");
    values.push_back(*value);
  }
  if (count > 0 && values.size() != count)
    refuse(node, formatted("{} has {} numbers", what(), values.size()), formatted("Give {}", count));
  return values;
}

double XmlFile::number(pugi::xml_node node, const char* key, double least) const {
  const double value = numbers(node, key, 1)[0];
  if (value < least)
    refuse(node, formatted("{} of <{}> is {}", key, node.name(), value), formatted("Give {} or more", least));
  return value;
}

std::optional<double> XmlFile::number_if_any(pugi::xml_node node, const char* key, double least) const {
  return node.attribute(key).empty() ? std::nullopt : std::optional(number(node, key, least));
}

std::array<double, 3> XmlFile::vector_or(pugi::xml_node node, const char* key, std::array<double, 3> otherwise) const {
  if (!node.attribute(key).empty()) std::ranges::copy(numbers(node, key, 3), otherwise.begin());
  return otherwise;
}

}  // namespace fulgor
