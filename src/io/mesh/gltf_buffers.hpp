// The binary data of a glTF document, and the accessors by which its meshes refer to it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "fulgor/mesh.hpp"

namespace fulgor::gltf {

/// Throws std::runtime_error, as all here do for a fault in the document.
void expect(bool holds, const char* otherwise);

/// A count or an index.
std::uint64_t whole(const nlohmann::json& value);
std::uint64_t whole_or(const nlohmann::json& object, const char* key, std::uint64_t usual);

/// An array of vectors of three floats, or of unsigned indices.
struct Accessor {
  const char* data = nullptr;
  std::size_t count = 0, stride = 0, size = 0;  ///< The last two are bytes from one element to the next, and of one.

  [[nodiscard]] Vector vector(std::size_t i) const;
  [[nodiscard]] std::uint32_t index(std::size_t i) const;
};

class Buffers {
 public:
  /// `glb_data` is the binary chunk of a GLB file, or empty.
  Buffers(const std::filesystem::path& file, const nlohmann::json& document, std::string_view glb_data)
      : file_(file), document_(document), glb_data_(glb_data) {}

  /// It lies within its buffer, and is valid while *this lives. Throws InputError if that buffer's file is missing.
  Accessor accessor(const nlohmann::json& index, bool is_vector);

 private:
  std::string_view buffer(std::uint64_t index);
  [[nodiscard]] std::string load(const std::string& uri) const;

  const std::filesystem::path& file_;
  const nlohmann::json& document_;
  std::string_view glb_data_;
  std::map<std::string_view, std::string> by_uri_;
  std::map<std::uint64_t, std::string_view> by_index_;
};

}  // namespace fulgor::gltf
