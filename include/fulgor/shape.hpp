// Shapes, lengths and placements, shared by all solvers.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/error.hpp"
#include "fulgor/mesh.hpp"

namespace fulgor {

enum class LengthUnit : std::uint8_t { mm, m, cm, um, in };

enum class ShapeKind : std::uint8_t {
  rectangle,
  disc,
  box,
  sphere,
  cylinder,
  tube,
  prescription,
  mesh,
  cone,
  vane,
  revolution,
  extrusion,
  cpc,
  prism,
  fresnel_lens,
};

enum class PrismType : std::uint8_t { right_angle, equilateral, penta, dove, rhomboid };

/// A point of a profile, and how the profile gets there: straight, unless `through` or `control` is set.
struct ProfilePoint {
  Origin origin;
  std::array<double, 2> to{};
  std::optional<std::array<double, 2>> through;  ///< Along a circle through this point.
  std::optional<std::array<double, 2>> control;  ///< Along a conic whose end tangents meet here.
  double weight = 1;                             ///< Of that conic: 1 is a parabola, less an ellipse, more a hyperbola.
};

/// A shape about its own origin. Flat shapes lie in the xy plane, and round ones run along z.
struct Shape {
  ShapeKind kind = ShapeKind::rectangle;
  std::vector<double> size;  ///< Rectangle: width and height. Box: x, y and z.
  double radius = 0;         ///< Cone: at -z. CPC: of the exit.
  double inner_radius = 0;   ///< Disc or vane.
  double length = 0;
  double end_radius = 0;              ///< Cone: at +z.
  double thickness = 0;               ///< Vane.
  double bevel = 90;                  ///< Vane: the angle of its inner edge to its plane.
  double tip = 0;                     ///< Vane: the width of the blunt end of that edge.
  double angle = 0;                   ///< CPC: the half angle that it accepts.
  double width = 0;                   ///< CPC: if not 0, it is a trough this wide along y.
  std::vector<ProfilePoint> profile;  ///< Revolution: (r, z). Extrusion: (x, y).
  bool closed = false;                ///< Cone, revolution, extrusion or CPC. A solid is closed in any case.
  std::optional<double> tolerance;    ///< The most that triangles stray from a curved profile or a CAD face.

  std::shared_ptr<const Mesh> mesh;
  double scale = 1;
  std::vector<std::string> parts;  ///< Those of the mesh to keep. Empty: all.
  std::optional<bool> smooth;      ///< Interpolate normals. Unset: only if they are the true ones.
  double crease_angle = 30;        ///< Where a mesh has no normals, sharper edges than this stay sharp.
  /// The numbers of the mesh's solids to keep, counted from 1, and of those to leave out. Empty: all, and none.
  std::vector<std::int64_t> solids, without_solids;

  PrismType prism = PrismType::right_angle;
  double pitch = 0;            ///< Fresnel lens: the width of a groove.
  double focal_length = 0;     ///< Fresnel lens: from its flat face.
  double design_index = 1.49;  ///< Fresnel lens: the index for which its grooves are cut.
  double draft = 0;            ///< Fresnel lens: the angle to its axis of the steps between grooves.
};

struct Placement {
  Origin origin;
  Vector position{};
  Vector rotation{};  ///< About the fixed x axis, then y, then z.
};

/// A frame in which objects, sources and other groups can be placed.
struct Group : Placement {
  std::string name;
  std::string parent;
};

/// Copies on a lattice that is centred on the object's origin, along its own axes.
struct Array {
  Origin origin;
  std::array<std::int64_t, 3> count{1, 1, 1};
  Vector spacing{};
};

/// A solid that a Boolean adds to a shape, intersects with it or takes from it. It is placed in that shape's frame.
struct Operand : Placement {
  std::string name;
  Shape shape;
  std::vector<Placement> instances;  ///< If there are any, a copy stands at each, in the operand's own frame.
  std::optional<Array> array;
};

/// They are applied in this order.
struct Booleans {
  std::vector<Operand> unite, intersect, subtract;

  [[nodiscard]] bool empty() const { return unite.empty() && intersect.empty() && subtract.empty(); }
};

}  // namespace fulgor
