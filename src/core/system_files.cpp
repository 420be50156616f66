#include <fcntl.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/file.h>
#endif

#include <cerrno>
#include <system_error>

#include "core/system.hpp"

namespace fulgor::system {

#ifdef _WIN32

std::optional<std::filesystem::path> cache_home() { return environment("LOCALAPPDATA"); }

std::optional<FolderLock> lock_folder(const std::filesystem::path& folder) {
  const HANDLE file = CreateFileW((folder / ".fulgor-lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (file != INVALID_HANDLE_VALUE) return FolderLock(file, CloseHandle);
  if (GetLastError() == ERROR_SHARING_VIOLATION) return std::nullopt;
  return FolderLock();
}

namespace {
int open_to_flush(const std::filesystem::path& file) { return _wopen(file.c_str(), O_WRONLY); }
int fsync(int descriptor) { return _commit(descriptor); }
}  // namespace

#else

std::optional<std::filesystem::path> cache_home() {
  if (const auto folder = environment("XDG_CACHE_HOME")) return *folder;
  if (const auto home = environment("HOME")) return std::filesystem::path(*home) / ".cache";
  return std::nullopt;
}

std::optional<FolderLock> lock_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return FolderLock();
  FolderLock lock(nullptr, [descriptor](void* /*nothing*/) {
    flock(descriptor, LOCK_UN);  // Closing would not do if a forked process has the descriptor too.
    close(descriptor);
  });
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  return lock;
}

namespace {
int open_to_flush(const std::filesystem::path& file) { return open(file.c_str(), O_WRONLY | O_CLOEXEC); }
}  // namespace

#endif

void flush_to_disk(const std::filesystem::path& file) {
  const int descriptor = open_to_flush(file);
  const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

}  // namespace fulgor::system
