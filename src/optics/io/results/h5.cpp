#include "core/units.hpp"
#include "io/results/archive.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/report.hpp"

namespace fulgor::optics {
namespace {

void write_power(HighFive::Group& group, const std::string& prefix, const auto& exposure) {
  write_quantity(group, prefix + "power", exposure.power, "W");
  write_quantity(group, prefix + "error", exposure.error, "W");
}

/// A path's events are the next `event_count` of all.
void write_paths(HighFive::Group group, const PathTable& table) {
  std::vector<double> powers, errors;
  std::vector<std::string> sources, faces;
  std::vector<int> event_counts, ghost_orders, scatter_orders, event_faces, event_kinds, event_orders;
  std::map<std::string, int> face_numbers;
  for (const LightPath& path : table.paths) {
    powers.push_back(path.power);
    errors.push_back(path.error);
    sources.push_back(path.source);
    ghost_orders.push_back(path.ghost_order);
    scatter_orders.push_back(path.scatter_order);
    event_counts.push_back(int(path.events.size()));
    for (const auto& [face, kind, order] : path.events) {
      const auto [known, is_new] = face_numbers.try_emplace(face, int(faces.size()));
      if (is_new) faces.push_back(face);
      event_faces.push_back(known->second);
      event_kinds.push_back(int(kind));
      event_orders.push_back(order);
    }
  }
  write_quantity(group, "power", powers, "W");
  write_quantity(group, "error", errors, "W");
  group.createDataSet("source", sources);
  group.createDataSet("faces", faces);
  for (const auto& [name, numbers] : {std::pair{"ghost_order", &ghost_orders},
                                      {"scatter_order", &scatter_orders},
                                      {"event_count", &event_counts},
                                      {"event_face", &event_faces},
                                      {"event_kind", &event_kinds},
                                      {"event_order", &event_orders}})
    write_quantity(group, name, *numbers, "1");
  write_power(group, "other/", table.other);
}

void write_detector(HighFive::Group group, const DetectorResult& detector, LengthUnit unit) {
  group.createAttribute("layout", std::string(name_of(detector.layout)));
  for (const Axis& axis : axes_of(detector, unit)) write_quantity(group, axis.name, axis.centers(), axis.unit);
  const std::vector shape{std::size_t(detector.pixels[1]), std::size_t(detector.pixels[0])};
  for (const NamedMap& map : maps_of(detector, unit)) write_array(group, map.path, map.values.data(), shape, map.unit);
  write_power(group, "", detector);
  if (detector.paths) write_paths(group.createGroup("paths"), *detector.paths);
  if (detector.region) write_power(group, "region/", *detector.region);
  if (detector.ghosts) write_power(group, "ghosts/", *detector.ghosts);
  if (detector.stokes) write_power(group, "stokes/", *detector.stokes);
  if (const auto& color = detector.color) {
    write_quantity(group, "color/lumens", color->lumens, "lm");
    write_quantity(group, "color/error", color->error, "lm");
    write_quantity(group, "color/chromaticity", std::array{color->x, color->y}, "1");
  }
  if (const auto& spectrum = detector.spectrum) {
    write_quantity(group, "spectrum/wavelength", axis_of(*spectrum).centers(), "nm");
    write_quantity(group, "spectrum/range", spectrum->range, "nm");
    write_power(group, "spectrum/", *spectrum);
  }
}

}  // namespace

void write_result_h5(const Result& result, const std::string& scene_text, const std::filesystem::path& file) {
  const LengthUnit unit = result.units;
  write_archive(file, {"trace", result.digest, scene_text}, [&](HighFive::File& h5) {
    h5.createAttribute("units", std::string(name_of(unit)));
    HighFive::Group detectors = h5.createGroup("detectors");
    for (const auto& [name, detector] : result.detectors) write_detector(detectors.createGroup(name), detector, unit);
  });
}

}  // namespace fulgor::optics
