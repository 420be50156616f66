// What `simulate` shares with the `resume` of a simulation.
#pragma once

#include "apps/cli/commands.hpp"
#include "dynamics/job/folder.hpp"

namespace fulgor::cli {

dynamics::Animations animations_of(const Arguments& arguments);

/// Prints and saves the job, and only then turns to its animations. Returns the exit status.
int conclude_simulation(dynamics::FolderJob& job, const Arguments& arguments);

}  // namespace fulgor::cli
