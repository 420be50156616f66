// What depends on a ray's wavelength. Tables have a row for each line, and are linear between the lines of a continuum.
#pragma once

#include "optics/kernel/features.hpp"
#include "optics/kernel/ray.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

template <class Real, class Value>
HOST_DEVICE Value at_wavelength(Features has, const Value* by_line, Root root) {
  return has.continua ? blended(by_line[root.line], by_line[root.line + 1], Real(root.blend)) : by_line[root.line];
}

/// The wavelength of a ray, in nm.
template <class Real>
HOST_DEVICE Real wavelength_of(Features has, const SceneView<Real>& scene, Root root) {
  return at_wavelength<Real>(has, scene[scene.wavelengths], root);
}

template <class Real>
HOST_DEVICE Medium<Real> medium_at(Features has, const SceneView<Real>& scene, MediumId medium, Root root) {
  FULGOR_ASSERT(medium.get() < scene.medium_count);
  const Medium<Real>* row = scene[scene.media] + root.line * scene.medium_count + medium.get();
  if (!has.continua) return *row;
  const Medium<Real>* next = row + scene.medium_count;
  const Real blend = root.blend;
  return {blended(row->index, next->index, blend), blended(row->extinction, next->extinction, blend),
          blended(row->absorption, next->absorption, blend)};
}

template <class Real>
HOST_DEVICE Medium<Real> medium_in(Features has, const SceneView<Real>& scene, ZoneId zone, Root root) {
  return medium_at(has, scene, scene[zone].medium, root);
}

}  // namespace fulgor::optics
