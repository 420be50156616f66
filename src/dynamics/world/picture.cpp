#include "dynamics/kernel/picture.hpp"

#include "core/require.hpp"
#include "core/units.hpp"
#include "dynamics/world/check.hpp"
#include "dynamics/world/inside.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {
namespace {

/// The most pixels of one launch, which keeps it short.
constexpr std::size_t kMaxPixelsAtOnce = 1 << 18;

void check_camera(const Camera& camera) {
  for (const Vector& place : {camera.position, camera.look_at})
    for (const double x : place) require_between({}, "a coordinate of the camera", x, -4 * kMaxLength, 4 * kMaxLength);
  require_direction({}, "up", camera.up);
  require_direction({}, "to_sun", camera.to_sun);
  require_between({}, "fov", camera.fov, 0.01, 179);
  require_count({}, "width", camera.width, 1, 16384);
  require_count({}, "height", camera.height, 1, 16384);
  const Point ahead = to_point(camera.look_at) - to_point(camera.position);
  if (length(cross(ahead, normalized(to_point(camera.up)))) <= 1e-9 * length(ahead))
    throw InputError("", "the camera looks at its own position, or straight up or down", "Move it a little aside");
}

}  // namespace

std::vector<std::uint8_t> World::picture(const Camera& camera) {
  check_camera(camera);
  DeviceWorld& device_world = inside_->ready_for_queries().device_world;
  const Point up = normalized(to_point(camera.up));
  const Point ahead = normalized(to_point(camera.look_at) - to_point(camera.position));
  const Point right = normalized(cross(ahead, up)) * (2 * std::tan(radians(camera.fov) / 2) / double(camera.height));
  const Point down = cross(ahead, right);
  const Point corner = ahead - right * (double(camera.width) / 2) - down * (double(camera.height) / 2);

  const auto count = std::size_t(camera.width * camera.height);
  std::vector<std::uint8_t> bytes;
  bytes.reserve(3 * count);
  for (std::size_t first = 0; first < count; first += kMaxPixelsAtOnce) {
    std::vector<u32> pixels(min(kMaxPixelsAtOnce, count - first));
    const DrawPixels work{device_world.view_for_queries(),
                          narrowed(to_point(camera.position)),
                          narrowed(corner),
                          narrowed(right),
                          narrowed(down),
                          narrowed(up),
                          narrowed(normalized(to_point(camera.to_sun))),
                          u32(camera.width),
                          u32(first),
                          device_world.store().room_for(pixels)};
    device_world.run(work_name("picture", "DrawPixels"), work, pixels.size());
    device_world.store().fetch(pixels);
    for (const u32 pixel : pixels)
      for (const int shift : {0, 8, 16}) bytes.push_back(std::uint8_t(pixel >> shift));
  }
  return bytes;
}

}  // namespace fulgor::dynamics
