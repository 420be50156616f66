#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "device/device.hpp"

namespace fulgor {

/// Compiled kernels on disk, shared by all of a user's processes. It never fails: a kernel that cannot be kept,
/// or whose file is damaged, is compiled again.
class KernelCache final : public KernelStore {
 public:
  /// With no folder it keeps nothing. Past `most_bytes`, the entries that were used longest ago go.
  explicit KernelCache(std::optional<std::filesystem::path> folder, std::uintmax_t most_bytes = 256 << 20)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  /// FULGOR_CACHE, or else fulgor/kernels in the user's cache folder.
  static std::optional<std::filesystem::path> usual_folder();

  /// Tables of cross-sections are kept in the same way: in tables/ within FULGOR_CACHE, or beside the kernels.
  static KernelCache for_tables();

  std::optional<std::string> find(const std::string& key) override;
  void keep(const std::string& key, const std::string& image) override;

 private:
  std::optional<std::filesystem::path> folder_;
  std::uintmax_t most_bytes_;
  std::string extension_ = ".kernel";
};

}  // namespace fulgor
