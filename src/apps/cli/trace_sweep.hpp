#pragma once

#include "apps/cli/commands.hpp"

namespace fulgor::cli {

/// `fulgor trace --sweep`. Returns the exit status.
int trace_sweep(const Arguments& arguments);

}  // namespace fulgor::cli
