// Reads a TOML table into a description, and refuses every key that the description did not ask for.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "core/diagnostics.hpp"
#include "fulgor/error.hpp"
#include "io/named_file.hpp"
#include "io/scene/scene_sources.hpp"
#include "io/stored/sealed_data.hpp"
#include "io/stored/stored_data.hpp"
#include "schema/key.hpp"

namespace fulgor {

/// What the readers of one scene's files share.
struct SceneFiles {
  SceneSources& sources;
  Diagnostics& diagnostics;
  double unit_mm = 1;
  int spectral_unit = 0;  ///< As in NamedFile.
};

class TableReader : public KeyVisitor<TableReader> {
 public:
  static constexpr bool kReads = true;

  /// `name` is the key that the table has in its parent.
  TableReader(const toml::node& node, std::string_view name, SceneFiles& files);

  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] bool has(std::string_view key) const { return table_->contains(key); }

  template <class T>
  void key(Presence presence, std::string_view name, T& value, const AboutKey& /*about*/) {
    if (presence == Presence::required) need(name);
    if (const toml::node* node = find(name)) read(*node, name, value);
  }

  template <class T>
  void transient(std::string_view name, std::optional<T>& value, const AboutKey& about) {
    rare(name, value, about);
    if (value) require(origin_, name, *value, about.range);
  }

  bool from_file(auto& owner, const AboutKey& /*about*/) {
    const std::optional<NamedFile> file = named_file("file");
    if (file) load(*file, owner);
    return file.has_value();
  }

  /// The key may name a list of files if `load` takes one.
  template <class T>
  void bulk(std::string_view name, std::shared_ptr<const T>& value, const auto& owner, const AboutKey& /*about*/,
            const std::string& variant = "") {
    constexpr bool kTakesList = requires(std::vector<NamedFile> files, T data) { load(files, data, owner); };
    const std::vector<NamedFile> files = named_files(name, kTakesList);
    if (files.empty()) return;
    value = std::static_pointer_cast<const T>(data_of(files, typeid(T), variant, [&]() -> std::shared_ptr<const void> {
      T data;
      if constexpr (kTakesList)
        load(files, data, owner);
      else
        load(files[0], data, owner);
      return sealed(std::move(data));
    }));
  }

  /// For bulk data that is typed into the scene itself.
  static auto seal(auto data) { return sealed(std::move(data)); }

  /// Empty if there is no `key`.
  std::vector<NamedFile> named_files(std::string_view key, bool may_be_list);
  [[nodiscard]] bool names_stored_file(std::string_view key) const;

  void need(std::string_view key) const;
  /// Throws InputError if the table has one of `keys` that has not been asked for. `what` is "a ray sensor", say.
  void refuse_unused(std::initializer_list<std::string_view> keys, std::string_view what) const;

  [[nodiscard]] bool is_overridden(std::string_view key) const;
  void not_both(std::string_view key, std::string_view other) const;

  /// The value of `key`, or null. The key counts as known from now on.
  const toml::node* find(std::string_view key);

  /// The entries of a list. A single value stands for a list of one.
  static std::vector<const toml::node*> entries(const toml::node& node);

  /// Throws InputError if the table has a key that was not asked for.
  void finish() const;

 private:
  std::shared_ptr<const void> data_of(const std::vector<NamedFile>& files, std::type_index type,
                                      const std::string& variant,
                                      const std::function<std::shared_ptr<const void>()>& load);
  std::optional<NamedFile> named_file(std::string_view key);
  [[nodiscard]] bool is_known(std::string_view key) const;
  [[noreturn]] static void refuse(const toml::node& node, std::string_view key, std::string_view cure);
  static std::size_t read_word(const toml::node& node, std::string_view key, const std::vector<std::string>& words);

  static void read(const toml::node& node, std::string_view key, bool& value);
  static void read(const toml::node& node, std::string_view key, double& value);
  static void read(const toml::node& node, std::string_view key, std::int64_t& value);
  static void read(const toml::node& node, std::string_view key, std::string& value);
  static void read(const toml::node& node, std::string_view key,
                   std::variant<std::monostate, std::string, double>& value);

  template <class T>
  void read(const toml::node& node, std::string_view key, std::optional<T>& value) {
    read(node, key, value.emplace());
  }

  template <class T>
  void read(const toml::node& node, std::string_view key, std::vector<T>& values) {
    values.clear();
    for (const toml::node* entry : entries(node)) read(*entry, key, values.emplace_back());
  }

  template <class T, std::size_t kCount>
  void read(const toml::node& node, std::string_view key, std::array<T, kCount>& values) {
    const toml::array* list = node.as_array();
    if (list == nullptr || list->size() != kCount)
      refuse(node, key, "Give a list of " + std::to_string(kCount) + " numbers");
    for (std::size_t i = 0; i < kCount; ++i) read((*list)[i], key, values[i]);
  }

  template <class T>
  void read(const toml::node& node, std::string_view key, std::map<std::string, T>& values) {
    for (const auto& [name, entry] : *TableReader(node, key, files_).table_)
      read(entry, std::string(key) + "." + std::string(name.str()), values[std::string(name.str())]);
  }

  template <class T>
  void read(const toml::node& node, std::string_view key, T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = T(read_word(node, key, words_of(value)));
    } else {
      if constexpr (requires { shorthand(value); }) {
        if (node.is_array()) {
          value.origin = {place_of(node)};
          return read(node, key, shorthand(value));
        }
      }
      if constexpr (requires { number_for(value); }) {
        if (!node.is_table() && !node.is_string()) {
          value.origin = {place_of(node)};
          return read(node, key, number_for(value));
        }
      }
      if constexpr (requires { word_for(value); }) {
        if (!node.is_table()) {
          value.origin = {place_of(node)};
          return read(node, key, word_for(value));
        }
      }
      TableReader table(node, key, files_);
      value.origin = table.origin();
      describe(table, value);
      table.finish();
    }
  }

  const toml::table* table_;
  Origin origin_;
  std::string name_;
  SceneFiles& files_;
  std::vector<std::string> known_;
};

}  // namespace fulgor
