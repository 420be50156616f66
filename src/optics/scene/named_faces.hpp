// The faces of a scene as users name them, OBJECT.FACE. Kernels know each by its label, which is its place here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "optics/kernel/rows/space.hpp"
#include "optics/scene/assembly.hpp"

namespace fulgor::optics {

struct NamedFace {
  int object = 0;
  std::string name;
  Box bounds;
  int flat_row = -1;           ///< Among the kernels' faces, if it is one flat face.
  int scatter_lobes = 0;       ///< No fewer than either side has.
  std::int64_t children = 0;   ///< The most that its finish gives a lobe of scatter.
  std::vector<Aim> aims;       ///< Of its finish.
  std::vector<Range> targets;  ///< The labels at all of which its scatter is aimed, as the model is tuned.
  std::vector<std::int64_t> orders;
  bool is_specular = false;  ///< Or it diffracts.
  bool transmits = false;
  bool has_detector = false;
  double area = 0, hole_area = 0;  ///< Of all its copies.
  double normal_spread = 0;        ///< Roughly the largest angle between a normal and their mean, in radians.
  std::string part;                ///< See MeshFace.
};

struct NamedObject {
  std::string name;
  Range labels;
  Box bounds;
  double radius;  ///< Of a sphere about the centre of its bounds.
};

struct Names {
  std::vector<NamedObject> objects;
  std::vector<NamedFace> faces;

  [[nodiscard]] std::string of(int label) const { return objects[faces[label].object].name + "." + faces[label].name; }

  /// Of "OBJECT" or "OBJECT.FACE". Throws InputError, at `place`, if there is none.
  [[nodiscard]] Range labels_of(const std::string& name, const std::string& place) const;
};

/// Gives a label to each pair of `faces`, which start with those of the assembly's parts, and from `first_bulk_face`
/// on stand for the insides of solids.
Names name_faces(const Assembly& assembly, std::span<const Face> faces, int first_bulk_face, std::vector<int>& labels);

}  // namespace fulgor::optics
