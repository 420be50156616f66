#include "optics/scene/form.hpp"

#include <cmath>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::optics {
namespace {

double reach_of(const BodyFace& face, const Box& box) {
  if (face.extent) return length(box.pose.origin) + length(box.half);
  const Patch& patch = face.patch;
  const Point center = box.pose.axes.to_local(box.pose.origin);
  if (patch.kind == PatchKind::sphere) return length(center) + patch.radius;
  const double across = min(std::hypot(box.half.x, box.half.y), max(patch.radius, patch.end_radius));
  return std::hypot(std::hypot(center.x, center.y) + across, std::abs(center.z) + box.half.z);
}

}  // namespace

Form::Form(Body made) : body(std::move(made)) {
  std::vector<std::vector<Box>> cell_faces(body.cells.size());
  for (const BodyFace& face : body.faces) {
    const Box& box = face_bounds.emplace_back(face.bounds());
    if (!body.mesh) reach = max(reach, reach_of(face, box));
    for (const Side& side : face.sides)
      if (side.cell != kOutside) cell_faces[side.cell].push_back(box);
  }
  for (std::size_t i = 0; body.mesh && i < body.mesh->triangles.size(); ++i)
    for (const Point corner : body.mesh->corners(i)) reach = max(reach, length(corner) + body.mesh->thickness(i));
  tube = tube_of(body);
  bounds = {{}, enclosing({}, face_bounds).half};
  for (const std::vector<Box>& boxes : cell_faces) cell_bounds.push_back(enclosing(boxes.front().pose.axes, boxes));
}

void check_face_name(const std::vector<const Form*>& forms, const std::string& object, const std::string& face,
                     const std::string& place) {
  std::vector<std::string> names;
  for (const Form* form : forms) {
    for (const BodyFace& each : form->body.faces) {
      if (each.name == face) return;
      names.push_back(each.name);
    }
  }
  if (face == kBulkName)
    throw InputError(place, "scatter within a solid never splits, and has no settings here",
                     "Set it in the material, or set one of the faces " + listed(names));
  throw InputError(place, formatted("{} has no face {}", in_quotes(object), in_quotes(face)),
                   "Its faces are " + listed(names));
}

}  // namespace fulgor::optics
