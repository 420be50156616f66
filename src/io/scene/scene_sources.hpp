// Reading a scene from a document, which a file or a program has made, and where the data that it names comes from.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <typeindex>

#include "core/diagnostics.hpp"
#include "io/named_file.hpp"
#include "io/scene/toml_document.hpp"

namespace fulgor {

/// Bulk data that a program gives, under a name that the document has in place of a file's.
struct GivenData {
  std::type_index type;
  std::function<std::shared_ptr<const void>(const NamedFile&)> make;
  std::shared_ptr<const void> made;
};

struct ReadFile {
  std::shared_ptr<const void> data;
  Diagnostics diagnostics;
};

/// By all that their data depends on, which includes each file's size and time.
using ReadFiles = std::map<std::string, ReadFile>;

struct SceneSources {
  std::filesystem::path folder;
  std::map<std::string, GivenData> given;
  ReadFiles earlier;  ///< The `read` of another reading. Those files are not read again.
  ReadFiles read;
  std::vector<std::filesystem::path> inputs;  ///< Every file that the document names.
};

}  // namespace fulgor
