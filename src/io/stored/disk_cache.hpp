// The cache on disk for what is slow to make: compiled kernels, tables of cross-sections and converted meshes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "fulgor/machine.hpp"

namespace fulgor {

/// One folder of entries, shared by all of a user's processes. It never fails: an entry that cannot be written, or
/// whose file is damaged, counts as missing.
class DiskCache final : public KernelStore {
 public:
  using FileUser = std::function<void(const std::filesystem::path&)>;

  /// With no folder it keeps nothing. Entries are the files that end in `extension`. Past `max_bytes` of them, the
  /// least recently used are removed.
  DiskCache(std::optional<std::filesystem::path> folder, std::string extension, std::uintmax_t max_bytes);

  /// FULGOR_CACHE, or else fulgor/ in the user's cache folder. Each of the three caches has a folder in it.
  static std::optional<std::filesystem::path> root();
  static DiskCache for_kernels();
  static DiskCache for_tables();
  static DiskCache for_meshes();

  /// Entries that are bytes. They are stored with a checksum.
  std::optional<std::string> find(const std::string& key) override;
  void keep(const std::string& key, const std::string& bytes) override;

  /// Entries that are files of a format with a checksum of its own. `read` throws InputError if the file is missing or
  /// damaged, and the result is then false.
  bool find_file(const std::string& key, const FileUser& read) const;
  void keep_file(const std::string& key, const std::filesystem::path& file) const;

 private:
  void write_entry(const std::string& key, std::uintmax_t size, const FileUser& write) const;
  void trim() const;

  std::optional<std::filesystem::path> folder_;
  std::string extension_;
  std::uintmax_t max_bytes_;
};

}  // namespace fulgor
