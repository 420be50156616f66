// The keys of detectors.
#pragma once

#include "fulgor/optics/detector.hpp"
#include "io/named_file.hpp"

namespace fulgor::optics {

inline Words words_of(ExportFormat /*any*/) { return {"csv", "fits", "ies", "tm25", "sdf"}; }

template <class Table>
void describe(Table& table, SpectrumBins& spectrum) {
  table.optional("range", spectrum.range);
  table.optional("bins", spectrum.bins);
}

template <class Table>
void describe(Table& table, Detector& detector) {
  table.optional("pixels", detector.pixels);
  table.rare("ghosts", detector.ghosts);
  table.rare("color", detector.color);
  table.rare("stokes", detector.stokes);
  table.rare("spectrum", detector.spectrum);
  table.rare("filter", detector.filter);
  table.rare("export", detector.exports);
  if (Table::kReads || !detector.exports.empty()) table.optional("most_rays", detector.most_rays);
}

template <class Table>
void describe(Table& table, FarField& far_field) {
  table.required("name", far_field.name);
  table.optional("direction", far_field.direction);
  table.rare("roll", far_field.roll);
  table.optional("half_angle", far_field.half_angle);
  describe(table, far_field.detector);
  far_field.detector.origin = far_field.origin;
}

}  // namespace fulgor::optics
