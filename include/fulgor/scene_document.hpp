// Scenes as trees of keys and values, for a front end in another language. A tree goes through the readers of scene
// files, so it has their keys, their checks and their messages. Every function throws InputError for bad input.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "fulgor/dynamics/scene.hpp"
#include "fulgor/optics/scene.hpp"
#include "fulgor/radiance/scene.hpp"

namespace fulgor {

/// Arrays in place of a file, with lengths in the scene's units. A document moves them into the scene that it reads.
using BulkData = std::variant<Mesh, Poses, CellMesh, Soup, optics::RaySet, optics::Picture, radiance::Regions,
                              radiance::AtmosphereProfile, radiance::RayList, radiance::Curve, radiance::PartitionSums,
                              radiance::AbsorptionTable, radiance::LineList>;

struct SceneNode {
  using List = std::vector<SceneNode>;
  using Table = std::map<std::string, SceneNode>;

  std::string place;  ///< Where it was written, for messages. Empty: the place of the node that holds it.
  /// It is std::monostate for a date in a file, which no key takes.
  std::variant<std::monostate, bool, std::int64_t, double, std::string, std::shared_ptr<BulkData>, List, Table> value;
};

/// Remembers the files that a scene named when it was last read, so that unchanged ones are not read again. Copies
/// share one memory, and threads take turns.
class FileMemory {
 public:
  FileMemory();

 private:
  friend class SceneDocument;
  struct Inside;
  std::shared_ptr<Inside> inside_;
};

class SceneDocument {
 public:
  /// `tree` holds a table. Files that it names are relative to the working directory.
  explicit SceneDocument(const SceneNode& tree, FileMemory memory = {});
  /// Parses a scene file. Each override is "KEY=VALUE", as for `--set`.
  SceneDocument(const std::filesystem::path& file, const std::vector<std::string>& overrides, FileMemory memory = {});
  SceneDocument(SceneDocument&& other) noexcept;
  SceneDocument& operator=(SceneDocument&& other) noexcept;
  ~SceneDocument();

  /// `Scene` is that of optics, radiance or dynamics. It checks the keys and their types.
  template <class Scene>
  Scene read();

  /// The keys as they were written, with no defaults filled in.
  [[nodiscard]] SceneNode tree() const;

 private:
  struct Inside;
  std::unique_ptr<Inside> inside_;
};

/// All the keys of a scene that has no bulk data, such as a ghost study. Their places are lines of `name`.
SceneNode tree_of(const optics::Scene& scene, const std::string& name);

}  // namespace fulgor
