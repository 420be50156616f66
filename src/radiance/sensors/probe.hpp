// A sensor that is ready to be solved: its rays, in bundles, and its instrument.
#pragma once

#include "core/diagnostics.hpp"
#include "geometry/box.hpp"
#include "radiance/kernel/space.hpp"
#include "radiance/sensors/instrument.hpp"

namespace fulgor::radiance {

/// A camera, or a list of rays. See SightView.
struct View {
  std::vector<Line<double>> listed;
  Line<double> middle;
  Point right, down;
  u32 columns = 1, rows = 1;
  bool has_perspective = false;

  [[nodiscard]] Line<double> ray(u32 number) const;
};

/// A bundle is a run of one view's rays. Jobs are cut into tiles, checkpoints and shards between bundles only.
struct Probe {
  Sensor sensor;
  Instrument instrument;
  Cube cube = Cube::none;
  std::vector<View> views;  ///< All of one size.
  double frame_area = 0;    ///< Intensity: of a view, in m2.
  u32 bundle_rays = 1;
  u64 first_bundle = 0;  ///< Among those of the whole job.

  [[nodiscard]] u32 view_rays() const { return views[0].columns * views[0].rows; }
  [[nodiscard]] u64 view_bundles() const { return (view_rays() + bundle_rays - 1) / bundle_rays; }
  [[nodiscard]] u64 bundles() const { return view_bundles() * views.size(); }
  [[nodiscard]] u64 rays() const { return u64(view_rays()) * views.size(); }
  /// Both are counted within the probe.
  [[nodiscard]] u64 first_ray_of(u64 bundle) const {
    return bundle / view_bundles() * view_rays() + bundle % view_bundles() * bundle_rays;
  }

  /// Ray number `i` of at most `count` that are spread evenly.
  [[nodiscard]] Line<double> spread_ray(u64 i, u64 count) const;
  /// The same instrument on all of those, or on any other rays.
  [[nodiscard]] Probe sample(u64 count) const;
  [[nodiscard]] Probe on_rays(std::vector<Line<double>> lines) const;
};

/// `bounds` hold all of the scene but its atmosphere. Throws InputError.
Probe probe_of(const Sensor& sensor, const Scene& scene, const Axis& axis, const Bounds& bounds,
               Diagnostics& diagnostics);

}  // namespace fulgor::radiance
