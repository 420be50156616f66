#include "dynamics/job/camera.hpp"

#include <algorithm>
#include <cmath>

#include "core/require.hpp"
#include "core/units.hpp"
#include "dynamics/io/results/shape_triangles.hpp"
#include "dynamics/world/check.hpp"
#include "dynamics/world/vectors.hpp"
#include "geometry/box.hpp"

namespace fulgor::dynamics {
namespace {

/// Its y is up. With gravity along -y it is the world's own, and with gravity along -z its z is the world's -y.
Basis<double> upright_frame(const Vector& gravity) {
  const Point up = gravity == Vector{} ? Point{0, 1, 0} : normalized(-to_point(gravity));
  const Point right = normalized(across(std::abs(up.x) < 0.9 ? Point{1, 0, 0} : Point{0, 1, 0}, up));
  return {right, up, cross(right, up)};
}

/// In `frame`. Static bodies count only if there are no others.
Bounds bounds_of_movers(const std::vector<ShownBodies>& shown, const World& world, const Basis<double>& frame) {
  const auto moves = [](const ShownBodies& bodies) { return bodies.motion != Motion::fixed; };
  const bool any_moves = std::ranges::any_of(shown, moves);
  const std::vector<BodyId> ids = world.bodies();
  Bounds bounds;
  for (const ShownBodies& bodies : shown) {
    if (any_moves && !moves(bodies)) continue;
    Bounds own;
    for (const Point vertex : triangles_of(bodies.parts).vertices) own.add({vertex, vertex});
    const double reach = length(own.high - own.low) / 2;
    for (const BodyState& state : world.states(std::span(ids).subspan(bodies.range.first, bodies.range.count))) {
      const Point centre =
          frame.to_local(to_point(state.position) + to_rotation(state.orientation)((own.low + own.high) * 0.5));
      bounds.add({centre - Point{reach, reach, reach}, centre + Point{reach, reach, reach}});
    }
  }
  return bounds;
}

/// How far it is to the ground under the middle of `bounds`, if there is any that a body can fall to in time.
double drop_below(const Bounds& bounds, const Basis<double>& frame, const Model& model, World& world) {
  const double fall = length(to_point(model.settings.gravity)) * model.duration * model.duration / 2;
  const Point middle = (bounds.low + bounds.high) * 0.5;
  const Point start = frame.to_parent({middle.x, bounds.low.y, middle.z});
  if (fall < kMinLength || length(start) > kMaxLength) return 0;
  const auto hit = world.cast(std::array{Ray{to_vector(start), to_vector(-frame.y), min(fall, kMaxLength)}}).at(0);
  return hit ? hit->distance : 0;
}

Point camera_point(std::string_view flag, const Vector& given, const Model& model) {
  for (const double along : given)
    require_between({}, flag, along, -kMaxLength / model.metres, kMaxLength / model.metres);
  return to_point(given) * model.metres;
}

/// The least distance from `target`, along the z of `view`, from which all of `bounds` is in sight.
double distance_to_see(const Bounds& bounds, Point target, const Basis<double>& view, double tangent, double aspect) {
  double distance = 0;
  for (const double x : {bounds.low.x, bounds.high.x}) {
    for (const double y : {bounds.low.y, bounds.high.y}) {
      for (const double z : {bounds.low.z, bounds.high.z}) {
        const Point seen = view.to_local(Point{x, y, z} - target);
        distance = max(distance, seen.z + max(std::abs(seen.x) / aspect, std::abs(seen.y)) / tangent);
      }
    }
  }
  return distance;
}

}  // namespace

Camera camera_for(const CameraChoice& choice, std::int64_t width, std::int64_t height, const Model& model,
                  const std::vector<ShownBodies>& shown, World& world) {
  require_between({}, "--fov", choice.fov, 1, 170);
  const Basis<double> frame = upright_frame(model.settings.gravity);
  Bounds bounds;
  if (!choice.position || !choice.look_at) {
    bounds = bounds_of_movers(shown, world, frame);
    bounds.low.y -= drop_below(bounds, frame, model, world);
  }
  const Point target = choice.look_at ? camera_point("--look-at", *choice.look_at, model)
                                      : frame.to_parent((bounds.low + bounds.high) * 0.5);
  Point position;
  if (choice.position) {
    position = camera_point("--camera", *choice.position, model);
  } else {
    constexpr double kRoomToSpread = 1.15;
    const Point back = normalized(Point{0.5, 0.45, 1}), right = normalized(cross(Point{0, 1, 0}, back));
    const double distance = distance_to_see(bounds, frame.to_local(target), {right, cross(back, right), back},
                                            std::tan(radians(choice.fov / 2)), double(width) / double(height));
    position = target + frame.to_parent(back) * (kRoomToSpread * distance);
  }
  if (length(position - target) < kMinLength)
    throw InputError("", "--camera is at the point that it looks at", "Move it, or give another --look-at");
  const bool looks_along_up = length(cross(normalized(target - position), frame.y)) < 1e-3;
  return {.position = to_vector(position),
          .look_at = to_vector(target),
          .up = to_vector(looks_along_up ? -frame.z : frame.y),
          .fov = choice.fov,
          .width = width,
          .height = height,
          .to_sun = to_vector(frame.to_parent({-0.45, 1, 0.6}))};
}

}  // namespace fulgor::dynamics
