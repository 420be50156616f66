// Which glass a name stands for, when catalogues and the built-in table offer several.
#pragma once

#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "optics/io/agf.hpp"
#include "optics/io/zmx.hpp"

namespace fulgor::optics {

/// It puts the glasses that it chooses into the materials of a scene. The scene's own materials always come first.
class GlassChooser {
 public:
  /// `scene` and `diagnostics` must outlive it.
  GlassChooser(std::vector<Catalog> catalogs, Scene& scene, Diagnostics& diagnostics);

  /// For a name in a scene: the first catalogue that has it, the built-in table, and then the same for its newer name.
  void take(const std::string& name);

  /// For a glass of a lens file, whose GCAT line names the `makers`. Returns its name in the scene. Throws InputError
  /// if only another maker has a glass of that name, and nothing shows that it is the same.
  std::string take(const ZmxGlass& glass, const std::vector<std::string>& makers);

 private:
  struct Offer {
    std::string name;
    std::string maker;       ///< Empty for a material that no one maker has.
    const Catalog* catalog;  ///< Null if it is built in.
    const Material* material;
  };

  /// In the order in which a scene takes them.
  [[nodiscard]] std::vector<Offer> offers(const std::string& name) const;
  [[nodiscard]] Material material_of(const Offer& offer) const;
  void report(const ZmxGlass& glass, const Offer& chosen, const std::vector<std::string>& makers) const;

  std::vector<Catalog> catalogs_;
  Scene& scene_;
  Diagnostics& diagnostics_;
  Materials own_;
};

}  // namespace fulgor::optics
