// fulgor-scene-keys: prints what the `describe` functions say of every table of a scene, as JSON, for
// scripts/generate/keys.
#include <iostream>
#include <nlohmann/json.hpp>
#include <typeindex>

#include "dynamics/scene/keys/scene.hpp"
#include "optics/scene/keys/scene.hpp"
#include "radiance/scene/keys/scene.hpp"

namespace fulgor {
namespace {

using Json = nlohmann::json;

/// The tables of one solver. Each comes after those that it holds.
struct Tables {
  Json listed = Json::array();
  std::map<std::type_index, std::string> titles;

  /// Lists the table unless it is there already, and gives its title.
  template <class Table>
  std::string add();

  template <class... Roots>
  static Json of() {
    Tables tables;
    (tables.add<Roots>(), ...);
    return tables.listed;
  }
};

/// One pass through a table, with its kind set to the word of that number.
class KeyLister : public KeyVisitor<KeyLister> {
 public:
  KeyLister(Tables& tables, std::size_t word) : tables_(tables), word_(word) {}

  Json pass{{"titles", Json::array()}, {"keys", Json::array()}, {"needed", Json::array()}};
  std::size_t word_count = 1;

  template <class T>
  void key(Presence presence, std::string_view name, const T& value, const AboutKey& about) {
    if (presence == Presence::required) need(name);
    add(name, type_of<T>(), value_of(value), about);
  }

  template <class T>
  void kind(Presence presence, std::string_view name, T& value, const AboutKey& about) {
    key(presence, name, value, about);
    const Words words = words_of(value);
    word_count = words.size();
    value = T(word_);
    pass.update({{"kind_key", name}, {"word", words.at(word_)}});
  }

  bool from_file(auto& /*owner*/, const AboutKey& about) {
    add("file", {{"is", "file"}}, nullptr, about);
    return false;
  }

  void bulk(std::string_view name, auto& /*value*/, const auto& /*owner*/, const AboutKey& about,
            const std::string& /*variant*/ = "") {
    add(name, {{"is", "file"}}, nullptr, about);
  }

  static bool when(bool /*condition*/) { return true; }
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a visitor hides what it acts on.
  void need(std::string_view name) { pass["needed"].push_back(name); }
  void section(std::string_view name) { section_ = name; }
  void kind_means(std::string_view text) { pass["means"] = text; }

  void title(std::string_view name, std::string_view text) {
    pass["titles"].push_back({{"name", name}, {"text", text}});
    section(name);
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  void add(std::string_view name, const Json& type, const Json& value, const AboutKey& about) {
    const ValidRange& range = about.range;
    Json& key =
        pass["keys"].emplace_back(Json{{"name", name}, {"section", section_}, {"type", type}, {"value", value}});
    key.update({{"text", about.text}, {"fallback", about.fallback}, {"python", about.python}});
    key["range"] = {{"least", range.least},
                    {"most", range.most},
                    {"is_open", range.rule == ValidRange::Rule::open},
                    {"is_positive", range.rule == ValidRange::Rule::positive && !range.may_be_zero},
                    {"may_be_zero", range.may_be_zero},
                    {"unit", range.unit},
                    {"most_entries", range.most_entries}};
  }

  template <class T>
  Json type_of() {
    if constexpr (std::is_same_v<T, bool>) {
      return {{"is", "bool"}};
    } else if constexpr (std::is_arithmetic_v<T>) {
      return {{"is", std::is_integral_v<T> ? "int" : "float"}};
    } else if constexpr (std::is_same_v<T, std::string>) {
      return {{"is", "str"}};
    } else if constexpr (std::is_enum_v<T>) {
      return {{"is", "word"}, {"words", words_of(T{})}};
    } else if constexpr (requires { std::variant_size<T>::value; }) {
      return {{"is", "str | float"}};
    } else if constexpr (requires { typename T::mapped_type; }) {
      return {{"is", "map"}, {"of", type_of<typename T::mapped_type>()}};
    } else if constexpr (std::ranges::range<T>) {
      return {{"is", "list"}, {"of", type_of<typename T::value_type>()}};
    } else if constexpr (requires { typename T::value_type; }) {
      return type_of<typename T::value_type>();
    } else {
      return {{"is", "table"}, {"title", tables_.add<T>()}};
    }
  }

  /// Null for what is unset, and for a table.
  template <class T>
  static Json value_of(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      return words_of(value).at(std::size_t(value));
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
      return value;
    } else if constexpr (requires { value.front(); }) {
      Json entries = Json::array();
      for (const auto& entry : value) entries.push_back(value_of(entry));
      return entries;
    } else {
      return nullptr;
    }
  }

  Tables& tables_;
  std::size_t word_;
  std::string section_;
};

template <class Table>
std::string Tables::add() {
  if (const auto known = titles.find(typeid(Table)); known != titles.end()) return known->second;
  Json passes = Json::array();
  for (std::size_t word = 0, count = 1; word < count; ++word) {
    KeyLister lister(*this, word);
    Table table;
    try {
      describe(lister, table);
    } catch (const InputError&) {
      continue;  // The table refuses this word.
    }
    count = lister.word_count;
    passes.push_back(lister.pass);
  }
  listed.push_back(passes);
  return titles[typeid(Table)] = passes.at(0)["titles"].at(0)["name"];
}

}  // namespace
}  // namespace fulgor

int main() try {
  using namespace fulgor;
  std::cout << Json{
      {"optics", Tables::of<optics::TraceSettings, optics::Source, optics::Material, optics::Finish,
                            optics::ObjectEntry, optics::FaceSettings, Group, optics::FarField>()},
      {"radiance", Tables::of<radiance::Spectrum, radiance::Species, radiance::Volume, radiance::Wall,
                              radiance::Background, radiance::Sensor>()},
      {"dynamics", Tables::of<dynamics::SceneWorld, dynamics::Recording, dynamics::SceneBody, dynamics::Fill,
                              dynamics::JointSettings, dynamics::SceneJoint, dynamics::SceneModel>()}};
} catch (const std::exception& error) {
  std::cerr << "fulgor-scene-keys: " << error.what() << '\n';
  return 1;
}
