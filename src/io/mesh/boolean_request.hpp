// A Boolean of solids, as fulgor hands it to fulgor-convert-cad. It is JSON, with all lengths in mm:
//
//   {"base": SHAPE, "steps": [{"operation": "unite", "intersect" or "subtract", "name": NAME, "shape": SHAPE,
//                              "poses": [POSE, ...]}, ...]}
//
// A POSE is its three axes and its origin. A SHAPE is a CAD model or a profile:
//
//   {"file": PATH, "scale": FACTOR, "solids": [NUMBER FROM 1, ...]}
//   {"points": [{"name": FACE, "to": [A, B], "through" or "control": [A, B], "weight": W}, ...], "is_solid": FLAG,
//    "extrusion": {"pose": POSE, "length": L, "caps": [FACE, FACE], "openings": [FACE, ...]}}
//
// A profile with no extrusion is revolved. The fields are those of NamedProfile.
#pragma once

#include <string_view>

#include "core/diagnostics.hpp"
#include "fulgor/shape.hpp"

namespace fulgor {

constexpr std::string_view kBooleanRequestExtension = ".fulgor-boolean";

/// What a shape and its Booleans make, as a mesh with true surfaces. `name` is the object's. Throws InputError.
Mesh boolean_mesh(const std::string& name, const Origin& origin, const Shape& shape, bool is_solid,
                  const Booleans& booleans, LengthUnit unit, Diagnostics& diagnostics);

}  // namespace fulgor
