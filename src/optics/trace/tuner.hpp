// Gives a model all that says how to sample: the trace's settings, and the children, aims and thresholds of its faces.
#pragma once

#include <map>

#include "optics/trace/sightlines.hpp"

namespace fulgor::optics {

/// Whether a source's directions have a density that an aim can be weighed against.
bool can_be_aimed(const Source& source);

/// It remembers the images that it has found, so all its models must have one geometry.
class Tuner {
 public:
  /// `scene` is the model's own but for its sampling. Throws InputError for an aim that cannot be used.
  void tune(Model& model, const Scene& scene);

  /// Where the flat face of an aim appears from the other faces.
  const Sightlines& sightlines(const Model& model, const Aim& aim);

 private:
  std::map<std::pair<std::string, std::optional<Region>>, Sightlines> sightlines_;
};

}  // namespace fulgor::optics
