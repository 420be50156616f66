#include "apps/cli/attend.hpp"

#include <atomic>
#include <csignal>

#include "apps/cli/animations.hpp"
#include "apps/cli/input.hpp"
#include "apps/cli/progress_bar.hpp"
#include "fulgor/text.hpp"

namespace fulgor::cli {
namespace {

std::atomic<bool> signalled = false;

double seconds_in(std::string_view time) {
  for (const auto& [unit, seconds] :
       {std::pair<std::string_view, double>{"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}}) {
    if (!time.ends_with(unit)) continue;
    if (const auto number = number_in<double>(time.substr(0, time.size() - unit.size()))) return *number * seconds;
  }
  throw InputError("", "--time-limit is " + in_quotes(time), "Give seconds, or a time such as 15m or 1.5h");
}

void on_signal(int number) {
  signalled = true;
  std::signal(number, SIG_DFL);
}

void print_saved(const auto& result, const std::filesystem::path& folder, const Arguments& arguments) {
  print_summary(result, arguments);
  if (!arguments.json) std::cout << summary_line("saved in", folder.string()) << std::flush;
}

/// Says how to go on with an unfinished job, and returns the exit status.
int tell_how_to_resume(Ending ending, const std::filesystem::path& folder) {
  if (is_unfinished(ending)) std::cerr << "To go on: " << resume_command(folder) << '\n';
  return ending == Ending::interrupted ? kInterrupted : kDone;
}

}  // namespace

RunOptions attended(const Arguments& arguments) {
  RunOptions options = arguments.run;
  if (!arguments.time_limit.empty()) options.time_limit = seconds_in(arguments.time_limit);
  options.shard = shard_of(arguments);
  std::signal(SIGPIPE, SIG_IGN);         // A reader of the summary that leaves early must not cost the files.
  if (arguments.is_mpi) return options;  // It has come with its own ways to stop and to show progress.
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  options.interrupted = [] { return signalled.load(); };
  options.progress = progress_bar();
  return options;
}

void print(const Report& report, const Arguments& arguments) {
  std::cout << (arguments.json ? report.json : report.text);
}

int conclude(const optics::Result& result, const std::filesystem::path& folder, const Arguments& arguments) {
  if (result.rays == 0) {
    std::cerr << "fulgor: " << summary_text(result);
    if (result.ending == Ending::time_limit) std::cerr << "It needs a longer --time-limit, or none.\n";
    tell_how_to_resume(result.ending, folder);
    return kInterrupted;
  }
  print_saved(result, folder, arguments);
  if (result.ending == Ending::target_error)
    std::cerr << "To go further: " << resume_command(folder) << " --set trace.target_error=LESS\n";
  return tell_how_to_resume(result.ending, folder);
}

int conclude(const optics::SweepResult& result, const std::filesystem::path& folder, const Arguments& arguments) {
  if (result.steps.empty()) {
    std::cerr << "fulgor: " << summary_text(result);
    return kInterrupted;
  }
  print_saved(result, folder, arguments);
  return result.ending == Ending::finished ? kDone : kInterrupted;
}

int conclude(const radiance::Result& result, const std::filesystem::path& folder, const Arguments& arguments) {
  print_saved(result, folder, arguments);
  const int status = tell_how_to_resume(result.ending, folder);
  return is_unfinished(result.ending) && result.rays == 0 ? kInterrupted : status;
}

int conclude(const dynamics::Result& result, const std::filesystem::path& folder, const Arguments& arguments) {
  print_saved(result, folder, arguments);
  const int status = tell_how_to_resume(result.ending, folder);
  tell_of_animations(result, folder, arguments);
  return status == kDone && result.video && result.video->failure ? kBadInput : status;
}

}  // namespace fulgor::cli
