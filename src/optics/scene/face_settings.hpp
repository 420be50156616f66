#pragma once

#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

/// The settings of the faces of an object, or of a lens's image. Null if there is no such name.
inline std::map<std::string, FaceSettings>* faces_of(Scene& scene, const std::string& name) {
  for (Object& object : scene.objects) {
    if (object.name == name) return &object.faces;
    if (auto& image = object.prescription.image; image && image->name == name) return &image->faces;
  }
  return nullptr;
}

}  // namespace fulgor::optics
