#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType prescription() {
  return {
      .kind = ShapeKind::prescription,
      .word = "prescription",
      .text =
          "A [lens](docs/optics/scenes.md#prescriptions), for optics alone. Its faces are `1`, `2` and so on; `edge_N` "
          "and `barrel_N` after surface N; `mask_N`, `flange_N` and `mount_N` around it; and `back`, behind the image",
      .has_inside = false};
}

}  // namespace fulgor::shapes
