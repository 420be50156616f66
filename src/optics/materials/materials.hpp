// What a material's name stands for: one of the scene's, or a built-in glass.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

struct NamedMaterial {
  std::string name;
  Material material;
};

/// The built-in glasses, by their names in upper case.
const std::map<std::string, Material>& built_in_glasses();

/// The catalogue that has a built-in glass, as lens files name it. Empty for a material that no one maker has.
std::string maker_of(const std::string& built_in_name);

/// The name of the glass that replaced an older one: N-BK7 for BK7.
std::string newer_glass_name(const std::string& name);
std::string newer_glass_note(const std::string& name);

/// Finds the material of a name, which is unset for air. Taking a newer equivalent adds a note. Throws InputError, at
/// `origin`, for an unknown name.
std::optional<NamedMaterial> find_material(const std::map<std::string, Material>& materials,
                                           const MaterialChoice& choice, const Origin& origin,
                                           Diagnostics& diagnostics);

/// The materials that a scene uses, each once. The first is air.
class MediumList {
 public:
  /// The row of the material that find_material gives. It is added if it is new.
  int row_of(const std::map<std::string, Material>& materials, const MaterialChoice& choice, const Origin& origin,
             Diagnostics& diagnostics);
  int add(NamedMaterial medium);

  [[nodiscard]] const std::vector<NamedMaterial>& rows() const { return rows_; }

 private:
  std::vector<NamedMaterial> rows_{{"air", {}}};
  std::map<MaterialChoice, int> known_;
};

}  // namespace fulgor::optics
