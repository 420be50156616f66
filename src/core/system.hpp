// Calls that depend on the operating system. system_loader.cpp has those of the dynamic loader, system_files.cpp those
// of files, and system.cpp those of the process and the machine.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace fulgor::system {

#ifdef _WIN32
constexpr bool kIsWindows = true;
#else
constexpr bool kIsWindows = false;
#endif

/// A shared library. It stays loaded until the process ends, as GPU drivers require.
class Library {
 public:
  /// Throws DeviceError with the loader's reason.
  explicit Library(const std::string& name);

  /// Null if the library lacks it.
  [[nodiscard]] void* symbol(const char* name) const;
  [[nodiscard]] std::filesystem::path file() const;

 private:
  void* handle_;
};

std::string cuda_driver_name();
std::string nvrtc_name(int major);
std::string nvrtc_builtins_name(int major, int minor);

/// Unset if the variable is missing or empty.
std::optional<std::string> environment(const char* name);
/// Where the user's programs keep caches, if there is such a place.
std::optional<std::filesystem::path> cache_home();

/// The running program.
std::filesystem::path program_file();
/// The file that holds fulgor's code: libfulgor.so, or the program if that links it statically.
std::filesystem::path library_file();

/// The most bytes of memory that this process has held so far. On Windows it is 0.
std::size_t peak_memory();

/// From here on this process ends when the one that started it does. On Windows it does nothing.
void end_with_parent();

std::string processor_name();
std::uint64_t physical_memory_bytes();
/// Asks for huge pages under memory that will all be used, and has not been yet. It then takes far fewer page faults to
/// fill, and a walk through a large tree misses the caches far less. On Windows it does nothing.
void prefer_huge_pages(void* memory, std::size_t bytes);
/// As std::malloc, with `prefer_huge_pages`. Where the system allows, the memory starts on a cache line.
void* allocate_dense(std::size_t bytes);
bool stderr_is_terminal();

/// Holds a folder against all other locks, in this process too, until it is destroyed or the process ends.
using FolderLock = std::shared_ptr<void>;
/// Unset if the folder is held already. On a file system with no locks, the lock holds nothing.
std::optional<FolderLock> lock_folder(const std::filesystem::path& folder);

/// Returns once the file's contents are on the disk. Throws std::system_error.
void flush_to_disk(const std::filesystem::path& file);

}  // namespace fulgor::system
