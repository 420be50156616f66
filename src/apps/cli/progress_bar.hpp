#pragma once

#include <functional>

namespace fulgor::cli {

/// Draws the share done and the time left on stderr, and clears its line when the last copy goes.
/// Empty if stderr is not a terminal.
std::function<void(double)> progress_bar();

}  // namespace fulgor::cli
