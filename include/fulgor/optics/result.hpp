// What an optics job gives. Powers are in W, and every error is one standard error.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/job.hpp"
#include "fulgor/optics/detector.hpp"
#include "fulgor/optics/measured.hpp"
#include "fulgor/optics/paths.hpp"
#include "fulgor/shape.hpp"

namespace fulgor::optics {

/// The light on a detector. Maps are in W per square scene unit, row by row, from the corner at -x, -y.
/// For a far field they hold intensity instead, in W/sr.
struct Exposure {
  double power = 0;
  double error = 0;
  double peak_irradiance = 0;  ///< An estimate of the true peak, which noisy pixels exceed.
  std::vector<double> irradiance;
  std::vector<double> irradiance_error;
  double peak_error = 0;
};

/// The part of a detector's light that is stray: see docs/optics/paths.md.
struct Ghosts : Exposure {
  double direct_power = 0;
  double direct_error = 0;
  double ratio = 0;  ///< Ghost power over direct power. NaN if no light came directly.
  double ratio_error = 0;
};

/// The light as the CIE 1931 observer sees it. Maps are in lx, or for a far field in cd.
struct ColorExposure {
  double lumens = 0;
  double error = 0;
  double peak_illuminance = 0;
  double x = 0, y = 0;                             ///< Chromaticity of all the light. NaN if none is visible.
  std::array<std::vector<double>, 3> tristimulus;  ///< X, Y and Z. Y is the illuminance.
  std::vector<double> illuminance_error;
  double peak_error = 0;
};

/// Q, U and V, in the units of the power and of the irradiance.
struct StokesExposure {
  std::array<double, 3> power{};
  std::array<double, 3> error{};
  std::array<std::vector<double>, 3> maps;
};

/// The power in equal bins of wavelength.
struct SpectrumExposure {
  std::array<double, 2> range{};  ///< nm
  std::vector<double> power, error;
};

/// What a map's columns and rows stand for.
enum class MapLayout : std::uint8_t {
  flat,       ///< x and y of the face.
  round,      ///< The azimuth from x towards y, from 0 to 360 degrees; and z.
  far_field,  ///< That azimuth; and the polar angle, from 0.
};

/// The light within trace.for_region.
struct RegionExposure : Estimate {
  Region region{};
};

struct DetectorResult : Exposure {
  std::array<std::int64_t, 2> pixels{};
  std::array<double, 2> size{};  ///< The extent of the columns and of the rows. Lengths are centred on 0.
  std::optional<Ghosts> ghosts;
  MapLayout layout = MapLayout::flat;
  std::optional<ColorExposure> color;
  std::optional<StokesExposure> stokes;
  std::optional<SpectrumExposure> spectrum;
  std::optional<RaySet> rays;  ///< If a ray file is to be exported. Each has a wavelength, and its flux is in W.
  std::vector<ExportFormat> exports;
  std::optional<PathTable> paths;  ///< Unless trace.paths is false.
  std::optional<RegionExposure> region;
};

/// emitted = absorbed + escaped + cut + lost + sampling. Each is summed on its own.
struct Ledger {
  double emitted = 0;
  double absorbed = 0;
  double escaped = 0;
  double cut = 0;       ///< Ended by `max_hits`, or dropped below `min_power`.
  double lost = 0;      ///< Ended by a geometry fault.
  double sampling = 0;  ///< The net power that roulette and rounding took. Zero on average.
};

using fulgor::Ending;
using fulgor::Seconds;

/// It covers whole rounds of rays only. If a job was stopped before any had finished, `rays` is 0 and there are no
/// figures.
struct Result {
  Ending ending = Ending::finished;
  std::string device;
  std::string device_choice;  ///< Why that device was taken.
  std::string digest;         ///< A hash of the exact tallies.
  std::uint64_t rays = 0;
  std::uint64_t rays_planned = 0;
  std::uint64_t segments = 0;
  std::uint64_t deepest_path = 0;  ///< In hits.
  std::map<std::string, DetectorResult> detectors;
  std::map<std::string, double> emitted;   ///< By named source.
  std::map<std::string, double> absorbed;  ///< By object.
  Ledger power;
  double longest_launch_ms = 0;
  Seconds seconds;
  std::vector<std::string> warnings;         ///< What calls for action.
  std::vector<std::string> notes;            ///< What was assumed.
  ResultFiles files;                         ///< Empty until it is saved.
  std::vector<std::string> plan;             ///< What allocate = "auto" chose, as "KEY=VALUE" overrides of the scene.
  Precision precision = Precision::float32;  ///< What it was traced in.
  LengthUnit units = LengthUnit::mm;         ///< The scene's.
  double on_facets = 0;  ///< The power that met a triangle where its true surface could not be found, in W.
};

}  // namespace fulgor::optics
