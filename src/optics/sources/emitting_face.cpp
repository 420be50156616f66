#include "optics/sources/emitting_face.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::optics {
namespace {

/// The bands that a curved face is cut into. Those of a sphere then have its area to 4e-7.
constexpr int kCurvedBands = 2048;

int outer_side(const Form& form, const BodyFace& face) {
  const int first = face.sides[0].cell;
  const int second = face.sides[1].cell;
  if (form.is_solid(first) != form.is_solid(second)) return form.is_solid(first) ? 1 : 0;
  if ((first == kOutside) != (second == kOutside)) return first == kOutside ? 0 : 1;
  return face.front.value_or(!form.body.mesh && face.patch.kind == PatchKind::cap ? 1 : 0);
}

void cut_into_bands(const Patch& patch, EmittingFace& face) {
  const int bands = is_flat(patch) || patch.kind == PatchKind::cone ? 1 : kCurvedBands;
  for (int i = 0; i < bands; ++i) {
    const auto from = meridian_at(patch, double(i) / bands), to = meridian_at(patch, double(i + 1) / bands);
    face.pieces.push_back({0, -1, from[0], from[1], to[0], to[1]});
    face.piece_areas.push_back(band_area(from, to));
  }
}

void measure(const Source& source, const BodyFace& of, EmittingFace& face) {
  if (!is_revolved(of.patch))
    throw InputError(source.origin.of("object"),
                     formatted("face {} is not rotationally symmetric, and cannot emit", in_quotes(of.name)),
                     "List the others in faces");
  const auto& outline = of.patch.outline;
  if (!outline) {
    cut_into_bands(of.patch, face);
    return;
  }
  face.half = {1 / outline->per_half_width, 1 / outline->per_half_height, 0};
  face.area = 4 * face.half.x * face.half.y;
  const bool is_plain = is_flat(of.patch) && outline->rectangular != 0 && outline->inverted == 0 &&
                        outline->inner_squared == 0 && outline->center_x == 0 && outline->center_y == 0 &&
                        of.patch.inner_radius == 0 && length(face.half) <= of.patch.radius * (1 + 1e-9);
  if (!is_plain)
    throw InputError(source.origin.of("object"),
                     formatted("face {} has an aperture, and cannot emit", in_quotes(of.name)),
                     "List the others in faces");
}

}  // namespace

std::vector<EmittingFace> emitting_faces(const Source& source, const Form& form) {
  std::vector<EmittingFace> faces;
  std::vector<int> row_of(form.body.faces.size(), -1);
  for (int i = 0; i < std::ssize(form.body.faces); ++i) {
    const BodyFace& face = form.body.faces[i];
    const bool is_listed = std::ranges::find(source.faces, face.name) != source.faces.end();
    if (source.faces.empty() ? form.looks[i].is_opening : !is_listed) continue;
    const int outer = outer_side(form, face);
    row_of[i] = int(faces.size());
    faces.push_back({i, source.side == EmittingSide::both
                            ? std::vector{0, 1}
                            : std::vector{source.side == EmittingSide::outside ? outer : 1 - outer}});
    if (!form.body.mesh) measure(source, face, faces.back());
  }
  for (int i = 0; form.body.mesh && i < std::ssize(form.body.mesh->triangles); ++i) {
    const int row = row_of[form.body.mesh->face_of[i]];
    if (row < 0) continue;
    faces[row].pieces.push_back({.triangle = i});
    faces[row].piece_areas.push_back(form.body.mesh->area(i));
  }
  for (EmittingFace& face : faces) face.area += std::reduce(face.piece_areas.begin(), face.piece_areas.end());
  std::erase_if(faces, [](const EmittingFace& face) { return face.area == 0; });
  return faces;
}

}  // namespace fulgor::optics
