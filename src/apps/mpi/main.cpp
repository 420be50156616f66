// `fulgor-mpi`: the commands of `fulgor` that can share their rays, across the ranks of an MPI job.
#include <csignal>
#include <iostream>

#include "apps/cli/commands.hpp"
#include "apps/mpi/ranks.hpp"
#include "core/format.hpp"
#include "core/stopwatch.hpp"

namespace fulgor::mpi {
namespace {

std::atomic<bool> signalled = false;

/// A rank's stderr is no terminal, and often a log. So there are lines, ever further apart, in place of a bar.
std::function<void(double)> progress_lines() {
  return [watch = Stopwatch(), next = 10.0](double share) mutable {
    if (watch.seconds() < next) return;
    next = watch.seconds() + std::max(10.0, watch.seconds() / 10);
    std::cerr << formatted("fulgor: {:.1f} % after {:.0f} s\n", 100 * share, watch.seconds());
  };
}

int run_rank(int count, char** words) {
  Post post(count, words);
  // Both Slurm and mpirun may pass one stop on, so a second signal must not end the program.
  for (const int number : {SIGINT, SIGTERM, SIGUSR1}) std::signal(number, [](int) { signalled = true; });
  if (post.rank > 0) {
    try {
      serve(post, signalled);
    } catch (const std::exception& error) {
      std::cerr << "fulgor: rank " + std::to_string(post.rank) + " on " + post.node + ": " + error.what() + "\n";
      Post::abort(cli::kInternalError);
    }
    return cli::kDone;
  }
  const DeviceOpener ranks{[&](const RunOptions& options) { return open_ranks(post, options, signalled); }};
  const cli::Arguments given{.run{.progress = progress_lines(),
                                  .interrupted = [] { return signalled.load(); },
                                  .opener = std::make_shared<const DeviceOpener>(ranks)},
                             .is_mpi = true};
  const int status = cli::run_command(count, words, given);
  std::cout.flush();
  dismiss_ranks(post);
  return status;
}

}  // namespace
}  // namespace fulgor::mpi

int main(int count, char** words) { return fulgor::mpi::run_rank(count, words); }
