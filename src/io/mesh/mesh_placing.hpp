// Moving the parts of a mesh to where an assembly has them.
#pragma once

#include <cmath>
#include <utility>

#include "fulgor/mesh.hpp"

namespace fulgor {

/// A point p goes to p[0] axes[0] + p[1] axes[1] + p[2] axes[2] + origin. It may stretch, shear and mirror.
struct MeshPlacement {
  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vector origin{};

  static Vector cross(const Vector& a, const Vector& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  }

  static Vector combined(const std::array<Vector, 3>& vectors, const Vector& weights, Vector sum = {}) {
    for (int i = 0; i < 3; ++i)
      sum[i] += weights[0] * vectors[0][i] + weights[1] * vectors[1][i] + weights[2] * vectors[2][i];
    return sum;
  }

  /// `inner` is given in this one's frame.
  MeshPlacement operator*(const MeshPlacement& inner) const {
    return {{combined(axes, inner.axes[0]), combined(axes, inner.axes[1]), combined(axes, inner.axes[2])},
            combined(axes, inner.origin, origin)};
  }

  /// Places what `mesh` has from these indices on. Outside stays outside. Normals get a length of 1, or become NaN.
  void apply(Mesh& mesh, std::size_t first_vertex, std::size_t first_triangle) const {
    const std::array<Vector, 3> normals{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};
    const bool mirrors = normals[0][0] * axes[0][0] + normals[0][1] * axes[0][1] + normals[0][2] * axes[0][2] < 0;
    for (std::size_t i = first_vertex; i < mesh.vertices.size(); ++i)
      mesh.vertices[i] = combined(axes, mesh.vertices[i], origin);
    for (std::size_t i = first_vertex; i < mesh.normals.size(); ++i) {
      Vector& normal = mesh.normals[i] = combined(normals, mesh.normals[i]);
      const double length = std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
      for (double& part : normal) part /= mirrors ? -length : length;
    }
    for (std::size_t i = first_triangle; mirrors && i < mesh.triangles.size(); ++i)
      std::swap(mesh.triangles[i][1], mesh.triangles[i][2]);
  }
};

}  // namespace fulgor
