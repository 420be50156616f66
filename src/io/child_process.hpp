// Running other programs, without a shell.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace fulgor {

struct ProcessResult {
  int status = 0;  ///< The exit status or, if it crashed, the signal.
  bool crashed = false;
  std::string output;  ///< The last 64 KiB of its standard output and error.

  /// Such as "crashed with signal 9", for a message.
  [[nodiscard]] std::string failure() const;
};

/// A running program whose standard input is written piece by piece.
class ChildProcess {
 public:
  /// A bare name is looked for on PATH. With `outlives_interrupt`, Ctrl-C does not reach the program, so that it can
  /// finish with what it has been given. Throws std::system_error if it cannot be started.
  ChildProcess(const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments,
               bool outlives_interrupt);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Waits as `finish` does.
  ~ChildProcess();

  /// False if the program no longer reads.
  bool write(std::span<const std::byte> bytes);
  /// Ends the input, and waits for the program's end.
  const ProcessResult& finish();

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

/// Runs a program to its end, with no input. Throws std::system_error if it cannot be started.
ProcessResult run_program(const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments);

}  // namespace fulgor
