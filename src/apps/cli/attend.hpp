// A job at the terminal: its progress bar, Ctrl-C, its summary and its exit status.
#pragma once

#include "apps/cli/commands.hpp"
#include "dynamics/job/folder.hpp"
#include "optics/job/folder.hpp"
#include "radiance/job/folder.hpp"

namespace fulgor::cli {

/// The run's options, with a progress bar, and with Ctrl-C and SIGTERM stopping the job. A second signal ends the
/// program.
RunOptions attended(const Arguments& arguments);

/// Prints the summary even if saving fails, so that a full disk loses no figure.
void save_and_print(const std::function<void()>& save, const std::function<std::string()>& summary);

/// Saves and prints a job that has run, and returns the exit status.
int conclude(optics::FolderJob& job, bool as_json);
int conclude(radiance::FolderJob& job, bool as_json);
int conclude(dynamics::FolderJob& job, bool as_json);

}  // namespace fulgor::cli
