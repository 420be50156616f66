// Writing files so that a reader, or a crash, never finds one half written.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace fulgor {

struct PlannedFile {
  std::string name;
  std::function<void(const std::filesystem::path&)> write;  ///< Makes the file at that path, or throws.
};

/// Files are written under temporary names, and take their real ones together. All failures are InputErrors.
class StagedFiles {
 public:
  /// Makes the folder if need be.
  explicit StagedFiles(std::filesystem::path folder);
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  /// Removes what was not committed.
  ~StagedFiles();

  /// `write` makes the file at the path that it is given, or throws.
  void add(const std::string& name, const std::function<void(const std::filesystem::path&)>& write);
  /// Writes the files at the same time. If several fail, the first one's error is thrown.
  void add_all(const std::vector<PlannedFile>& files);
  void add_bytes(const std::string& name, std::string_view bytes);

  /// Lets `write` change the file of this name, if one was added.
  void amend(const std::string& name, const std::function<void(const std::filesystem::path&)>& write) const;

  /// In the order that they were added.
  void commit();

 private:
  [[nodiscard]] std::filesystem::path temporary(std::size_t file) const;
  void write_temporary(std::size_t file, const std::function<void(const std::filesystem::path&)>& write) const;

  std::filesystem::path folder_;
  std::string tag_;
  std::vector<std::string> names_;
};

/// Makes `file` from what `write` puts in a stream. Throws std::system_error.
void write_stream(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write);

/// Removes what a killed process left unfinished in `folder`. No other process may be writing there.
void remove_partial_files(const std::filesystem::path& folder);

void write_atomically(const std::filesystem::path& file, std::string_view bytes);

/// Throws InputError unless files can be made in `folder`, which need not exist yet. It leaves nothing behind.
void check_writable(const std::filesystem::path& folder);

}  // namespace fulgor
