// The keys of prescriptions.
#pragma once

#include <cmath>

#include "core/words.hpp"
#include "fulgor/optics/prescription.hpp"
#include "optics/io/detector_keys.hpp"

namespace fulgor::optics {

inline Words words_of(ApertureShape /*any*/) { return {"ellipse", "rectangle"}; }

template <class Table>
void describe(Table& table, Aperture& aperture) {
  table.optional("shape", aperture.shape);
  table.required("size", aperture.size);
  table.rare("inner_width", aperture.inner_width);
  table.rare("center", aperture.center);
  table.rare("blocks", aperture.blocks);
}

template <class Table>
void describe(Table& table, SurfaceGrating& grating) {
  table.required("lines_per_mm", grating.lines_per_mm);
  table.optional("order", grating.order);
}

template <class Table>
void describe(Table& table, LensSurface& surface) {
  table.rare("stop", surface.stop);
  table.rare("radius", surface.radius);
  if (surface.radius && std::isinf(*surface.radius)) surface.radius.reset();
  table.rare("thickness", surface.thickness);
  MaterialChoice material = surface.mirror ? "mirror" : surface.material;
  table.rare("material", material);
  const auto* name = std::get_if<std::string>(&material);
  const std::string word = name != nullptr ? upper_case(*name) : "";
  surface.mirror = word == "MIRROR";
  surface.material = surface.mirror || word == "AIR" ? MaterialChoice{} : material;
  table.rare("diameter", surface.diameter);
  table.rare("clear_diameter", surface.clear_diameter);
  table.rare("mount_diameter", surface.mount_diameter);
  table.rare("conic", surface.conic);
  table.rare("asphere", surface.asphere);
  table.rare("aperture", surface.aperture);
  table.rare("virtual", surface.is_virtual);
  table.rare("grating", surface.grating);
  table.rare("decenter", surface.decenter);
  table.rare("tilt", surface.tilt);
  table.rare("reverse_order", surface.reverse_order);
}

template <class Table>
void describe(Table& table, Image& image) {
  table.optional("name", image.name);
  table.optional("size", image.size);
  describe(table, image.detector);
  image.detector.origin = image.origin;
  table.rare("finish", image.finish);
  table.optional("barrel", image.barrel);
  table.optional("shadow", image.shadow);
}

}  // namespace fulgor::optics
