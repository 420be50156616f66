// Jobs that live in a result folder, whichever solver they belong to. See docs/formats.md.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "fulgor/error.hpp"
#include "fulgor/job.hpp"

namespace fulgor {

enum class SolverKind : std::uint8_t { optics, radiance, dynamics };

/// The solver of the job in `folder`. Throws InputError if the folder has no checkpoint.
SolverKind solver_of_job(const std::filesystem::path& folder);

/// Whether a job that ended in this way has work left, which `resume` does.
constexpr bool is_unfinished(Ending ending) { return ending == Ending::time_limit || ending == Ending::interrupted; }

/// The command that goes on with the job in `folder`, quoted for a shell.
std::string resume_command(const std::filesystem::path& folder);

/// A job has run, but one of its files could not be written. It holds the result, so that a full disk loses no figure.
template <class Result>
class SaveError : public InputError {
 public:
  SaveError(const InputError& cause, Result result)
      : InputError(cause), result_(std::make_shared<const Result>(std::move(result))) {}

  [[nodiscard]] const Result& result() const { return *result_; }

 private:
  std::shared_ptr<const Result> result_;  ///< Shared, since copying an exception must not throw.
};

}  // namespace fulgor
