#include "io/stored/disk_cache.hpp"

#include <algorithm>
#include <ostream>
#include <vector>

#include "core/hash.hpp"
#include "core/system.hpp"
#include "fulgor/error.hpp"
#include "io/stored/staged_files.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

/// The first line of an entry of bytes.
std::string checksum_line(const std::string& key, std::string_view bytes) {
  return "fulgor cache 1 " + Hash().add(key).add(bytes).hex() + "\n";
}

std::optional<fs::path> cache_folder(const char* name) {
  const std::optional<fs::path> root = DiskCache::root();
  return root ? std::optional(*root / name) : std::nullopt;
}

}  // namespace

DiskCache::DiskCache(std::optional<fs::path> folder, std::string extension, std::uintmax_t max_bytes)
    : folder_(std::move(folder)), extension_(std::move(extension)), max_bytes_(max_bytes) {}

std::optional<fs::path> DiskCache::root() {
  if (const auto chosen = system::environment("FULGOR_CACHE")) return *chosen;
  if (const auto home = system::cache_home()) return *home / "fulgor";
  return std::nullopt;
}

DiskCache DiskCache::for_kernels() { return {cache_folder("kernels"), ".kernel", 256 << 20}; }
DiskCache DiskCache::for_tables() { return {cache_folder("tables"), ".table", 2ULL << 30}; }
DiskCache DiskCache::for_meshes() { return {cache_folder("meshes"), ".zst", 2ULL << 30}; }

std::optional<std::string> DiskCache::find(const std::string& key) {
  std::optional<std::string> found;
  find_file(key, [&](const fs::path& file) {
    std::string bytes = read_bytes(file, "", max_bytes_);
    const std::string first_line = bytes.substr(0, bytes.find('\n') + 1);
    if (bytes.erase(0, first_line.size()); first_line == checksum_line(key, bytes)) found = std::move(bytes);
  });
  return found;
}

void DiskCache::keep(const std::string& key, const std::string& bytes) {
  write_entry(key, bytes.size(), [&](const fs::path& to) {
    write_stream(to, [&](std::ostream& out) { out << checksum_line(key, bytes) << bytes; });
  });
}

bool DiskCache::find_file(const std::string& key, const FileUser& read) const {
  if (!folder_) return false;
  const fs::path file = *folder_ / (key + extension_);
  try {
    read(file);
  } catch (const InputError&) {
    return false;
  }
  std::error_code ignored;
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  return true;
}

void DiskCache::keep_file(const std::string& key, const fs::path& file) const {
  std::error_code ignored;  // The size of a missing file is the largest number.
  write_entry(key, fs::file_size(file, ignored), [&](const fs::path& to) { fs::copy_file(file, to); });
}

void DiskCache::write_entry(const std::string& key, std::uintmax_t size, const FileUser& write) const {
  if (!folder_ || size > max_bytes_ / 2) return;  // A larger entry would evict most of the others.
  try {
    StagedFiles files(*folder_);
    files.add(key + extension_, write);
    files.commit();
  } catch (const InputError&) {
    return;  // A read-only or full disk costs only time.
  }
  trim();
}

// Other processes may add and remove entries at any time, so every error is passed over.
void DiskCache::trim() const {
  std::error_code error, ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (fs::directory_iterator file(*folder_, error); !error && file != fs::directory_iterator(); file.increment(error))
    if (file->path().extension() == extension_) entries.emplace_back(fs::last_write_time(*file, ignored), *file);
  std::ranges::sort(entries, std::greater{});
  std::uintmax_t bytes = 0;
  for (const auto& [used, file] : entries) {
    const std::uintmax_t size = fs::file_size(file, error);
    bytes += error ? 0 : size;
    if (bytes > max_bytes_) fs::remove(file, ignored);
  }
}

}  // namespace fulgor
