#include "apps/cli/attend.hpp"

#include <atomic>
#include <csignal>
#include <iostream>

#include "apps/cli/progress_bar.hpp"
#include "core/format.hpp"
#include "core/words.hpp"
#include "dynamics/io/results/report.hpp"
#include "io/results/summary_lines.hpp"
#include "optics/io/results/report.hpp"
#include "radiance/io/results/report.hpp"

namespace fulgor::cli {
namespace {

std::atomic<bool> signalled = false;

double seconds_in(std::string_view time) {
  for (const auto& [unit, seconds] :
       {std::pair<std::string_view, double>{"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}}) {
    if (!time.ends_with(unit)) continue;
    if (const auto number = number_in<double>(time.substr(0, time.size() - unit.size()))) return *number * seconds;
  }
  throw InputError("", formatted("--time-limit is {}", in_quotes(time)), "Give seconds, or a time such as 15m or 1.5h");
}

void on_signal(int number) {
  signalled = true;
  std::signal(number, SIG_DFL);
}

void print_and_save(auto& job, bool as_json) {
  save_and_print([&] { job.save(); }, [&] { return as_json ? summary_json(job.result) : summary_text(job.result); });
  if (!as_json) std::cout << summary_line("saved in", job.folder.path().string()) << std::flush;
  if (!job.state.finished) std::cerr << "To go on: " << resume_command(job.folder.path()) << '\n';
}

}  // namespace

void save_and_print(const std::function<void()>& save, const std::function<std::string()>& summary) {
  try {
    save();
  } catch (const InputError&) {
    std::cout << summary() << std::flush;
    throw;
  }
  std::cout << summary() << std::flush;
}

RunOptions attended(const Arguments& arguments) {
  RunOptions options = arguments.run;
  if (!arguments.time_limit.empty()) options.time_limit = seconds_in(arguments.time_limit);
  std::signal(SIGPIPE, SIG_IGN);         // A reader of the summary that leaves early must not cost the files.
  if (arguments.is_mpi) return options;  // It has come with its own ways to stop and to show progress.
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  options.interrupted = [] { return signalled.load(); };
  options.progress = progress_bar();
  return options;
}

int conclude(optics::FolderJob& job, bool as_json) {
  const optics::Result& result = job.result;
  const LengthUnit unit = job.state.scene.units;
  save_and_print([&] { job.save(); },
                 [&] {
                   return result.rays == 0 ? ""
                          : as_json        ? optics::summary_json(result, unit)
                                           : optics::summary_text(result, unit);
                 });
  if (result.rays == 0) {
    std::cerr << "fulgor: No round of rays had finished, so there is no result.\n";
    if (result.ending == optics::Ending::time_limit) std::cerr << "It needs a longer --time-limit, or none.\n";
    std::cerr << diagnostic_lines(Diagnostics::of(result));
  } else if (!as_json) {
    std::cout << summary_line("saved in", job.folder.path().string()) << std::flush;
  }
  if (!job.state.finished) std::cerr << "To go on: " << resume_command(job.folder.path()) << '\n';
  if (result.ending == optics::Ending::target_error)
    std::cerr << "To go further: " << resume_command(job.folder.path()) << " --set trace.target_error=LESS\n";
  return result.ending == optics::Ending::interrupted || result.rays == 0 ? kInterrupted : kDone;
}

int conclude(radiance::FolderJob& job, bool as_json) {
  print_and_save(job, as_json);
  return job.result.ending == Ending::interrupted || (!job.state.finished && job.result.rays == 0) ? kInterrupted
                                                                                                   : kDone;
}

int conclude(dynamics::FolderJob& job, bool as_json) {
  print_and_save(job, as_json);
  return job.result.ending == Ending::interrupted ? kInterrupted : kDone;
}

}  // namespace fulgor::cli
