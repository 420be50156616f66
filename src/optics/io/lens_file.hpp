// A lens file with its glasses found and its gaps filled, ready to be part of a scene.
#pragma once

#include <filesystem>

#include "core/diagnostics.hpp"
#include "optics/design/design.hpp"
#include "optics/io/glass_choice.hpp"

namespace fulgor::optics {

struct LensFileUse {
  bool is_left_bare = true;      ///< No finish stands for the coatings that the file names.
  bool follows_aperture = true;  ///< The stop is sized to the file's system aperture.
};

/// Adds the lens's materials to `scene`, which is that of `glasses`, and in whose units the design is.
LensDesign load_lens(const std::filesystem::path& file, std::string_view named_at, LensFileUse use,
                     GlassChooser& glasses, Scene& scene, Diagnostics& diagnostics);

}  // namespace fulgor::optics
