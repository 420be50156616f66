// The true surfaces of a stored mesh. See docs/formats.md.
#pragma once

#include "geometry/true_faces.hpp"
#include "io/stored/stored_file.hpp"

namespace fulgor {

/// The arrays that follow those of the mesh.
class StoredSurfaces {
 public:
  /// `faces` must outlive this.
  explicit StoredSurfaces(const TrueFaces& faces);

  void add_to(StoredContent& content) const;

  struct Row {
    std::int32_t kind;
    std::array<std::int32_t, 2> degrees, knot_counts;
  };

 private:
  const TrueFaces& faces_;
  std::vector<Row> rows_;
  std::vector<double> numbers_;
};

/// Gives them to a mesh that has just been read. Throws std::runtime_error if they do not fit it.
void read_true_faces(StoredReader& reader, Mesh& mesh);

}  // namespace fulgor
