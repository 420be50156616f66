// What depends on a ray's wavelength. Tables have a row for each line, and are linear between the lines of a continuum.
#pragma once

#include "optics/kernel/features.hpp"
#include "optics/kernel/ray.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

/// The value at each ray's wavelength, from a table that has one in every `stride` numbers.
template <class Real, class Single>
HOST_DEVICE Varying<Single, Real> at_wavelength(Features has, const Real* first, int stride,
                                                const RootOf<Single>& root) {
  const Varying<Single, Real> value = gather(first, root.line, stride);
  return has.continua ? blended(value, gather(first + stride, root.line, stride), Varying<Single, Real>(root.blend))
                      : value;
}

/// The wavelength of a ray, in nm.
template <class Real, class Single>
HOST_DEVICE auto wavelength_of(Features has, const SceneView<Real>& scene, const RootOf<Single>& root) {
  return at_wavelength(has, scene[scene.wavelengths], 1, root);
}

/// The CIE 1931 colour-matching functions at the wavelength of a ray.
template <class Real>
HOST_DEVICE Vec3<Real> color_of(Features has, const SceneView<Real>& scene, const Root& root) {
  const Vec3<Real>* row = scene[scene.colors] + root.line;
  return has.continua ? blended(row[0], row[1], Real(root.blend)) : row[0];
}

template <class Real, class Single>
HOST_DEVICE Medium<Varying<Single, Real>> medium_at(Features has, const SceneView<Real>& scene, MediumId medium,
                                                    const RootOf<Single>& root) {
  FULGOR_ASSERT(medium.get() < scene.medium_count);
  const Medium<Real>& first = scene[scene.media][medium.get()];
  const int stride = scene.medium_count * int(sizeof(Medium<Real>) / sizeof(Real));
  return {at_wavelength(has, &first.index, stride, root),
          has.films ? at_wavelength(has, &first.extinction, stride, root) : 0,
          has.absorption ? at_wavelength(has, &first.absorption, stride, root) : 0};
}

template <class Real, class Single>
HOST_DEVICE auto medium_in(Features has, const SceneView<Real>& scene, ZoneId zone, const RootOf<Single>& root) {
  return medium_at(has, scene, scene[zone].medium, root);
}

}  // namespace fulgor::optics
