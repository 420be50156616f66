#include "optics/trace/target.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/units.hpp"
#include "core/words.hpp"

namespace fulgor::optics {
namespace {

Box part_of(const Box& whole, const Aim& aim) {
  const auto [x0, y0, x1, y1] = *aim.region;
  const Bounds part =
      Bounds{{min(x0, x1), min(y0, y1), 0}, {max(x0, x1), max(y0, y1), 0}}.within({-whole.half, whole.half});
  if (!(part.low.x < part.high.x && part.low.y < part.high.y))
    throw InputError(aim.origin.of("region"), formatted("the region covers none of {}", in_quotes(aim.object)),
                     formatted("Give two corners, within {:g} by {:g} of its centre", whole.half.x, whole.half.y));
  return whole.pose * part.box();
}

}  // namespace

Target target_of(const Model& model, const Aim& aim) {
  Target target;
  if (const auto far = model.far_fields.find(aim.object); far != model.far_fields.end()) {
    const double half_angle = far->second.half_angle;
    target.direct = {normalized(to_point(far->second.direction)), 0,
                     half_angle < 90 ? std::sin(radians(half_angle)) : 2};
  } else {
    const Range labels = model.names.labels_of(aim.object, aim.origin.of("object"));
    const NamedFace& face = model.names.faces[labels.first];
    const NamedObject& object = model.names.objects[face.object];
    target.bounds = labels.size() == 1 ? face.bounds : object.bounds;
    target.radius = labels.size() == object.labels.size() ? object.radius : length(face.bounds.half);
    target.flat_row = labels.size() == 1 ? face.flat_row : -1;
    if (aim.region && target.flat_row >= 0) target.bounds = part_of(target.bounds, aim);
    const auto& [pose, half] = target.bounds;
    target.direct = target.flat_row >= 0 ? AimRow<double>{pose.origin, 1, 0, pose.axes.x * half.x, pose.axes.y * half.y}
                                         : AimRow<double>{pose.origin, 1, target.radius};
  }
  if ((aim.image || aim.region) && target.flat_row < 0) {
    const char* key = aim.image ? "image" : "region";
    throw InputError(
        aim.origin.of(key), formatted("{} is set, but {} is not one flat face", key, in_quotes(aim.object)),
        "Name a rectangle, a disc or a flat face, which may be a clear one that is there only to be aimed at");
  }
  return target;
}

}  // namespace fulgor::optics
