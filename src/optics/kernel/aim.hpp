// Importance sampling of directions towards an aim, with their densities in 1/sr. Shirley, Wang and Zimmerman (1996),
// "Monte Carlo techniques for direct lighting calculations".
#pragma once

#include "core/kernel/random.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

template <class Real>
struct AimedDirection {
  Vec3<Real> direction;
  Real density;
};

/// An aim as it is seen from one point. Samples are uniform in the cone that a ball subtends, or over a rectangle's
/// area.
template <class Real>
class AimSampler {
 public:
  HOST_DEVICE AimSampler(const AimRow<Real>& aim, Vec3<Real> from)
      : aim_(aim), toward_(aim.center - from * aim.nearness) {}

  HOST_DEVICE AimedDirection<Real> sample(Sample2<Real> point) const {
    if (aim_.radius > 0) {
      const Real versine = cone_versine();
      return {basis_about(axis()).to_parent(at_versine(point.u * versine, point.v)), 1 / (2 * kPi<Real> * versine)};
    }
    const Vec3<Real> to = toward_ + aim_.across * (2 * point.u - 1) + aim_.up * (2 * point.v - 1);
    const Vec3<Real> direction = normalized(to);
    return {direction, dot(to, to) / (4 * fabs(dot(direction, cross(aim_.across, aim_.up))))};
  }

  HOST_DEVICE Real density(Vec3<Real> direction) const {
    if (aim_.radius > 0) {
      const Real versine = cone_versine();
      const Vec3<Real> chord = direction - axis();
      return versine == 2 || dot(chord, chord) <= 2 * versine ? 1 / (2 * kPi<Real> * versine) : 0;
    }
    const Vec3<Real> normal = cross(aim_.across, aim_.up);
    const Real distance = dot(toward_, normal) / dot(direction, normal);
    const Vec3<Real> offset = direction * distance - toward_;
    const bool meets = distance > 0 && fabs(dot(offset, aim_.across)) <= dot(aim_.across, aim_.across) &&
                       fabs(dot(offset, aim_.up)) <= dot(aim_.up, aim_.up);
    return meets ? distance * distance / (4 * fabs(dot(direction, normal))) : 0;
  }

 private:
  HOST_DEVICE Vec3<Real> axis() const { return dot(toward_, toward_) > 0 ? normalized(toward_) : Vec3<Real>{0, 0, 1}; }

  /// 1 - cos of the cone's half angle, which is 2 from within the ball. The cone is kept wide enough for rounding not
  /// to blur its rim.
  HOST_DEVICE Real cone_versine() const {
    const Real sine_squared = max(square(aim_.radius) / dot(toward_, toward_), square(4096 * kEpsilon<Real>));
    return sine_squared < 1 ? sine_squared / (1 + sqrt(1 - sine_squared)) : 2;
  }

  const AimRow<Real>& aim_;
  Vec3<Real> toward_;
};

/// The aims of a face or a source, from a point in its frame. Directions are in that frame too.
template <class Real>
class AimMixture {
 public:
  HOST_DEVICE AimMixture(const SceneView<Real>& scene, Range aims, FaceId face, Vec3<Real> point)
      : aims_(scene[scene.aims] + aims.first),
        count_(aims.size()),
        frame_(scene.frame_of(face)),
        from_(frame_.coarse + (frame_.fine + frame_.axes.to_parent(point))) {}

  HOST_DEVICE const AimRow<Real>& operator[](int aim) const { return aims_[aim]; }

  HOST_DEVICE AimedDirection<Real> sample(int aim, Sample2<Real> point) const {
    const AimedDirection<Real> sampled = AimSampler<Real>(aims_[aim], from_).sample(point);
    return {frame_.axes.to_local(sampled.direction), sampled.density};
  }

  /// The rays per sr that all aims send along a direction, each with its count of children or else with one.
  /// `own` is the aim that it was sampled from, if any, whose density is known and cannot be lost to rounding.
  HOST_DEVICE Real rays_along(AimedDirection<Real> along, int own, bool multiplies) const {
    const Vec3<Real> direction = frame_.axes.to_parent(along.direction);
    Real sum = 0;
    NO_UNROLL
    for (int i = 0; i < count_; ++i)
      sum += (i == own ? along.density : AimSampler<Real>(aims_[i], from_).density(direction)) *
             Real(multiplies ? aims_[i].children : 1);
    return sum;
  }

 private:
  const AimRow<Real>* aims_;
  int count_;
  const Frame<Real>& frame_;
  Vec3<Real> from_;
};

}  // namespace fulgor::optics
