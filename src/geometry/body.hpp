// An object's faces, and the closed cells that they bound.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "fulgor/shape.hpp"
#include "geometry/patch.hpp"
#include "geometry/triangulation.hpp"

namespace fulgor {

constexpr int kOutside = -1;

/// What of its own body a ray can meet after it has left a face on the outside.
enum class Sight : std::uint8_t { all, outside, this_face, nothing };

struct Side {
  int cell = kOutside;
  Sight sight = Sight::all;
  bool is_absent = false;  ///< Light from this side passes as if the face were not there.
};

struct BodyFace {
  std::string name;
  Patch patch;
  std::array<Side, 2> sides;
  bool loose = false;         ///< It bounds no cell, and may lie in one.
  std::optional<Box> extent;  ///< If set, the face is not its patch but lies somewhere in here.
  std::string part, color;    ///< See MeshFace.
  /// If it joins the face before it in an open sheet: whether its side 0 goes on as side 0 of that one.
  std::optional<bool> continues_side_0;
  std::optional<int> front;  ///< The side that counts as its outside, if that does not follow from its kind of patch.
  std::optional<Line<double>> axis;  ///< That of a mesh's face whose true surface is revolved.
  std::optional<Point> mean_normal;  ///< That of a mesh's face that is about flat.

  [[nodiscard]] Box bounds() const { return extent ? *extent : bounds_of(patch); }
};

struct Cell {
  /// A face that every line in the cell must meet if it meets no other, and never meets before another; or -1.
  int last_resort = -1;
  bool has_hole = false;  ///< Some of its boundary has no face.
};

struct Body {
  std::vector<BodyFace> faces;
  std::vector<Cell> cells;
  std::shared_ptr<const Triangulation> mesh;  ///< If set, all faces are made of its triangles.
  bool is_box = false;                        ///< Its faces are those of a box, in the order of kernel/slabs.hpp.
  Point center;                               ///< Where its frame lies in that of its shape.

  /// Along its own axes.
  [[nodiscard]] Box bounds() const;
};

/// Moves the frame of a body of patches to the centre of its faces, where rounding is least.
Body centered(Body body);

}  // namespace fulgor
