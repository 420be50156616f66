#include "radiance/scene/layout_checks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::radiance {
namespace {

/// As a share of a body's size, so that a face may lie on another.
constexpr double kLayoutSlack = 1e-9;
constexpr int kRimPoints = 360;

Point planet_centre(const GasBody& sky) { return sky.pose.to_parent({0, 0, -sky.half.x}); }

/// A convex shape holds the body if it holds a ball of `radius` about each point.
struct Outline {
  std::vector<Point> points;
  double radius = 0;
};

Outline outline_of(const GasBody& body) {
  if (body.form == Form::sphere) return {{body.pose.origin}, body.half.x};
  if (body.form == Form::shells) return {{planet_centre(body)}, body.half.x + body.levels.back()};
  if (body.form == Form::box) {
    const std::array corners = Box{body.pose, body.half}.corners();
    return {{corners.begin(), corners.end()}};
  }
  if (body.form != Form::cylinder) return {body.points};
  Outline rims;
  for (int i = 0; i < kRimPoints; ++i) {
    const double angle = 2 * std::numbers::pi * i / kRimPoints;
    for (const double z : {-body.half.z, body.half.z})
      rims.points.push_back(body.pose.to_parent({body.half.x * std::cos(angle), body.half.x * std::sin(angle), z}));
  }
  return rims;
}

/// How far within the body a point is. For a mesh, that is not cheap to tell, and no point counts as within.
double depth_within(const GasBody& body, Point point) {
  if (body.form == Form::shells) return body.half.x + body.levels.back() - length(point - planet_centre(body));
  if (body.form == Form::sphere) return body.half.x - length(point - body.pose.origin);
  if (!body.points.empty()) return -kFar<double>;
  const Point p = body.pose.to_local(point);
  const double across = body.form == Form::box ? min(body.half.x - std::abs(p.x), body.half.y - std::abs(p.y))
                                               : body.half.x - std::sqrt(p.x * p.x + p.y * p.y);
  return min(across, body.half.z - std::abs(p.z));
}

bool holds_outline(const GasBody& body, const Outline& outline) {
  const double least = outline.radius - kLayoutSlack * length(body.half);
  return std::ranges::all_of(outline.points, [&](Point point) { return depth_within(body, point) >= least; });
}

/// In the scene's unit. It is 0 for a point that is on the ground or above it.
double depth_under_ground(const GasBody& sky, Point point) {
  const double depth = sky.half.x + sky.levels[0] - length(point - planet_centre(sky));
  return depth > kLayoutSlack * sky.half.x ? depth : 0;
}

void refuse_under_ground(const Sensor& sensor, const View& view, const GasBody& sky, double centimetres) {
  for (std::size_t i = 0; i < max<std::size_t>(view.listed.size(), 1); ++i) {
    const double depth = depth_under_ground(sky, view.listed.empty() ? view.middle.origin : view.listed[i].origin);
    if (depth == 0) continue;
    const bool is_list = sensor.type == SensorKind::rays;
    throw InputError(sensor.origin.of(is_list ? "file" : "position"),
                     formatted("{} is {:.6g} m below the ground, which is the atmosphere's lowest level, at {:g} km",
                               is_list ? formatted("ray {}, counted from 0,", i) : "the sensor",
                               depth * centimetres / 100, sky.levels[0] * centimetres / 1e5),
                     "Raise it, or move the atmosphere with its position");
  }
}

bool has_corner_under_ground(const View& view, const GasBody& sky) {
  const u32 rays = view.columns * view.rows;
  return std::ranges::any_of(std::array{0U, view.columns - 1, rays - view.columns, rays - 1},
                             [&](u32 ray) { return depth_under_ground(sky, view.ray(ray).origin) > 0; });
}

}  // namespace

void warn_of_hidden_volumes(const Scene& scene, Model& model) {
  const auto name_of_volume = [&](int i) {
    return scene.volumes[i].name.empty() ? std::to_string(i + 1) : in_quotes(scene.volumes[i].name);
  };
  for (int i = 0; i + 1 < model.volume_count; ++i) {
    const Outline outline = outline_of(model.bodies[i]);
    for (int later = i + 1; later < model.volume_count; ++later) {
      if (!holds_outline(model.bodies[later], outline)) continue;
      model.diagnostics.warn(
          scene.volumes[i].origin.place,
          formatted("Volume {} lies wholly within volume {}, and the later one wins, so its gas is never seen.",
                    name_of_volume(i), name_of_volume(later)),
          formatted("Put it after volume {}.", name_of_volume(later)));
      break;
    }
  }
}

void check_above_ground(Model& model) {
  for (const GasBody& sky : model.bodies) {
    if (sky.form != Form::shells) continue;
    for (const Probe& probe : model.probes) {
      const Sensor& sensor = probe.sensor;
      if (sensor.type != SensorKind::intensity) refuse_under_ground(sensor, probe.views[0], sky, model.centimetres);
      if (std::ranges::none_of(probe.views, [&](const View& view) { return has_corner_under_ground(view, sky); }))
        continue;
      model.diagnostics.warn(
          sensor.origin.place,
          formatted("Some rays of sensor {} start below the ground of the atmosphere.", in_quotes(sensor.name)),
          "Raise it, or make it smaller.");
    }
  }
}

}  // namespace fulgor::radiance
