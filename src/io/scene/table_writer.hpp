// Writes a description as TOML, with its keys in order and each number in the shortest form that reads back exactly.
#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <variant>
#include <vector>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/stored/sealed_data.hpp"
#include "io/stored/stored_data.hpp"
#include "schema/key.hpp"

namespace fulgor {

/// The bulk data that a written scene names.
struct StoredFiles {
  std::map<std::shared_ptr<const void>, std::string> names;
  SceneData writers;
};

class TableWriter : public KeyVisitor<TableWriter> {
 public:
  static constexpr bool kWrites = true;

  explicit TableWriter(StoredFiles& files) : files_(files) {}

  /// The lines of the table that `describe` gives for `value`.
  template <class T>
  std::string lines(const T& value) {
    return joined(assignments(value), "\n") + "\n";
  }

  template <class T>
  void key(Presence presence, std::string_view name, const T& value, const AboutKey& /*about*/) {
    std::string written = text(value);
    if (presence != Presence::rare || written != text(T{})) assign(name, written);
  }
  template <class T>
  void key(Presence /*presence*/, std::string_view name, const std::optional<T>& value, const AboutKey& /*about*/) {
    if (value) assign(name, text(*value));
  }

  template <class T>
  void bulk(std::string_view name, const std::shared_ptr<const T>& value, const auto& /*owner*/,
            const AboutKey& /*about*/, const std::string& /*variant*/ = "") {
    if (!value) return;
    std::string& file = files_.names[value];
    if (file.empty()) file = remembered_name(value, [&] { return stored_name(*value); });
    files_.writers[file] = [value](const std::filesystem::path& path) { write_stored(*value, path); };
    assign(name, text(formatted("{}/{}", kSceneDataFolder, file)));
  }

 private:
  void assign(std::string_view name, const std::string& written) {
    assignments_.push_back(formatted("{} = {}", name, written));
  }
  template <class T>
  std::vector<std::string> assignments(T value) {
    TableWriter table(files_);
    describe(table, value);
    return table.assignments_;
  }

  static std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string all;
    for (const std::string& part : parts) all += std::string(all.empty() ? "" : separator) + part;
    return all;
  }

  static std::string text(const std::string& value) { return toml_string(value); }
  static std::string text(std::monostate /*nothing*/) { return ""; }
  template <class... Kinds>
  std::string text(const std::variant<Kinds...>& value) {
    return std::visit([this](const auto& held) { return this->text(held); }, value);
  }
  template <class T>
  std::string text(const std::map<std::string, T>& values) {
    std::vector<std::string> entries;
    entries.reserve(values.size());
    for (const auto& [key, value] : values) entries.push_back(toml_string(key) + " = " + text(value));
    return formatted("{{ {} }}", joined(entries, ", "));
  }

  template <class T>
  std::string text(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      // TOML would take -0, or a long run of digits, for an integer, which has no such value.
      if (value == 0 && std::signbit(value)) return "-0.0";
      return std::abs(value) < 1e15 ? formatted("{}", value) : formatted("{:.16e}", value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      return formatted("{}", value);
    } else if constexpr (std::is_enum_v<T>) {
      return toml_string(words_of(value).at(std::size_t(value)));
    } else if constexpr (std::ranges::range<T>) {
      std::vector<std::string> entries;
      entries.reserve(value.size());
      for (const auto& entry : value) entries.push_back(text(entry));
      if (entries.size() == 1 && std::is_arithmetic_v<typename T::value_type>) return entries[0];
      const bool is_long = entries.size() > 1 && !std::is_arithmetic_v<typename T::value_type>;
      return is_long ? formatted("[\n  {},\n]", joined(entries, ",\n  ")) : formatted("[{}]", joined(entries, ", "));
    } else {
      if constexpr (requires(T copy) { number_for(copy); }) {
        if (T copy = value; word_for(copy).empty()) return text(number_for(copy));
      }
      return formatted("{{ {} }}", joined(assignments(value), ", "));
    }
  }

  StoredFiles& files_;
  std::vector<std::string> assignments_;
};

}  // namespace fulgor
