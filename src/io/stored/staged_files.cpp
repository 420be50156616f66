#include "io/stored/staged_files.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>

#include "core/format.hpp"
#include "core/system.hpp"
#include "fulgor/error.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPartial = ".fulgor-partial-";

[[noreturn]] void refuse(const fs::path& path, std::string_view reason) {
  throw InputError(path.string(), formatted("cannot write there ({})", reason),
                   "Free some space or get the right to write, or choose another place");
}

}  // namespace

StagedFiles::StagedFiles(fs::path folder) : folder_(folder.empty() ? "." : std::move(folder)) {
  std::random_device entropy;
  tag_ = formatted("{:08x}{:08x}", entropy(), entropy());
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) refuse(folder_, error.message());
}

StagedFiles::~StagedFiles() {
  std::error_code ignored;
  for (std::size_t i = 0; i < names_.size(); ++i) fs::remove(temporary(i), ignored);
}

fs::path StagedFiles::temporary(std::size_t file) const {
  return folder_ / (std::string(kPartial) + tag_ + "-" + std::to_string(file));
}

void StagedFiles::add(const std::string& name, const std::function<void(const fs::path&)>& write) {
  names_.push_back(name);
  write_temporary(names_.size() - 1, write);
}

void StagedFiles::add_all(const std::vector<PlannedFile>& files) {
  const std::size_t first = names_.size();
  for (const PlannedFile& file : files) names_.push_back(file.name);
  std::vector<std::exception_ptr> failures(files.size());
  tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t i) {
    try {
      write_temporary(first + i, files[i].write);
    } catch (const InputError&) {
      failures[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& failure : failures)
    if (failure) std::rethrow_exception(failure);
}

void StagedFiles::amend(const std::string& name, const std::function<void(const fs::path&)>& write) const {
  const auto found = std::ranges::find(names_.rbegin(), names_.rend(), name);
  if (found != names_.rend()) write_temporary(names_.rend() - found - 1, write);
}

void StagedFiles::write_temporary(std::size_t file, const std::function<void(const fs::path&)>& write) const {
  const std::string& name = names_[file];
  const fs::path path = temporary(file);
  try {
    if (!name.empty() && fs::is_directory(folder_ / name)) throw std::runtime_error("it is a folder");
    write(path);
    system::flush_to_disk(path);
  } catch (const std::exception& error) {
    refuse(folder_ / name, error.what());
  }
}

void StagedFiles::add_bytes(const std::string& name, std::string_view bytes) {
  add(name, [&](const fs::path& path) { write_stream(path, [&](std::ostream& out) { out << bytes; }); });
}

void StagedFiles::commit() {
  for (std::size_t i = 0; i < names_.size(); ++i) {
    std::error_code error;
    fs::rename(temporary(i), folder_ / names_[i], error);
    if (error) refuse(folder_ / names_[i], error.message());
  }
  names_.clear();
}

void write_stream(const fs::path& file, const std::function<void(std::ostream&)>& write) {
  std::ofstream out(file, std::ios::binary);
  if (out) write(out);
  if (!out.flush()) throw std::system_error(errno, std::generic_category());
}

void remove_partial_files(const fs::path& folder) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
    if (entry.path().filename().string().starts_with(kPartial)) fs::remove(entry, error);
}

void write_atomically(const fs::path& file, std::string_view bytes) {
  StagedFiles files(file.parent_path());
  files.add_bytes(file.filename().string(), bytes);
  files.commit();
}

void check_writable(const fs::path& folder) {
  std::error_code error;
  fs::path existing = fs::absolute(folder.empty() ? "." : folder);
  while (!fs::exists(existing, error) && existing.has_relative_path()) existing = existing.parent_path();
  StagedFiles(existing).add_bytes("", "");  // With no name, an error is laid at the folder.
}

}  // namespace fulgor
