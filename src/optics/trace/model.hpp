// A checked scene, flattened into what kernels read.
#pragma once

#include <cstring>
#include <string>
#include <variant>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/optics/scene.hpp"
#include "optics/detectors/detector_layout.hpp"
#include "optics/kernel/features.hpp"
#include "optics/kernel/scene_view.hpp"
#include "optics/scene/named_faces.hpp"
#include "optics/sources/source_share.hpp"

namespace fulgor::optics {

/// A question about one detector. The model has no other, and that one keeps nothing but irradiance.
struct Focus {
  std::string detector;          ///< The detector's name, or empty for the scene's only one.
  std::optional<Region> region;  ///< If set, the detector records nothing outside this region.
  std::string filter;            ///< A path filter that applies besides the detector's own.
  bool has_pixels = true;        ///< If false, it has just enough pixels to keep lanes from all adding to one.
  bool keeps_path_table = false;
  bool meets_every_wall = false;
};

struct Model {
  TraceSettings settings;
  LengthUnit units = LengthUnit::mm;
  Features features{};
  std::vector<Quad> block, bulk, tuning;
  std::variant<SceneView<float>, SceneView<double>> view;  ///< Its blocks are null until a device has a copy.
  u32 longest_step = 1;  ///< About the most work in one step of a ray, in tests of a face.
  Names names;
  std::map<std::string, FarField> far_fields;
  bool keeps_path_table = false;
  bool serves_any_sampling = false;  ///< Its features are enough for any tuning, so that one kernel serves them all.
  double least_min_power = 1;        ///< The lowest `min_power` of any face.
  std::vector<DetectorLayout> detectors;
  u32 cell_count = 0;  ///< The number of cells of all detectors together.
  double power = 0;    ///< The power of all sources, in W.
  std::vector<SourceShare> sources;
  bool has_random_sources = false;
  bool has_source_on_edge = false;  ///< A point source lies on an edge of a solid, so all its rays pass close by that.
  bool has_weighted_sources = false;  ///< Source rays are of unequal power, even without aims.
  Diagnostics diagnostics;

  [[nodiscard]] u32 account_count() const { return kFirstObject + u32(names.objects.size()); }
  [[nodiscard]] Precision precision() const { return view.index() == 0 ? Precision::float32 : Precision::float64; }
  /// The name of each source, or else its number from 1.
  [[nodiscard]] std::vector<std::string> source_names() const;
};

/// Throws InputError if the scene cannot be traced.
Model make_model(const Scene& scene, const std::optional<Focus>& focus = {});

/// Adds rows to one of a model's blocks, and returns where they start.
template <class Row>
u32 append(std::vector<Quad>& block, const std::vector<Row>& rows) {
  const std::size_t first = block.size();
  block.resize(first + (rows.size() * sizeof(Row) + sizeof(Quad) - 1) / sizeof(Quad));
  if (!rows.empty()) std::memcpy(&block[first], rows.data(), rows.size() * sizeof(Row));
  return u32(first);
}

}  // namespace fulgor::optics
