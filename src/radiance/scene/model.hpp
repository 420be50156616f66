// A scene that has been checked, with all that can be worked out before there is a device.
#pragma once

#include "core/diagnostics.hpp"
#include "radiance/sensors/probe.hpp"
#include "radiance/volumes/body.hpp"

namespace fulgor::radiance {

/// The least and the most of something. It starts empty.
struct Extent {
  double least = kFar<double>, most = -kFar<double>;

  void add(double value) { *this = {min(least, value), max(most, value)}; }
  void add(Extent other) { *this = {min(least, other.least), max(most, other.most)}; }
  [[nodiscard]] bool is_empty() const { return least > most; }
};

/// The conditions that a species is found in.
struct StateRange {
  Extent temperature, pressure, fraction;
  double column = 0;  ///< More than any ray meets of it, in 1e20 molecules per cm2.

  void add(const StateRange& other);
};

struct Absorber {
  std::string name;
  Species species;  ///< With its computed lines, if it has those.
  StateRange anywhere;
  StateRange on_grid;  ///< Without the uniform states that get cross-sections of their own.
};

struct Model {
  Spectrum settings;
  Axis axis;
  double centimetres = 100;  ///< In the scene's unit.
  double extent = 0;         ///< Of all coordinates.

  std::vector<Absorber> absorbers;
  std::size_t state_stride = 0;
  std::vector<double> states;
  std::vector<int> exact_states;

  std::vector<GasBody> bodies;  ///< The volumes, and then the walls.
  int volume_count = 0;
  SurfaceEmission<double> background{};

  std::vector<Probe> probes;
  Diagnostics diagnostics;

  [[nodiscard]] const double* state(int number) const { return &states[number * state_stride]; }
  [[nodiscard]] u64 bundles() const { return probes.back().first_bundle + probes.back().bundles(); }
};

/// Throws InputError for anything in the scene that cannot be used.
Model make_model(const Scene& scene);

}  // namespace fulgor::radiance
