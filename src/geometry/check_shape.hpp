#pragma once

#include "fulgor/error.hpp"
#include "fulgor/shape.hpp"

namespace fulgor {

/// Throws InputError unless there is a mesh, whose triangles, vertices and faces fit together.
void check_mesh(const Origin& origin, const Mesh* given);

/// Throws InputError, at `place`, unless some face has that part or that colour.
void check_label(const Mesh& mesh, std::string MeshFace::* label, std::string_view kind, const std::string& wanted,
                 const std::string& place);

/// Throws InputError unless `size` is `count` usable lengths.
void check_size(const Origin& origin, const std::vector<double>& size, std::size_t count);

/// Throws InputError unless 0 <= inner < outer.
void check_hole(const Origin& origin, std::string_view key, double inner, double outer);

}  // namespace fulgor
