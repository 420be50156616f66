// How a process that was not there at the start of a job learns what it is.
#pragma once

#include <filesystem>

#include "job/scheduler/worker_pool.hpp"

namespace fulgor {

struct JobSpec {
  std::string command;         ///< "trace" or "radiance".
  std::string scene;           ///< Its text, as in a checkpoint.
  std::filesystem::path file;  ///< That checkpoint, beside which the scene's data is.
  std::string extras;          ///< The solver's own.

  [[nodiscard]] std::string packed() const;
};

/// Throws InputError if the scene's data is not there for this process.
JobSpec unpacked_job_spec(const std::string& packed);

}  // namespace fulgor
