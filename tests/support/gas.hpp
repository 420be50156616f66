// Radiance in tests: on every device, from pieces of scene text.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "core/format.hpp"
#include "radiance/io/scene_file.hpp"
#include "radiance/job/job.hpp"
#include "support/devices.hpp"
#include "support/files.hpp"

namespace fulgor::radiance {

/// The files that it names are among the stored radiance data.
inline Scene gas_scene(std::string_view text, const std::vector<std::string>& overrides = {}) {
  return parse_scene(text, data_file("radiance/scene.toml"), overrides);
}

inline Result solve_on(const std::string& device, const Scene& scene, const RunOptions& run = {},
                       const JobOptions& options = {}) {
  const Model model = make_model(scene);
  JobState state = new_job(model, run.shard);
  return run_job(model, state, device_named(device), run, options);
}

/// W/(m2 sr cm-1), from the constants as they are published.
inline double black_body(double wavenumber, double kelvin) {
  return 1.191042972e-8 * std::pow(wavenumber, 3) / std::expm1(1.438776878 * wavenumber / kelvin);
}

inline testing::AssertionResult is_near(double found, double expected, double relative) {
  return shown(testing::AssertionResult(std::abs(found - expected) <= relative * std::abs(expected))
               << formatted("{:.9g} is off {:.9g} by {:.2e}, and {:.0e} is allowed", found, expected,
                            found / expected - 1, relative));
}

/// From the origin along +z.
constexpr std::string_view kProbe = "\n[[sensor]]\nname = 'probe'\n";

/// A box of gas across +z, from `from` on. `gas` is its other keys.
inline std::string slab(double from, double length, std::string_view gas) {
  return formatted("\n[[volume]]\nshape = 'box'\nsize = [10, 10, {}]\nposition = [0, 0, {}]\n{}\n", length,
                   from + length / 2, gas);
}

class OnGasDevice : public testing::TestWithParam<std::string> {
 protected:
  static Result solve(const Scene& scene) { return solve_on(GetParam(), scene); }
  static SensorResult probe(const Scene& scene) { return solve(scene).sensors.begin()->second; }

  /// Calls `check` with the first sensor's result, and with the tolerance: `in_double`, and then `in_single`.
  static void in_both_precisions(Scene scene, double in_double,
                                 const std::function<void(const SensorResult&, double)>& check,
                                 double in_single = 1e-4) {
    for (const Precision precision : {Precision::float64, Precision::float32}) {
      SCOPED_TRACE(precision == Precision::float64 ? "double" : "single");
      scene.spectrum.precision = precision;
      check(probe(scene), precision == Precision::float64 ? in_double : in_single);
    }
  }
};

}  // namespace fulgor::radiance
