// The keys of an optics scene file, stated once for the reader and the writer.
//
// A Table is a TableReader or a TableWriter. It offers
//   required(key, value)  always written, and an error if it is missing
//   optional(key, value)  always written, so that a saved scene does not depend on defaults
//   rare(key, value)      written only if it is not zero, empty or unset
//   from_file(...)        a `file` key for small data, which is written back under other keys
//   bulk(key, ...)        a key that may name a file of bulk data, which is written back as a file of fulgor's own
//   stored(...)           the same for a `file` key that must be there
#pragma once

#include "fulgor/optics/scene.hpp"
#include "io/stored/poses_file.hpp"
#include "optics/io/detector_keys.hpp"
#include "optics/io/finish_keys.hpp"
#include "optics/io/lens_keys.hpp"
#include "optics/io/source_keys.hpp"
#include "schema/shape_keys.hpp"

namespace fulgor {

template <class Table>
void describe(Table& table, InstancesFrom& from) {
  table.required("fill", from.fill);
  table.need("result");
  table.bulk("result", from.poses, from.fill,
             [&](const NamedFile& result) { return read_poses(result, from.fill, from.origin.of("fill")); });
}

}  // namespace fulgor

namespace fulgor::optics {

inline Words words_of(Mode /*any*/) { return {"split", "monte-carlo"}; }
inline Words words_of(BelowMin /*any*/) { return {"roulette", "drop"}; }
inline Words words_of(Sampler /*any*/) { return {"sobol", "random"}; }
inline Words words_of(Reflection /*any*/) { return {"intended", "stray"}; }
inline Words words_of(Allocate /*any*/) { return {"manual", "auto"}; }

template <class Table>
void describe(Table& table, TraceSettings& trace) {
  table.optional("rays", trace.rays);
  table.optional("mode", trace.mode);
  table.optional("min_power", trace.min_power);
  table.optional("below_min", trace.below_min);
  table.optional("split_orders", trace.split_orders);
  table.optional("max_splits", trace.max_splits);
  table.optional("max_hits", trace.max_hits);
  table.optional("polarization", trace.polarization);
  table.optional("paths", trace.paths);
  table.optional("precision", trace.precision);
  table.optional("sampler", trace.sampler);
  table.optional("seed", trace.seed);
  table.rare("target_error", trace.target_error);
  table.rare("for_detector", trace.for_detector);
  table.rare("for_region", trace.for_region);
  table.rare("allocate", trace.allocate);
}

template <class Table>
void describe(Table& table, FaceSettings& face) {
  table.rare("finish", face.finish);
  table.rare("reflection", face.reflection);
  table.rare("children", face.children);
  table.rare("aim", face.aim);
  table.rare("min_power", face.min_power);
  table.rare("detector", face.detector);
}

/// A prescription's `file` is the scene reader's business, as are the `face` tables.
template <class Table>
void describe(Table& table, Object& object) {
  table.required("name", object.name);
  table.required("shape", object.shape.kind);
  describe_shape(table, object.shape);
  table.rare("parent", object.parent);
  table.optional("position", object.position);
  table.rare("rotation", object.rotation);
  table.rare("instances", object.instances);
  table.rare("instances_from", object.instances_from);
  table.rare("array", object.array);
  table.rare("finish", object.finish);
  table.rare("reflection", object.reflection);
  table.rare("children", object.children);
  table.rare("aim", object.aim);
  table.rare("min_power", object.min_power);
  if (object.shape.kind == ShapeKind::mesh) {
    table.rare("finish_by_part", object.finish_by_part);
    table.rare("finish_by_color", object.finish_by_color);
  }
  if (object.shape.kind == ShapeKind::prescription) {
    table.optional("edge_finish", object.prescription.edge_finish);
    table.optional("barrel", object.prescription.barrel);
    table.rare("image", object.prescription.image);
    table.optional("surfaces", object.prescription.surfaces);
  } else {
    table.rare("material", object.material);
    table.rare("detector", object.detector);
  }
}

}  // namespace fulgor::optics
