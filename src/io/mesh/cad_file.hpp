// STEP and IGES files, which the program fulgor-convert turns into triangles.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/mesh.hpp"
#include "geometry/tessellation.hpp"
#include "io/mesh/converter.hpp"

namespace fulgor {

constexpr double kUsualChordTolerance = 0.01;  ///< mm

enum class CadFormat : std::uint8_t { step, iges };

/// By the extension. Unset for any other file.
std::optional<CadFormat> cad_format(const std::filesystem::path& file);

/// Throws InputError unless it is from a nanometre to a metre.
void check_chord_tolerance(double tolerance_mm, std::string_view named_at);

/// From the cache, by the file's content `bytes`, or else from fulgor-convert.
Mesh read_cad(const std::filesystem::path& file, std::string_view bytes, std::string_view named_at, Tessellation in_mm,
              Diagnostics& diagnostics);

/// The same for any input of fulgor-convert-cad. The conversion's key is a hash of that input.
Mesh converted_mesh(Conversion conversion, Tessellation in_mm, Diagnostics& diagnostics);

}  // namespace fulgor
