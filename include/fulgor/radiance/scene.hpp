// The description of a radiance job. Its words are the keys of a scene file: see docs/radiance/scenes.md.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/job.hpp"
#include "fulgor/radiance/sensor.hpp"
#include "fulgor/radiance/species.hpp"
#include "fulgor/radiance/volume.hpp"

namespace fulgor::radiance {

enum class Method : std::uint8_t { line_by_line, groups };

/// It has a range and a step, or points.
struct Spectrum {
  Origin origin;
  std::optional<std::array<double, 2>> range;  ///< Both ends are points.
  std::optional<double> step;
  std::vector<double> points;
  std::vector<double> widths;  ///< What each point counts for in an integral. Empty: the trapezoid rule.
  SpectralUnit unit = SpectralUnit::per_cm;
  Method method = Method::line_by_line;
  std::int64_t groups = 32;
  std::int64_t check_rays = 256;  ///< Of each sensor, that groups are compared on with line-by-line.
  double wing = 25;               ///< cm-1. A line counts this far from its centre.
  double table_error = 0.01;      ///< The relative error allowed between the nodes of a table made from lines.
  double step_error = 1e-3;       ///< The same for the emission of a step through a gradient.
  Precision precision = Precision::float32;
};

struct Background {
  Origin origin;
  double temperature = 0;  ///< Of a black body behind everything.
};

struct Scene {
  Origin origin;
  LengthUnit units = LengthUnit::m;
  Spectrum spectrum;
  std::map<std::string, Species> species;
  std::vector<Volume> volumes;  ///< Where they overlap, the later one wins.
  std::vector<Wall> walls;
  std::optional<Background> background;
  std::vector<Sensor> sensors;
  /// What calls for action, and what was assumed, in reading the scene. The result repeats both.
  std::vector<std::string> warnings, notes;
  std::vector<std::filesystem::path> inputs;  ///< The files that it was read from. No job replaces or moves them.
};

}  // namespace fulgor::radiance
