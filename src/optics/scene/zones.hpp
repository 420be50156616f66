// For each side of each face, where a ray that leaves it is, and so which faces it can meet next.
#pragma once

#include <vector>

#include "geometry/mesh_rows.hpp"
#include "optics/kernel/scene_view.hpp"
#include "optics/scene/assembly.hpp"
#include "optics/scene/neighbours.hpp"

namespace fulgor::optics {

/// The tables of a SceneView that say what lies next to what. Faces have no finish or detector yet.
template <class Real>
struct ZoneRows {
  std::vector<Face> faces;
  std::vector<Contact<Real>> contacts;
  std::vector<Zone<Real>> zones;
  std::vector<FaceGroup<Real>> groups;
  std::vector<int> lists;
  std::vector<BoxRow<Real>> boxes;
  std::vector<int> zone_trees;  ///< None if no zone has many objects.
  std::vector<MeshCopy<Real>> mesh_copies;
  std::vector<int> first_faces;  ///< By part.
  int solid_count = 0;
  int first_bulk_face = -1;
};

/// The triangles and all trees go into `meshes`. The scene lies within `extent` of its origin.
template <class Real>
ZoneRows<Real> make_zones(const Assembly& assembly, const std::vector<PartNeighbours>& neighbours, double extent,
                          MeshRows<Real>& meshes);

}  // namespace fulgor::optics
