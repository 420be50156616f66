#include "geometry/check_shape.hpp"
#include "geometry/mesh_solids.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType mesh() {
  return {.kind = ShapeKind::mesh,
          .word = "mesh",
          .text =
              "Triangles or a CAD model, with the faces that [its file](docs/meshes.md) has. One with a material must "
              "be closed",
          .keys{{Presence::rare,
                 "tolerance",
                 &Shape::tolerance,
                 {"For STEP and IGES: how far an [outline or a triangle](docs/meshes.md#step-and-iges) may be off, in "
                  "the scene's units",
                  above_zero(kLargestSize), "0.01 mm"}},
                {Presence::optional,
                 "scale",
                 &Shape::scale,
                 {"A factor on its size, on top of the file's unit", above_zero()}},
                {Presence::rare,
                 "parts",
                 &Shape::parts,
                 {"The names of the parts to keep. So two objects can give one assembly two materials", {}, "all"}},
                {Presence::rare,
                 "solids",
                 &Shape::solids,
                 {"The [numbers of the solids](docs/meshes.md#one-solid-of-many) to keep", between(1, 1e9), "all"}},
                {Presence::rare,
                 "without_solids",
                 &Shape::without_solids,
                 {"The numbers of the solids to leave out", between(1, 1e9)}},
                {Presence::rare,
                 "smooth",
                 &Shape::smooth,
                 {"Whether rays meet the true surfaces of a CAD model. For other files, whether normals are "
                  "interpolated: the file's, or else those of neighbouring triangles",
                  {},
                  "true for STEP and IGES"}},
                {Presence::optional,
                 "crease_angle",
                 &Shape::crease_angle,
                 {"Triangles that meet at a greater angle keep a sharp edge", between(1, 90)}}},
          .check = [](const Origin& origin, const Shape& shape) {
            check_mesh(origin, shape.mesh.get());
            for (const std::string& part : shape.parts)
              check_label(*shape.mesh, &MeshFace::part, "part", part, origin.of("parts"));
            check_kept_solids(origin, shape);
          }};
}

}  // namespace fulgor::shapes
