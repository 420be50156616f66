#pragma once

#include <utility>

namespace fulgor {

/// Saves a job of any solver in its folder, and gives its result.
template <class FolderJob>
auto saved(FolderJob job) {
  job.save();
  return std::move(job.result);
}

}  // namespace fulgor
