// Scenes as the package hands them over: trees of Python values, in which each has the place where it was written.
// They go through the readers of scene files, so that every key and every check is stated once.
#pragma once

#include <mutex>

#include "io/scene/scene_sources.hpp"
#include "values.hpp"

namespace fulgor::python {

/// Arrays that stand in for a file.
struct Bulk {
  std::string kind;
  GivenData data;
};

/// The files that a scene named when it was last read.
struct FileMemory {
  std::mutex mutex;
  ReadFiles files;
};

/// Once it is made, it needs no GIL.
class Document {
 public:
  Document(nb::handle tree, std::shared_ptr<FileMemory> memory);
  Document(toml::table table, std::filesystem::path folder, std::shared_ptr<FileMemory> memory)
      : table_(std::move(table)), sources_{std::move(folder)}, memory_(std::move(memory)) {}

  /// `reader` is a solver's read_scene.
  template <class Scene>
  Scene read(Scene (*reader)(const toml::table&, SceneSources&)) {
    const std::scoped_lock lock(memory_->mutex);
    sources_.earlier = memory_->files;
    Scene scene = reader(table_, sources_);
    memory_->files = std::exchange(sources_.read, {});
    return scene;
  }

  [[nodiscard]] nb::object tree() const;

 private:
  using Place = std::shared_ptr<const std::string>;

  template <class Add>
  void add_node(nb::handle value, Place place, const Add& add);
  toml::table table_of(const nb::dict& entries, const Place& place);
  toml::array list_of(const nb::list& entries, const Place& place);

  toml::table table_;
  SceneSources sources_;
  std::map<const Bulk*, std::string> bulk_names_;
  std::shared_ptr<FileMemory> memory_;
};

}  // namespace fulgor::python
