#include "core/system.hpp"

#include <cpuid.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#endif

#include <array>
#include <csignal>
#include <cstdlib>

namespace fulgor::system {

#ifdef _WIN32

void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

void* allocate_dense(std::size_t bytes) { return std::malloc(bytes); }

std::uint64_t physical_memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

#else

constexpr std::size_t kCacheLine = 64, kHugePage = 2 << 20;

void prefer_huge_pages(void* memory, std::size_t bytes) {
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

void* allocate_dense(std::size_t bytes) {
  void* memory = nullptr;
  if (posix_memalign(&memory, bytes >= 2 * kHugePage ? kHugePage : kCacheLine, bytes) != 0) return nullptr;
  prefer_huge_pages(memory, bytes);
  return memory;
}

std::uint64_t physical_memory_bytes() { return std::uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

#endif

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == 0) return std::nullopt;
  return value;
}

std::string processor_name() {
  constexpr unsigned kFirstNameLeaf = 0x80000002;
  std::array<unsigned, 13> words{};  // Three leaves of text, and a null.
  for (unsigned i = 0; i < 12; i += 4)
    __get_cpuid(kFirstNameLeaf + i / 4, &words[i], &words[i + 1], &words[i + 2], &words[i + 3]);
  std::string name = reinterpret_cast<const char*>(words.data());
  return name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
}

std::size_t peak_memory() {
#ifdef _WIN32
  return 0;
#else
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::size_t(usage.ru_maxrss) << 10;
#endif
}

void end_with_parent() {
#ifndef _WIN32
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A parent that ended while this program was being loaded has left the pipe of its output without a reader.
  if (pollfd output{STDOUT_FILENO}; poll(&output, 1, 0) > 0 && (output.revents & POLLERR) != 0) std::_Exit(1);
#endif
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace fulgor::system
