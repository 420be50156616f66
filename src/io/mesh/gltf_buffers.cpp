#include "io/mesh/gltf_buffers.hpp"

#include <yaml-cpp/binary.h>

#include <charconv>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/mesh_file.hpp"
#include "io/text/text_file.hpp"

namespace fulgor::gltf {
namespace {

/// A URI writes a space, for one, as %20.
std::string percent_decoded(std::string uri) {
  for (std::size_t at = 0; (at = uri.find('%', at)) != std::string::npos && at + 3 <= uri.size(); ++at)
    if (std::uint8_t byte = 0; std::from_chars(&uri[at + 1], &uri[at + 3], byte, 16).ptr == &uri[at + 3])
      uri.replace(at, 3, 1, char(byte));
  return uri;
}

}  // namespace

void expect(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

std::uint64_t whole(const nlohmann::json& value) {
  expect(value.is_number_unsigned() && value.get<std::uint64_t>() <= UINT32_MAX, "a count or an index is not valid");
  return value;
}

std::uint64_t whole_or(const nlohmann::json& object, const char* key, std::uint64_t usual) {
  return object.contains(key) ? whole(object[key]) : usual;
}

Vector Accessor::vector(std::size_t i) const {
  std::array<float, 3> value{};
  std::memcpy(value.data(), data + i * stride, sizeof value);
  return {value[0], value[1], value[2]};
}

std::uint32_t Accessor::index(std::size_t i) const {
  std::uint32_t value = 0;
  std::memcpy(&value, data + i * stride, size);
  return value;
}

Accessor Buffers::accessor(const nlohmann::json& index, bool is_vector) {
  constexpr std::uint64_t kUint8 = 5121, kUint16 = 5123, kUint32 = 5125, kFloat = 5126;
  const nlohmann::json& accessor = document_.at("accessors").at(whole(index));
  expect(!accessor.contains("sparse"), "sparse accessors are not read");
  const std::uint64_t component = whole(accessor.at("componentType"));
  expect(accessor.at("type") == (is_vector ? "VEC3" : "SCALAR") &&
             (is_vector ? component == kFloat : component == kUint8 || component == kUint16 || component == kUint32),
         "an accessor has the wrong type");
  const nlohmann::json& view = document_.at("bufferViews").at(whole(accessor.at("bufferView")));
  const std::uint64_t size = is_vector ? 12 : 1 << (component - kUint8) / 2;
  const std::uint64_t count = whole(accessor.at("count")), length = whole(view.at("byteLength"));
  const std::uint64_t stride = whole_or(view, "byteStride", size);
  const std::uint64_t in_view = whole_or(accessor, "byteOffset", 0), in_buffer = whole_or(view, "byteOffset", 0);
  const std::string_view bytes = buffer(whole(view.at("buffer")));
  expect(count > 0 && stride >= size && stride <= 252 && in_view + stride * (count - 1) + size <= length &&
             in_buffer + length <= bytes.size(),
         "an accessor does not fit in its buffer");
  return {bytes.data() + in_buffer + in_view, count, stride, size};
}

std::string_view Buffers::buffer(std::uint64_t index) {
  const auto [known, is_new] = by_index_.try_emplace(index, index == 0 ? glb_data_ : std::string_view());
  if (!is_new) return known->second;
  const nlohmann::json& buffer = document_.at("buffers").at(index);
  if (buffer.contains("uri")) {
    const auto& uri = buffer["uri"].get_ref<const std::string&>();
    if (!by_uri_.contains(uri)) by_uri_[uri] = load(uri);
    known->second = by_uri_[uri];
  }
  const std::uint64_t length = whole(buffer.at("byteLength"));
  expect(length > 0, "a buffer is empty");
  expect(length <= known->second.size(), "a buffer is cut off");
  return known->second = known->second.substr(0, length);
}

std::string Buffers::load(const std::string& uri) const {
  if (uri.starts_with("data:")) {
    const std::vector<unsigned char> bytes = YAML::DecodeBase64(uri.substr(uri.find(',') + 1));
    return {bytes.begin(), bytes.end()};
  }
  const std::filesystem::path relative = percent_decoded(uri), path = file_.parent_path() / relative;
  expect(uri.find(':') == std::string::npos && relative.is_relative(), "a buffer's path is not relative");
  if (std::error_code error; !std::filesystem::is_regular_file(path, error))
    throw InputError(file_.string(), formatted("its buffer {} is missing", in_quotes(uri)), "Copy that file too");
  return read_bytes(path, file_.string(), kLargestMeshFile);
}

}  // namespace fulgor::gltf
