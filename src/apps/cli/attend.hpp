// A job at the terminal: its progress bar, Ctrl-C, its summary and its exit status.
#pragma once

#include <iostream>

#include "apps/cli/commands.hpp"
#include "fulgor/dynamics.hpp"
#include "fulgor/radiance.hpp"
#include "fulgor/sweep.hpp"

namespace fulgor::cli {

/// The run's options, with a progress bar, and with Ctrl-C and SIGTERM stopping the job. A second signal ends the
/// program.
RunOptions attended(const Arguments& arguments);

void print(const Report& report, const Arguments& arguments);

void print_summary(const auto& result, const Arguments& arguments) {
  std::cout << (arguments.json ? summary_json(result) : summary_text(result)) << std::flush;
}

/// What `job` gives. If it cannot save its `Result`, the summary is printed all the same.
template <class Result>
auto with_summary_if_unsaved(const Arguments& arguments, const auto& job) {
  try {
    return job();
  } catch (const SaveError<Result>& error) {
    print_summary(error.result(), arguments);
    throw;
  }
}

/// The same for a job that takes the attended options. Their progress bar is gone before anything is printed.
template <class Result>
auto run_attended(const Arguments& arguments, const auto& job) {
  return with_summary_if_unsaved<Result>(arguments, [&] { return job(attended(arguments)); });
}

/// Each prints a result that was saved in `folder`, and returns the exit status.
int conclude(const optics::Result& result, const std::filesystem::path& folder, const Arguments& arguments);
int conclude(const optics::SweepResult& result, const std::filesystem::path& folder, const Arguments& arguments);
int conclude(const radiance::Result& result, const std::filesystem::path& folder, const Arguments& arguments);
int conclude(const dynamics::Result& result, const std::filesystem::path& folder, const Arguments& arguments);

/// Runs a job that saves its result in `folder`, and concludes it.
template <class Job>
int run_and_conclude(const std::filesystem::path& folder, const Arguments& arguments, const Job& job) {
  return conclude(run_attended<std::invoke_result_t<Job, RunOptions>>(arguments, job), folder, arguments);
}

}  // namespace fulgor::cli
