#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/system.hpp"

namespace fulgor {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "fulgor-test-XXXXXX";
  folder_ = mkdtemp(pattern.data());
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path Scratch::write(const std::string& name, std::string_view bytes) const {
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
  return folder_ / name;
}

std::string contents(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_TRUE(mentions(text, {from}));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

bool has_data() {
  const bool found = fs::exists(data_file("optics"));
  EXPECT_TRUE(found || !system::environment("CI")) << "No test may skip in CI.";
  return found;
}

}  // namespace fulgor
