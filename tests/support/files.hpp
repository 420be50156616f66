// Files for tests: scratch folders, and the real files that are kept outside the project.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "support/examples.hpp"
#include "support/messages.hpp"

namespace fulgor {

/// A new folder that goes with its contents.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }
  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
  std::filesystem::path write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

std::string contents(const std::filesystem::path& file);

/// `text` with every `from` replaced, of which there must be one.
std::string replaced(std::string text, const std::string& from, const std::string& to);

/// False if the data is absent. Where CI is set, that is a failure too.
bool has_data();

#define SKIP_WITHOUT_DATA() \
  if (!has_data()) GTEST_SKIP() << "This test reads " << data_file("") << ", which is absent. Set FULGOR_DATA."

}  // namespace fulgor
