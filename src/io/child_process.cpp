#include "io/child_process.hpp"

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <reproc++/reproc.hpp>
#include <thread>

#include "core/format.hpp"

namespace fulgor {
namespace {

/// Ctrl-C goes to a process group. reproc has no option for a new one, so a handler of its fork() makes it.
std::error_code start_process(reproc::process& process, const std::vector<std::string>& words, bool in_new_group) {
  static thread_local bool wants_new_group = false;
  [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, [] {
    if (wants_new_group) setpgid(0, 0);
  });
  reproc::options options;
  options.redirect.err.type = reproc::redirect::stdout_;
  wants_new_group = in_new_group;
  const std::error_code error = process.start(words, options);
  wants_new_group = false;
  return error;
}

/// While it lives, this thread's writes to a pipe with no reader fail, where they would end the process.
class SigpipeBlock {
 public:
  SigpipeBlock() {
    sigemptyset(&sigpipe_);
    sigaddset(&sigpipe_, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &sigpipe_, &earlier_);
  }
  SigpipeBlock(const SigpipeBlock&) = delete;
  SigpipeBlock& operator=(const SigpipeBlock&) = delete;
  ~SigpipeBlock() {
    const timespec at_once{};
    sigtimedwait(&sigpipe_, nullptr, &at_once);  // Discards a signal that is pending.
    pthread_sigmask(SIG_SETMASK, &earlier_, nullptr);
  }

 private:
  sigset_t sigpipe_{}, earlier_{};
};

void collect_output(reproc::process& process, std::string& output) {
  constexpr std::size_t kMaxKept = 1 << 16;
  for (std::array<std::uint8_t, 4096> piece{};;) {
    const auto [size, error] = process.read(reproc::stream::out, piece.data(), piece.size());
    if (error == std::errc::interrupted) continue;
    if (error) return;
    output.append(reinterpret_cast<const char*>(piece.data()), size);
    if (output.size() > kMaxKept) output.erase(0, output.size() - kMaxKept);
  }
}

}  // namespace

std::string ProcessResult::failure() const {
  return formatted("{} {}", crashed ? "crashed with signal" : "failed with status", status);
}

struct ChildProcess::Running {
  reproc::process process;
  ProcessResult result;
  std::thread reader;  ///< A program whose output is not read would stop reading in turn.
};

ChildProcess::ChildProcess(const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments,
                           bool outlives_interrupt)
    : running_(std::make_unique<Running>()) {
  std::vector<std::string> words{program.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  if (const std::error_code error = start_process(running_->process, words, outlives_interrupt))
    throw std::system_error(error);
  running_->reader = std::thread([&running = *running_] { collect_output(running.process, running.result.output); });
}

ChildProcess::~ChildProcess() { finish(); }

bool ChildProcess::write(std::span<const std::byte> bytes) {
  const SigpipeBlock block;
  while (!bytes.empty()) {
    const auto [size, error] =
        running_->process.write(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    if (error == std::errc::interrupted) continue;
    if (error) return false;
    bytes = bytes.subspan(size);
  }
  return true;
}

const ProcessResult& ChildProcess::finish() {
  auto& [process, result, reader] = *running_;
  if (!reader.joinable()) return result;
  [[maybe_unused]] const std::error_code never_fails = process.close(reproc::stream::in);
  reader.join();
  std::pair<int, std::error_code> waited = process.wait(reproc::infinite);
  while (waited.second == std::errc::interrupted) waited = process.wait(reproc::infinite);
  // As a shell does, reproc gives 128 plus the signal. A host program that ignores SIGCHLD leaves no status to be had.
  constexpr int kSignalBase = 128, kLastSignal = 31;
  const int status = waited.second ? 0 : waited.first;
  result.crashed = status > kSignalBase && status <= kSignalBase + kLastSignal;
  result.status = result.crashed ? status - kSignalBase : status;
  return result;
}

ProcessResult run_program(const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments) {
  return ChildProcess(program, arguments, false).finish();
}

}  // namespace fulgor
