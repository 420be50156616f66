#include "support/command.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor {

int Command::start(const std::string& arguments, const std::string& setup) const {
  std::array<std::string, 3> words{
      "sh", "-c",
      formatted("cd {} && {} && exec {} {} >out.txt 2>err.txt", shell_word(folder_.path().string()), setup,
                shell_word((program_folder() / "fulgor").string()), arguments)};
  std::array<char*, 4> pointers{words[0].data(), words[1].data(), words[2].data(), nullptr};
  pid_t process = 0;
  if (posix_spawnp(&process, "sh", nullptr, nullptr, pointers.data(), environ) != 0)
    throw std::runtime_error("no shell");
  return process;
}

Outcome Command::finish(int process) const {
  int status = 0;
  rusage usage{};
  wait4(process, &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents(folder_ / "out.txt"),
          contents(folder_ / "err.txt"), usage.ru_maxrss};
}

}  // namespace fulgor
