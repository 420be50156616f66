#include "io/scene/table_reader.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor {

TableReader::TableReader(const toml::node& node, std::string_view name, SceneFiles& files)
    : table_(node.as_table()), name_(name), files_(files) {
  if (table_ == nullptr) refuse(node, name, "Give a table, such as { key = value }");
  origin_.place = place_of(*table_);
  for (const auto& [key, value] : *table_) origin_.keys.emplace(key.str(), place_of(value));
}

const toml::node* TableReader::find(std::string_view key) {
  known_.emplace_back(key);
  return table_->get(key);
}

bool TableReader::is_known(std::string_view key) const { return std::ranges::find(known_, key) != known_.end(); }

std::vector<NamedFile> TableReader::named_files(std::string_view key, bool may_be_list) {
  const toml::node* node = find(key);
  if (node == nullptr) return {};
  std::vector<NamedFile> files;
  for (const toml::node* entry : may_be_list ? entries(*node) : std::vector{node}) {
    std::string name;
    read(*entry, key, name);
    files.push_back({files_.sources.inputs.emplace_back(files_.sources.folder / name), place_of(*entry),
                     files_.diagnostics, files_.unit_mm, files_.spectral_unit});
  }
  if (files.empty()) refuse(*node, key, "Name at least one file");
  return files;
}

std::shared_ptr<const void> TableReader::data_of(const std::vector<NamedFile>& files, std::type_index type,
                                                 const std::string& variant,
                                                 const std::function<std::shared_ptr<const void>()>& load) {
  SceneSources& sources = files_.sources;
  std::string identity = formatted("{} {} {} {}", type.name(), variant, files_.unit_mm, files_.spectral_unit);
  for (const NamedFile& file : files) {
    if (const auto found = sources.given.find(file.path.string()); found != sources.given.end()) {
      GivenData& given = found->second;
      if (given.type != type || files.size() > 1)
        throw InputError(file.named_at, formatted("{} cannot stand here", found->first),
                         "Give one array object of the kind that this key takes, or files");
      return given.made ? given.made : given.made = given.make(file);
    }
    std::error_code missing;
    identity += formatted("\n{} {} {}", std::filesystem::file_size(file.path, missing),
                          std::filesystem::last_write_time(file.path, missing).time_since_epoch().count(),
                          std::filesystem::absolute(file.path, missing).string());
  }
  if (const auto known = sources.read.find(identity); known != sources.read.end()) return known->second.data;
  Diagnostics& diagnostics = files_.diagnostics;
  if (const auto kept = sources.earlier.find(identity); kept != sources.earlier.end()) {
    diagnostics.add(kept->second.diagnostics);
    return (sources.read[identity] = kept->second).data;
  }
  const Diagnostics of_other_files = std::exchange(diagnostics, {});
  std::shared_ptr<const void> data = load();
  const ReadFile& read = sources.read[identity] = {data, std::exchange(diagnostics, of_other_files)};
  diagnostics.add(read.diagnostics);
  return data;
}

std::optional<NamedFile> TableReader::named_file(std::string_view key) {
  const std::vector<NamedFile> files = named_files(key, false);
  return files.empty() ? std::nullopt : std::optional(files[0]);
}

bool TableReader::names_stored_file(std::string_view key) const {
  return (*table_)[key].value_or(std::string_view()).ends_with(kStoredExtension);
}

std::vector<const toml::node*> TableReader::entries(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> nodes;
  for (const toml::node& entry : *node.as_array()) nodes.push_back(&entry);
  return nodes;
}

void TableReader::not_both(std::string_view key, std::string_view other) const {
  if (has(key) && has(other))
    throw InputError(place_of(*table_->get(key)), formatted("{} has both {} and {}", name_, key, other), "Keep one");
}

bool TableReader::is_overridden(std::string_view key) const { return has(key) && is_override(*table_->get(key)); }

void TableReader::finish() const {
  for (const auto& [key, value] : *table_) {
    if (is_known(key.str())) continue;
    std::string cure = suggest(key.str(), known_);
    if (key == "units" || key == "catalogs") cure = "Move it above the first table";
    if (key == "units" && is_known("unit")) cure = "Write unit here. The units of length go above the first table";
    if (key == "rotation" && is_known("roll")) cure = "Turn it with direction and roll";
    throw InputError(place_of(value), formatted("{} is not a key of {}", in_quotes(key.str()), name_), cure);
  }
}

void TableReader::refuse_unused(std::initializer_list<std::string_view> keys, std::string_view what) const {
  for (const std::string_view key : keys) {
    if (!has(key) || is_known(key)) continue;
    throw InputError(place_of(*table_->get(key)), formatted("{} is not a key of {}", in_quotes(key), what),
                     "Remove it, or use a kind that takes it");
  }
}

void TableReader::need(std::string_view key) const {
  if (has(key)) return;
  for (const auto& [typed, value] : *table_) {
    if (is_known(typed.str()) || !is_misspelt(typed.str(), key)) continue;
    throw InputError(place_of(value), formatted("{} is not a key of {}", in_quotes(typed.str()), name_),
                     suggest(key, {std::string(key)}));
  }
  throw InputError(place_of(*table_), formatted("{} has no {}", name_, key),
                   key == "radius" && has("diameter") && !is_known("diameter")
                       ? "Give it in place of the diameter"
                       : "Add it, or check that the file is whole");
}

void TableReader::refuse(const toml::node& node, std::string_view key, std::string_view cure) {
  constexpr std::size_t kLongestShown = 60;
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  const bool is_short =
      !node.is_table() && text.view().size() <= kLongestShown && text.view().find('\n') == std::string_view::npos;
  const std::string_view kind = node.is_table() ? "a table" : node.is_array() ? "a long list" : "a long text";
  throw InputError(place_of(node), formatted("{} is {}", key, is_short ? text.view() : kind), cure);
}

std::size_t TableReader::read_word(const toml::node& node, std::string_view key,
                                   const std::vector<std::string>& words) {
  const std::string word = node.value_or<std::string>("");
  const auto found = std::ranges::find(words, upper_case(word), upper_case);
  if (found == words.end()) refuse(node, key, suggest(word, words));
  return found - words.begin();
}

void TableReader::read(const toml::node& node, std::string_view key, bool& value) {
  if (!node.is_boolean()) refuse(node, key, "Give true or false, without quotes");
  value = node.as_boolean()->get();
}

void TableReader::read(const toml::node& node, std::string_view key, double& value) {
  if (!node.is_number()) refuse(node, key, "Give a number, without quotes or a unit");
  value = node.is_integer() ? double(node.as_integer()->get()) : node.as_floating_point()->get();
}

void TableReader::read(const toml::node& node, std::string_view key, std::int64_t& value) {
  if (node.is_integer()) {
    value = node.as_integer()->get();
    return;
  }
  double number = 0;
  read(node, key, number);
  if (number != std::floor(number) || std::abs(number) > 9e18)
    refuse(node, key, "Give a whole number, of at most 9e18");
  value = std::int64_t(number);
}

void TableReader::read(const toml::node& node, std::string_view key, std::string& value) {
  if (!node.is_string() || node.as_string()->get().empty()) refuse(node, key, "Give a name in quotes");
  value = node.as_string()->get();
}

void TableReader::read(const toml::node& node, std::string_view key,
                       std::variant<std::monostate, std::string, double>& value) {
  if (node.is_number())
    read(node, key, value.emplace<double>());
  else if (node.is_string())
    read(node, key, value.emplace<std::string>());
  else
    refuse(node, key, "Give a name in quotes, or an index");
}

}  // namespace fulgor
