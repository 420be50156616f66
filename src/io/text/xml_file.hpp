// An XML file, and the numbers in it, with errors that name their line.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace fulgor {

/// Every function that reads throws InputError. A node may be null: it then has no attributes and no children.
class XmlFile {
 public:
  static constexpr double kLargestNumber = 1e30;

  XmlFile(const std::filesystem::path& file, std::string_view named_at);

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
  [[nodiscard]] std::string place(pugi::xml_node node) const { return place_at(node.offset_debug()); }
  [[noreturn]] void refuse(pugi::xml_node node, std::string_view problem, std::string_view cure) const;
  /// Other children and attributes are passed over, as extensions, unless they are nearly one of these.
  void refuse_misspelt(pugi::xml_node node, std::initializer_list<std::string_view> known) const;

  /// Null if there is none. There may not be two.
  [[nodiscard]] pugi::xml_node child(pugi::xml_node node, const char* name) const;
  [[nodiscard]] pugi::xml_node required_child(pugi::xml_node node, const char* name) const;
  /// An attribute that must be there.
  [[nodiscard]] std::string word(pugi::xml_node node, const char* key) const;

  /// Those of the attribute `key`, or with a null one those of the element's text. A `count` of 0 takes any number.
  [[nodiscard]] std::vector<double> numbers(pugi::xml_node node, const char* key, std::size_t count) const;
  [[nodiscard]] double number(pugi::xml_node node, const char* key, double least = -kLargestNumber) const;
  [[nodiscard]] std::optional<double> number_if_any(pugi::xml_node node, const char* key,
                                                    double least = -kLargestNumber) const;
  [[nodiscard]] std::array<double, 3> vector_or(pugi::xml_node node, const char* key,
                                                std::array<double, 3> otherwise) const;

 private:
  [[nodiscard]] std::string place_at(std::ptrdiff_t offset) const;

  std::string name_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
};

}  // namespace fulgor
