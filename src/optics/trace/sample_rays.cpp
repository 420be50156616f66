#include "optics/trace/sample_rays.hpp"

#include "optics/trace/follow.hpp"

namespace fulgor::optics {
namespace {

/// How far a ray to a far field is drawn, in sizes of the largest object.
constexpr double kEscapeShare = 0.5;

void draw_leg(const RaySegment& leg, double overshoot, Polyline& line) {
  line.resize(leg.events + 1);
  line.back() = to_vector(leg.from);
  if (leg.label >= 0 || leg.escapes)
    line.push_back(to_vector(leg.escapes ? leg.from + leg.direction * overshoot : leg.to));
}

}  // namespace

std::vector<Polyline> first_rays(const Model& model, int count, double overshoot) {
  constexpr u64 kMaxSteps = 64;
  std::vector<Polyline> lines(count);
  for (int index = 0; index < count; ++index) {
    follow_source_ray(model, Following::one_branch, index, kMaxSteps, [&](const RaySegment& leg) {
      draw_leg(leg, overshoot, lines[index]);
      return NextMove::go_on;
    });
  }
  std::erase_if(lines, [](const Polyline& line) { return line.size() < 2; });
  return lines;
}

std::vector<Polyline> rays_of_path(const Model& model, const PathRow& row, int detector, u64& steps) {
  constexpr u64 kMaxSteps = 20'000;
  const bool is_far = model.detectors[detector].layout == MapLayout::far_field;
  double size = 0;
  for (const NamedObject& object : model.names.objects) size = max(size, 2 * object.radius);
  std::vector<Polyline> lines;
  for (const u64 example_ray : row.example_rays) {
    if (example_ray == 0) continue;
    Polyline line;
    steps -=
        follow_source_ray(model, Following::as_traced, ~example_ray, min(steps, kMaxSteps), [&](const RaySegment& leg) {
          if (leg.events > 0 && leg.last_event.bits != row.trail[leg.events]) return NextMove::prune;
          draw_leg(leg, size > 0 ? kEscapeShare * size : 1, line);
          if (leg.events < row.events) return NextMove::go_on;
          if (is_far ? !leg.escapes : leg.detector != detector) return NextMove::prune;
          lines.push_back(line);
          return NextMove::stop;
        });
    if (steps == 0) break;
  }
  return lines;
}

}  // namespace fulgor::optics
