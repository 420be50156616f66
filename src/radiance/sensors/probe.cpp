#include "radiance/sensors/probe.hpp"

#include <bit>
#include <numbers>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"

namespace fulgor::radiance {
namespace {

constexpr std::int64_t kMaxSensorRays = 1 << 28;

Point unit_vector(const Vector& direction) { return normalized(to_point(direction)); }

Line<double> sight_line(const Sensor& sensor) {
  const Origin& origin = sensor.origin;
  const Point position = to_point(sensor.position.value_or(Vector{}));
  if (!sensor.look_at) return {position, unit_vector(sensor.direction.value_or(Vector{0, 0, 1}))};
  if (sensor.direction)
    throw InputError(origin.of("look_at"), "the sensor has both a direction and look_at", "Keep one");
  const Point way = to_point(*sensor.look_at) - position;
  if (!(length(way) >= kSmallestSize))
    throw InputError(origin.of("look_at"), "look_at is the sensor's own position", "Move one of the two");
  return {position, normalized(way)};
}

View listed_view(std::vector<Line<double>> rays) {
  const auto count = u32(rays.size());
  return {.listed = std::move(rays), .columns = count};
}

View list_view(const Sensor& sensor) {
  if (!sensor.rays)
    throw InputError(sensor.origin.place, "the sensor has no rays",
                     "Give it a file with the columns x, y, z, dx, dy and dz");
  require_entries(sensor.origin, "file", sensor.rays->rays.size(), 1, kMaxSensorRays);
  std::vector<Line<double>> rays;
  for (const auto& [position, direction] : sensor.rays->rays) {
    const double size = length(to_point(direction));
    if (!(size > 0 && size < kFar<double> && length(to_point(position)) <= kLargestSize))
      throw InputError(sensor.origin.of("file"),
                       formatted("ray {}, counted from 0, is at [{}, {}, {}] and looks along [{}, {}, {}]", rays.size(),
                                 position[0], position[1], position[2], direction[0], direction[1], direction[2]),
                       "Give it a position within 1e9 of the origin, and a direction that is not 0");
    rays.push_back({to_point(position), to_point(direction) * (1 / size)});
  }
  return listed_view(std::move(rays));
}

/// `size` is in lengths, or for a perspective view in tangents.
View framed_view(const Sensor& sensor, Line<double> middle, Point right, std::array<double, 2> size) {
  const auto [columns, rows] = sensor.pixels;
  return {.middle = middle,
          .right = right * (size[0] / double(columns)),
          .down = cross(middle.direction, right) * (size[1] / double(rows)),
          .columns = u32(columns),
          .rows = u32(rows),
          .has_perspective = sensor.fov.has_value()};
}

void check_frame(const Sensor& sensor, std::int64_t views) {
  if (const std::int64_t rays = sensor.pixels[0] * sensor.pixels[1] * views; rays > kMaxSensorRays)
    throw InputError(sensor.origin.of("pixels"), formatted("the sensor has {} rays", rays),
                     formatted("Give it at most {}", kMaxSensorRays));
}

View camera_view(const Sensor& sensor) {
  const Origin& origin = sensor.origin;
  check_frame(sensor, 1);
  if (sensor.fov.has_value() == sensor.size.has_value())
    throw InputError(origin.place, "a camera needs either fov or size",
                     "Give fov in degrees for perspective, or size = [width, height] for parallel rays");
  const Line<double> middle = sight_line(sensor);
  const bool looks_along_z = std::hypot(middle.direction.x, middle.direction.y) < 1e-6;
  const Point right =
      cross(middle.direction, unit_vector(sensor.up.value_or(looks_along_z ? Vector{0, 1, 0} : Vector{0, 0, 1})));
  if (length(right) < 1e-7)
    throw InputError(origin.of("up"), "up is along the camera's direction", "Give one that points across it");
  if (sensor.size) return framed_view(sensor, middle, normalized(right), *sensor.size);
  const double width = 2 * std::tan(radians(*sensor.fov) / 2);
  return framed_view(sensor, middle, normalized(right),
                     {width, width * double(sensor.pixels[1]) / double(sensor.pixels[0])});
}

void add_intensity_views(Probe& probe, const Bounds& bounds, LengthUnit unit) {
  const Sensor& sensor = probe.sensor;
  const Origin& origin = sensor.origin;
  require_entries(origin, "angles", sensor.angles.size(), 1, 100'000);
  check_frame(sensor, std::int64_t(sensor.angles.size()));
  if (sensor.fov) throw InputError(origin.of("fov"), "an intensity sensor has parallel rays", "Remove fov");
  if (bounds.is_empty())
    throw InputError(origin.place, "there is no volume or wall whose intensity could be found", "Add one");
  const Point centre = sensor.position ? to_point(*sensor.position) : bounds.box().pose.origin;
  const Basis<double> axes = basis_about(unit_vector(sensor.axis));
  const double reach = length(bounds.box().half) + length(centre - bounds.box().pose.origin);
  const double distance = sensor.distance.value_or(1.001 * reach);
  const std::array<double, 2> size = sensor.size.value_or(std::array{2 * reach, 2 * reach});
  probe.frame_area = size[0] * size[1] * square(millimetres_in(unit) / 1e3);
  for (const double angle : sensor.angles) {
    const Basis<double> turned = (Pose{axes} * turned_about(2, sensor.azimuth) * turned_about(1, angle)).axes;
    // The pixels are turned against the axes, so that straight edges do not gain or lose whole rows of them.
    const Point right = sensor.size ? turned.y : turned.to_parent(normalized(Point{1, std::numbers::phi, 0}));
    probe.views.push_back(framed_view(sensor, {centre + turned.z * distance, -turned.z}, right, size));
  }
}

}  // namespace

Line<double> View::ray(u32 number) const {
  if (!listed.empty()) return listed[number];
  const SceneLine<double> line =
      SightView<double>{nullptr, {middle.origin, {}, middle.direction}, right, down, columns, rows, has_perspective}
          .ray(number);
  return {line.coarse + line.fine, line.direction};
}

Line<double> Probe::spread_ray(u64 i, u64 count) const {
  const u64 columns = views[0].columns;
  auto number = rays() <= count ? i : u64((double(i) + 0.5) / double(count) * double(rays()));
  if (rays() > count && views[0].rows > 1)  // A Fibonacci lattice, which falls on no few columns.
    number = number / columns * columns + u64(std::fmod(double(i) * std::numbers::phi + 0.5, 1.0) * double(columns));
  return views[number / view_rays()].ray(u32(number % view_rays()));
}

Probe Probe::sample(u64 count) const {
  std::vector<Line<double>> lines(std::min(count, rays()));
  for (u64 i = 0; i < lines.size(); ++i) lines[i] = spread_ray(i, count);
  return on_rays(std::move(lines));
}

Probe Probe::on_rays(std::vector<Line<double>> lines) const {
  return {
      .sensor = sensor, .instrument = instrument, .views{listed_view(std::move(lines))}, .bundle_rays = bundle_rays};
}

Probe probe_of(const Sensor& sensor, const Scene& scene, const Axis& axis, const Bounds& bounds,
               Diagnostics& diagnostics) {
  using enum SensorKind;
  const bool has_pixels = sensor.type == camera || sensor.type == intensity;
  const bool is_binned = has_pixels && scene.spectrum.method == Method::groups;
  Probe probe{sensor,
              instrument_of(sensor, axis, is_binned ? std::optional(scene.spectrum.groups) : std::nullopt, diagnostics),
              sensor.type == intensity ? Cube::none : sensor.cube.value_or(has_pixels ? Cube::radiance : Cube::both)};
  if (sensor.type == intensity) {
    add_intensity_views(probe, bounds, scene.units);
  } else {
    probe.views.push_back(sensor.type == ray    ? listed_view({sight_line(sensor)})
                          : sensor.type == rays ? list_view(sensor)
                                                : camera_view(sensor));
  }
  // A bundle's spectra must fit any device.
  probe.bundle_rays = u32(std::clamp<std::size_t>(
      std::bit_floor((1 << 22) / std::max(axis.points.size(), probe.instrument.points.size())), 1, 256));
  return probe;
}

}  // namespace fulgor::radiance
