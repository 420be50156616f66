// Cutting a polygon, which may be concave, into triangles.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "fulgor/mesh.hpp"

namespace fulgor {

/// `triangles` comes as a fan about the polygon's first corner, and is replaced by as many that do not overlap. Every
/// corner is used, so a closed mesh stays closed. Returns false if the polygon crosses itself, so that some do overlap.
bool triangulate(std::span<const Vector> vertices, std::span<std::array<std::uint32_t, 3>> triangles);

}  // namespace fulgor
