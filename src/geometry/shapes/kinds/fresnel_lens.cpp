#include <cmath>

#include "core/format.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {
namespace {

constexpr double kMaxGrooves = 5000;

struct Groove {
  double inner, outer;  ///< Its radii.
  double depth;
  double root;  ///< The radius at which it is deepest.
};

/// The groove that sends the ray through its middle to the focus. That ray goes through the lens at an angle beta to
/// the axis, and Snell's law gives the groove's slope as n sin(beta) / (n cos(beta) - 1). Its depth is infinite if no
/// slope turns the ray so far.
Groove groove_of(const Shape& lens, double inner) {
  const double outer = inner + lens.pitch * (1 + 1e-9) < lens.radius ? inner + lens.pitch : lens.radius;
  const double n = lens.design_index, sign = lens.focal_length < 0 ? -1 : 1, draft = std::tan(radians(lens.draft));
  const auto groove_at = [&](double beta) {
    const double slope = n * std::sin(beta) / (n * std::cos(beta) - 1);
    const double depth = (outer - inner) * slope / (1 + slope * draft);
    return Groove{inner, outer, depth, sign > 0 ? outer - depth * draft : inner + depth * draft};
  };
  const auto radius_at = [&](double beta) {
    return sign * (lens.thickness - groove_at(beta).depth / 2) * std::tan(beta) +
           std::abs(lens.focal_length) * std::tan(std::asin(n * std::sin(beta)));
  };
  const double steepest = min(std::acos(1 / n), std::asin(1 / n));
  double low = 0, high = steepest;
  for (int halving = 0; halving < 50; ++halving) {
    const double beta = (low + high) / 2;
    const Groove groove = groove_at(beta);
    const bool is_short =
        groove.depth < lens.thickness && radius_at(beta) < ((sign > 0 ? inner : outer) + groove.root) / 2;
    (is_short ? low : high) = beta;
  }
  return high < steepest ? groove_at(high) : Groove{inner, outer, kFar<double>};
}

std::vector<Groove> grooves_of(const Shape& lens) {
  std::vector<Groove> grooves{groove_of(lens, 0)};
  while (grooves.back().outer < lens.radius) grooves.push_back(groove_of(lens, grooves.back().outer));
  return grooves;
}

void check_fresnel_lens(const Origin& origin, const Shape& lens) {
  if (lens.focal_length == 0)
    throw InputError(origin.of("focal_length"), "focal_length is 0",
                     "Give the distance from the flat face to the focus");
  if (lens.radius / lens.pitch > kMaxGrooves)
    throw InputError(origin.of("pitch"), formatted("a pitch of {:g} makes over {} grooves", lens.pitch, kMaxGrooves),
                     "Give a larger one");
  for (const Groove& groove : grooves_of(lens))
    if (groove.depth >= lens.thickness)
      throw InputError(origin.of("thickness"),
                       formatted("the groove at a radius of {:g} would cut through the lens", groove.inner),
                       "Give it a finer pitch, a greater thickness or a longer focal length");
}

NamedProfile fresnel_profile(const Shape& lens, bool /*is_closed*/) {
  const bool converges = lens.focal_length > 0;
  const std::vector<Groove> grooves = grooves_of(lens);
  NamedProfile profile{.is_closed = true};
  profile.go("", 0, lens.thickness);
  for (const auto& [inner, outer, depth, root] : grooves) {
    if (converges) {
      profile.go("drafts", inner, 0);
      profile.go("grooves", root, depth);
    } else {
      profile.go("drafts", inner == 0 ? 0 : root, depth);
      profile.go("grooves", outer, 0);
    }
  }
  if (converges) {  // The last groove runs out to the rim.
    const Groove& last = grooves.back();
    profile.points.back().to = {lens.radius,
                                min(last.depth * (last.outer - last.inner) / (last.root - last.inner), lens.thickness)};
  }
  profile.go("rim", lens.radius, lens.thickness);
  profile.go("flat", 0, lens.thickness);
  return profile;
}

}  // namespace

ShapeType fresnel_lens() {
  return {
      .kind = ShapeKind::fresnel_lens,
      .word = "fresnel-lens",
      .text =
          "A Fresnel lens whose conical grooves face a parallel beam from -z, with their tips at z = 0. Its faces are "
          "`grooves`, `drafts`, `flat` and `rim`",
      .keys{kRadiusKey,
            {Presence::required, "thickness", &Shape::thickness, {"The thickness along z", kSize}},
            {Presence::required, "pitch", &Shape::pitch, {"The width of a groove", kSize}},
            {Presence::required,
             "focal_length",
             &Shape::focal_length,
             {"The distance from its flat face to the focus. A negative one spreads the beam", kCoordinate}},
            {Presence::optional,
             "design_index",
             &Shape::design_index,
             {"The index for which its grooves are cut", between(1.01, 10)}},
            {Presence::optional,
             "draft",
             &Shape::draft,
             {"The angle to the axis of the steps between grooves", between(0, 45)}}},
      .check = check_fresnel_lens,
      .profile = fresnel_profile};
}

}  // namespace fulgor::shapes
