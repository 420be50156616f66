#include "job/scheduler/kernel_cache.hpp"

#include "core/hash.hpp"
#include "core/system.hpp"
#include "fulgor/error.hpp"
#include "io/stored/staged_files.hpp"
#include "io/stored/trim_cache.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

/// An entry is this line and then the image.
std::string header(const std::string& key, std::string_view image) {
  return "fulgor kernel 1 " + Hash().add(key).add(image).hex() + "\n";
}

}  // namespace

std::optional<fs::path> KernelCache::usual_folder() {
  if (const auto chosen = system::environment("FULGOR_CACHE")) return *chosen;
  if (const auto home = system::cache_home()) return *home / "fulgor" / "kernels";
  return std::nullopt;
}

KernelCache KernelCache::for_tables() {
  const std::optional<fs::path> kernels = usual_folder();
  KernelCache cache(kernels, 2ULL << 30);
  if (kernels) cache.folder_ = (system::environment("FULGOR_CACHE") ? *kernels : kernels->parent_path()) / "tables";
  cache.extension_ = ".table";
  return cache;
}

std::optional<std::string> KernelCache::find(const std::string& key) {
  if (!folder_) return std::nullopt;
  const fs::path file = *folder_ / (key + extension_);
  try {
    const std::string entry = read_bytes(file, "", most_bytes_);
    std::string image = entry.substr(entry.find('\n') + 1);
    if (!entry.starts_with(header(key, image))) return std::nullopt;
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
    return image;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void KernelCache::keep(const std::string& key, const std::string& image) {
  if (!folder_ || image.size() > most_bytes_ / 2) return;
  try {
    write_atomically(*folder_ / (key + extension_), header(key, image) + image);
  } catch (const InputError&) {
    return;  // A read-only or full disk costs only time.
  }
  trim_cache(*folder_, extension_, most_bytes_);
}

}  // namespace fulgor
