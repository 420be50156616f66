// The scene that shows a lens's ghosts, for those who have only the lens file. See docs/optics/lenses.md.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

struct BareGlass {};
struct QuarterWaveMgF2 {};

struct GhostStudy {
  /// Degrees towards +y. Unset: the axis or, for an off-axis design, its nearest field.
  std::optional<double> field;
  /// Or a fixed reflectance. It covers the faces between glass and air.
  std::variant<BareGlass, QuarterWaveMgF2, double> coating;
  std::optional<double> sensor_reflect;
  std::optional<double> wavelength;     ///< nm, in place of the design's.
  std::optional<double> object_height;  ///< mm towards +y, in place of `field`.
};

/// `word` is "bare", "mgf2" or a reflectance. Throws InputError, which calls it `setting`.
decltype(GhostStudy::coating) coating_named(const std::string& word, std::string_view setting);

/// Whether it ends in .zmx, in any letter case.
bool is_lens_file(const std::filesystem::path& file);

/// A lens file as it is read, with its focal lengths. Throws InputError.
Report describe_lens(const std::filesystem::path& file, const std::vector<std::filesystem::path>& catalogs = {});

/// The scene that `fulgor trace LENS.zmx` traces: 1 W in the entrance pupil, an object "lens" and a detector "image".
/// `catalogs` are .agf files, and each override is "KEY=VALUE" on that scene. Throws InputError.
Scene load_ghost_study(const std::filesystem::path& file, const std::vector<std::filesystem::path>& catalogs = {},
                       const GhostStudy& study = {}, const std::vector<std::string>& overrides = {});

}  // namespace fulgor::optics
