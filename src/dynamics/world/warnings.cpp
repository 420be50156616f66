#include "dynamics/world/warnings.hpp"

#include <cmath>
#include <utility>

#include "core/format.hpp"
#include "core/words.hpp"
#include "dynamics/world/mass.hpp"

namespace fulgor::dynamics {
namespace {

/// The largest moment of a thin plate is the sum of the others, and a tensor is typed with a few digits.
constexpr double kMomentSlack = 1.01;

void warn_of_sag(const Settings& settings, double sag, double width, const Origin& origin, Diagnostics& diagnostics) {
  diagnostics.warn(origin.place,
                   formatted("A body {:.2g} m thick sinks {:.2g} m into another like it for each that it carries, so "
                             "stacks of them may topple.",
                             width, sag),
                   formatted("With substeps = {} that is under 1 % of its thickness.",
                             std::ceil(double(settings.substeps) * std::sqrt(sag / (0.01 * width)))));
}

void warn_of_distance(double distance, double width, const Origin& origin, Diagnostics& diagnostics) {
  diagnostics.warn(origin.place,
                   formatted("A body {:.2g} m thick is {:.2g} m from the origin, where positions come in steps of "
                             "about {:.1g} m.",
                             width, distance, distance * kEpsilon<float>),
                   "Move the scene nearer to the origin.");
}

void warn_of_inertia(Point moments, const Origin& origin, Diagnostics& diagnostics) {
  diagnostics.warn(origin.of("inertia"),
                   formatted("The principal moments of inertia are {:.3g}, {:.3g} and {:.3g} kg m2. In a real body, "
                             "none exceeds the sum of the other two.",
                             moments.x, moments.y, moments.z),
                   "They are used as they are: check the tensor.");
}

}  // namespace

void BodyWarnings::examine(const Body& body, const ShapeRow& shape, double sag, double distance,
                           const Settings& settings, const Origin& origin, Diagnostics& diagnostics) {
  if (body.motion == Motion::kinematic && body.damping + body.spin_damping > 0 &&
      !std::exchange(has_warned_of_damping_, true)) {
    const std::string_view key = body.damping > 0 ? "damping" : "spin_damping";
    diagnostics.warn(origin.of(key),
                     formatted("A kinematic body keeps its velocity and spin, so its {} does nothing.", key),
                     "Remove it.");
  }
  if (body.motion != Motion::dynamic) return;
  const double width = 2 * shape.inner_radius;
  if (sag > 0.02 * width && !std::exchange(has_warned_of_sag_, true))
    warn_of_sag(settings, sag, width, origin, diagnostics);
  if (distance * kEpsilon<float> > 0.002 * width && !std::exchange(has_warned_of_distance_, true))
    warn_of_distance(distance, width, origin, diagnostics);
  if (!body.inertia || has_warned_of_inertia_) return;
  const Point moments = principal_axes(*body.inertia).moments;
  has_warned_of_inertia_ = moments.z > kMomentSlack * (moments.x + moments.y);
  if (has_warned_of_inertia_) warn_of_inertia(moments, origin, diagnostics);
}

}  // namespace fulgor::dynamics
