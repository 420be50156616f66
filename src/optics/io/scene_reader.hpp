// Apart from scene_file.hpp, since the TOML library's header is slow to compile.
#pragma once

#include "fulgor/optics/scene.hpp"
#include "io/scene/scene_sources.hpp"

namespace fulgor::optics {

/// From a document that a file or a program has made. It checks the keys and their types, and throws InputError.
Scene read_scene(const toml::table& document, SceneSources& sources);

}  // namespace fulgor::optics
