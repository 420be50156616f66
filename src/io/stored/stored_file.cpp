#include "io/stored/stored_file.hpp"

#include <bit>
#include <nlohmann/json.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/stored/zstd_file.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::uint64_t kLargestHead = 1 << 20;
constexpr std::uint64_t kLargestStoredTexts = 1 << 30;
constexpr std::size_t kMinHashedArrays = 6;  ///< Empty ones make up the number. Released names depend on it.
static_assert(std::endian::native == std::endian::little, "Arrays are stored as they lie in memory.");

Json json_of_head(StoredKind kind, const StoredHead& head) {
  Json json{{"format", kind.format}, {"kind", kind.name}};
  for (const auto& entry : head) std::visit([&](auto value) { json[entry.first] = value; }, entry.second);
  return json;
}

StoredHead head_of_json(const Json& json) {
  StoredHead head;
  for (const auto& [name, value] : json.items()) {
    if (value.is_boolean()) head[name] = value.get<bool>();
    if (value.is_number_integer()) head[name] = value.get<std::int64_t>();
    if (value.is_number_float()) head[name] = value.get<double>();
  }
  return head;
}

Json read_stored_head(ZstdReader& stream) {
  std::int64_t size = 0;
  stream.read(std::as_writable_bytes(std::span(&size, 1)));
  std::string text;
  StoredReader(stream, {{"head", size}}).read("head", kLargestHead, text);
  return Json::parse(text);
}

}  // namespace

void StoredContent::add_texts(const std::string& name, const std::vector<std::string>& texts) {
  auto& [sizes, bytes] = texts_.emplace_back();
  for (const std::string& text : texts) {
    sizes.push_back(text.size());
    bytes += text;
  }
  add(name, sizes);
  add(name + "_bytes", bytes);
}

std::string StoredContent::name() const {
  Hash hash;
  hash.add(json_of_head(kind_, head_).dump());
  for (const auto array : arrays_) hash.add(array);
  for (std::size_t i = arrays_.size(); i < kMinHashedArrays; ++i) hash.add(std::span<const std::byte>());
  return formatted("{}.{}.zst", hash.hex(), kind_.name);
}

void StoredContent::write(const fs::path& file, const Diagnostics& diagnostics) const {
  Json head = json_of_head(kind_, head_);
  if (!diagnostics.empty()) head = diagnostics.added_to(head);
  const std::string text = head.dump(-1, ' ', false, Json::error_handler_t::replace);
  const std::uint64_t size = text.size();
  std::vector<std::span<const std::byte>> pieces{std::as_bytes(std::span(&size, 1)), std::as_bytes(std::span(text))};
  pieces.insert(pieces.end(), arrays_.begin(), arrays_.end());
  write_zstd_file(file, pieces);
}

const StoredValue& StoredReader::value_of(const std::string& name) const {
  const auto found = head_.find(name);
  if (found == head_.end()) throw std::runtime_error(formatted("its head lacks {}", name));
  return found->second;
}

bool StoredReader::flag(const std::string& name) const { return std::get<bool>(value_of(name)); }
std::int64_t StoredReader::integer(const std::string& name) const { return std::get<std::int64_t>(value_of(name)); }

double StoredReader::number(const std::string& name) const {
  return std::visit([](auto value) { return double(value); }, value_of(name));
}

std::size_t StoredReader::count_of(const std::string& name, std::uint64_t most) const {
  const auto count = std::uint64_t(integer(name));
  if (count > most) throw std::runtime_error(formatted("an array has {} entries, and the limit is {}", count, most));
  return count;
}

void StoredReader::fill(std::span<std::byte> bytes) { stream_.read(bytes); }

std::vector<std::string> StoredReader::read_texts(const std::string& name, std::uint64_t most) {
  std::vector<std::uint64_t> sizes;
  std::string bytes;
  read(name, most, sizes);
  read(name + "_bytes", kLargestStoredTexts, bytes);
  std::vector<std::string> texts;
  std::string_view rest = bytes;
  for (const std::uint64_t size : sizes) {
    if (size > rest.size()) throw std::runtime_error("its names are too short");
    texts.emplace_back(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  return texts;
}

Diagnostics read_stored_file(const fs::path& file, StoredKind kind, std::string_view named_at,
                             const std::function<void(StoredReader&)>& read_content) {
  if (std::error_code error; !fs::is_regular_file(file, error))
    throw InputError(named_at, formatted("there is no file {}", file.string()), "Check the path");
  try {
    ZstdReader stream(file);
    const Json head = read_stored_head(stream);
    if (const std::int64_t format = head.at("format"); format < 1 || format > kind.format) {
      throw InputError(
          named_at, formatted("{} has format {}, and this release reads format {}", file.string(), format, kind.format),
          "Use the release that wrote it, or a later one");
    }
    if (const std::string found = head.value("kind", "unknown"); found != kind.name) {
      throw InputError(named_at, formatted("{} is of the kind {}", file.string(), in_quotes(found)),
                       formatted("Give a .{}.zst file", kind.name));
    }
    StoredReader reader(stream, head_of_json(head));
    read_content(reader);
    stream.finish();
    return Diagnostics::of_json(head);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(named_at, formatted("{} is damaged or cannot be read ({})", file.string(), error.what()),
                     "Copy it again, or make it anew");
  }
}

}  // namespace fulgor
