// The ray sets and pictures of a scene as fulgor's own files. See io/stored/stored_data.hpp.
#pragma once

#include <filesystem>
#include <string>

#include "fulgor/optics/measured.hpp"

namespace fulgor::optics {

/// A hash of the content, and then ".rays.zst" or ".image.zst".
std::string stored_name(const RaySet& rays);
std::string stored_name(const Picture& picture);

/// These write in place, and throw std::runtime_error.
void write_stored(const RaySet& rays, const std::filesystem::path& file);
void write_stored(const Picture& picture, const std::filesystem::path& file);

/// These throw InputError, at `named_at`, if the file is missing, damaged, of another kind or of a later format.
void read_stored(const std::filesystem::path& file, std::string_view named_at, RaySet& rays);
void read_stored(const std::filesystem::path& file, std::string_view named_at, Picture& picture);

}  // namespace fulgor::optics
