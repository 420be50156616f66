#pragma once

#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

/// Warnings about what is allowed, but is more often a slip than meant.
Diagnostics warnings_about(const Scene& scene);

}  // namespace fulgor::optics
