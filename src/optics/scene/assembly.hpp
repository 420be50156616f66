// A scene with its names resolved and its shapes made into faces, still in double precision.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "optics/lens/solid_lens.hpp"
#include "optics/materials/materials.hpp"
#include "optics/scene/form.hpp"

namespace fulgor::optics {

/// One copy of a form.
struct Part {
  const Form* form;
  Pose pose;
  int object = -1;  ///< Or -1 for a source.
};

struct PlacedObject {
  std::string name;
  Range parts;
  std::optional<LensSequence> sequence;  ///< Of a prescription that needs one.
  int image_part = -1;                   ///< Of a prescription that has an image.
  std::optional<Part> optics;            ///< Such a prescription without the barrel up to its image.
};

struct PlacedSource {
  const Source* source;
  Basis<double> parent_axes;
  Basis<double> axes;
  Range parts;      ///< Those of the object that emits, if one does.
  int part = -1;    ///< Its own, which no ray can meet. It has none if it emits from the faces of an object.
  double lead = 0;  ///< How far that lies ahead of the source itself.
};

/// It points into its scene.
struct Assembly {
  LengthUnit units;
  std::deque<Form> forms;
  std::deque<Finish> finishes;  ///< Those that the scene only implies.
  std::vector<Part> parts;      ///< Of the objects in the scene's order, and then of the sources.
  int object_part_count = 0;
  std::vector<PlacedObject> objects;
  std::vector<PlacedSource> sources;
  MediumList media;
  Diagnostics diagnostics;
  bool meets_every_wall = false;  ///< Even a black one, where only the sum that it takes matters.

  /// Throws InputError, at `place`, if there is none.
  [[nodiscard]] const PlacedObject& object_named(const std::string& name, const std::string& place) const;
  [[nodiscard]] std::span<const Part> parts_in(Range range) const {
    return std::span(parts).subspan(range.first, range.size());
  }
};

/// Along the axes of the first.
Box bounds_around(std::span<const Part> parts);

/// The radius of a sphere about `center` that holds them.
double reach_from(Point center, std::span<const Part> parts);

/// For a scene that has been checked. Throws InputError for a name that stands for nothing.
Assembly assemble(const Scene& scene);

}  // namespace fulgor::optics
