#include "optics/scene/check/check.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"
#include "geometry/check_shape.hpp"
#include "geometry/kernel/asphere.hpp"
#include "optics/lens/layout.hpp"

namespace fulgor::optics {
namespace {

/// Names become parts of face names, file names and HDF5 paths.
void check_name(const Origin& origin, const std::string& name, std::set<std::string>& taken) {
  const auto is_unfit = [](unsigned char c) {
    return c < ' ' || std::string_view(R"(./\:*?"<>|)").find(char(c)) != std::string_view::npos;
  };
  if (name.empty() || name.size() > 100 || std::ranges::any_of(name, is_unfit)) {
    throw InputError(origin.of("name"), formatted("the name {} cannot be used", in_quotes(name)),
                     R"(Give 1 to 100 bytes, without . / \ : * ? " < > or |)");
  }
  if (!taken.insert(name).second)
    throw InputError(origin.of("name"), formatted("the name {} is used twice", in_quotes(name)),
                     "Give each its own name");
}

void check(const TraceSettings& trace) {
  const Origin& at = trace.origin;
  require_count(at, "rays", trace.rays.value_or(1), 1, kMaxRays);
  require_between(at, "min_power", trace.min_power, 1e-30, 1);
  require_count(at, "split_orders", trace.split_orders, 0, kMaxCount);
  require_count(at, "max_splits", trace.max_splits.value_or(0), 0, kMaxCount);
  require_count(at, "max_hits", trace.max_hits, 1, kMaxCount);
  if (trace.target_error) require_positive(at, "target_error", *trace.target_error, 1);
}

/// `cells` counts those of the scene so far.
void check(const Detector& detector, const TraceSettings& trace, bool is_far_field, std::int64_t& cells) {
  const Origin& at = detector.origin;
  const auto [columns, rows] = detector.pixels;
  double count =
      double(columns) * double(rows) * (1 + int(detector.ghosts) + 3 * int(detector.color) + 3 * int(detector.stokes));
  if (const auto& spectrum = detector.spectrum) {
    check_range(spectrum->origin, spectrum->range);
    require_count(spectrum->origin, "bins", spectrum->bins, 1, kMaxWavelengths);
    count += double(spectrum->bins);
  }
  if (columns < 1 || rows < 1 || count > double(kMaxPixels - cells)) {
    throw InputError(at.of("pixels"), formatted("pixels is [{}, {}]", columns, rows),
                     formatted("Give at least [1, 1], and at most {} pixels in all images together. Ghosts add one "
                               "image, and colour and Stokes three each",
                               kMaxPixels));
  }
  cells += std::int64_t(count);
  require_count(at, "most_rays", detector.most_rays, 1, kMaxExportedRays);
  if (detector.stokes && !trace.polarization)
    throw InputError(at.of("stokes"), "stokes is set, but trace.polarization is false", "Set that to true");
  if (!is_far_field && std::ranges::find(detector.exports, ExportFormat::ies) != detector.exports.end())
    throw InputError(at.of("export"), "only a far field can be exported as ies", "Add a [[far_field]]");
}

void check(const MaterialChoice& material, const Origin& origin) {
  if (const double* index = std::get_if<double>(&material)) check_index(origin, "material", *index);
}

void check(const LensSurface& surface) {
  const Origin& at = surface.origin;
  if (surface.radius && !(std::abs(*surface.radius) >= kSmallestSize))
    throw InputError(at.of("radius"), formatted("radius is {}", *surface.radius),
                     "Give the radius of curvature, or none for a flat surface");
  require_between(at, "conic", surface.conic, -1e12, 1e12);
  require_entries(at, "asphere", surface.asphere.size(), 0, kMaxAsphereTerms);
  for (const double term : surface.asphere) require_between(at, "asphere", term, -1e200, 1e200);
  if (surface.diameter != 0) require_size(at, "diameter", surface.diameter);
  require_between(at, "clear_diameter", surface.clear_diameter, 0, surface.diameter);
  if (surface.mount_diameter != 0)
    require_between(at, "mount_diameter", surface.mount_diameter, surface.diameter, kLargestSize);
  require_coordinates(at, "thickness", std::array{surface.thickness});
  require_coordinates(at, "decenter", surface.decenter);
  require_coordinates(at, "tilt", surface.tilt);
  check(surface.material, at);
  if (surface.mirror && surface.material.index() != 0)
    throw InputError(at.of("material"), "a mirror has a material",
                     "Remove it: light goes back into the medium that it came from");
  if (const auto& grating = surface.grating) {
    require_positive(grating->origin, "lines_per_mm", grating->lines_per_mm, kMaxLinesPerMm);
    require_between(grating->origin, "order", double(grating->order), -kHighestSurfaceOrder, kHighestSurfaceOrder);
  }
  if (const auto& aperture = surface.aperture) {
    for (const double side : aperture->size) require_size(aperture->origin, "size", side);
    check_hole(aperture->origin, "inner_width", aperture->inner_width, aperture->size[0]);
    require_coordinates(aperture->origin, "center", aperture->center);
  }
}

void check_mesh_labels(const Object& object) {
  const Origin& at = object.origin;
  if (object.finish_by_part.empty() && object.finish_by_color.empty()) return;
  if (object.shape.kind != ShapeKind::mesh)
    throw InputError(at.place, "only a mesh has parts and colours", "Give finishes by face");
  for (const auto& [part, finish] : object.finish_by_part)
    check_label(*object.shape.mesh, &MeshFace::part, "part", part, at.of("finish_by_part"));
  for (const auto& [color, finish] : object.finish_by_color) {
    std::string lower = color;
    for (char& c : lower) c = char(std::tolower(static_cast<unsigned char>(c)));
    check_label(*object.shape.mesh, &MeshFace::color, "colour", lower, at.of("finish_by_color"));
  }
}

void check_sampling(const auto& settings) {
  require_count(settings.origin, "children", settings.children.value_or(1), 1, kMaxCount);
  require_between(settings.origin, "min_power", settings.min_power.value_or(1), 1e-30, 1);
  if (settings.aim) optics::check(*settings.aim);
}

void check(const std::map<std::string, FaceSettings>& faces, const TraceSettings& trace, std::int64_t& cells) {
  for (const auto& [name, face] : faces) {
    check_sampling(face);
    if (face.detector) check(*face.detector, trace, false, cells);
  }
}

void check(const Object& object, const TraceSettings& trace, std::set<std::string>& names, std::int64_t& cells) {
  using enum ShapeKind;
  const Origin& at = object.origin;
  const ShapeKind kind = object.shape.kind;
  check_name(at, object.name, names);
  check_shape(at, object.shape);
  check_mesh_labels(object);
  require_coordinates(at, "position", object.position);
  require_coordinates(at, "rotation", object.rotation);
  check(object.material, at);
  if (object.material.index() != 0 && (kind == rectangle || kind == disc || kind == tube || kind == prescription)) {
    throw InputError(at.of("material"),
                     formatted("{} has a material, but its shape has no single inside", in_quotes(object.name)),
                     "Give it a closed shape, or remove the material. A metal surface takes a finish with metal");
  }
  check_sampling(object);
  if (object.detector) check(*object.detector, trace, false, cells);
  check(object.faces, trace, cells);
  if (kind != prescription) return;
  check(object.prescription, at);
  if (const auto& image = object.prescription.image) {
    check_name(image->origin, image->name, names);
    for (const double side : image->size) require_size(image->origin, "size", side);
    check(image->detector, trace, false, cells);
    check(image->faces, trace, cells);
  }
}

}  // namespace

void check(const std::vector<Aim>& aims) {
  for (const Aim& aim : aims) {
    require_entries(aim.origin, "aim", aims.size(), 0, kMaxAims);
    require_count(aim.origin, "children", aim.children.value_or(1), 1, kMaxCount);
    if (aim.region) require_coordinates(aim.origin, "region", *aim.region);
  }
}

void check_index(const Origin& origin, std::string_view key, double index) {
  require_between(origin, key, index, 1e-3, 1e3);
}

void check_wavelength(const Origin& origin, std::string_view key, double wavelength) {
  if (wavelength >= 20 && wavelength <= 1e7) return;
  throw InputError(origin.of(key), formatted("{} is {}, but it is in nm and must be from 20 to 1e7", key, wavelength),
                   "For micrometres, multiply by 1000");
}

void check_range(const Origin& origin, std::array<double, 2> wavelengths) {
  for (const double end : wavelengths) check_wavelength(origin, "range", end);
  if (wavelengths[0] >= wavelengths[1])
    throw InputError(origin.of("range"), formatted("range is [{}, {}]", wavelengths[0], wavelengths[1]),
                     "Give the shorter wavelength first");
}

void check(const Prescription& prescription, const Origin& origin) {
  require_entries(origin, "surfaces", prescription.surfaces.size(), 1, kMaxRows);
  for (const LensSurface& surface : prescription.surfaces) check(surface);
}

void check(const Scene& scene) {
  check(scene.trace);
  if (scene.sources.empty())
    throw InputError(scene.origin.place, "the scene has no source",
                     "Add a [[source]], or check that the file is whole");
  require_entries(scene.origin, "source", scene.sources.size(), 1, kMaxObjects);
  require_entries(scene.origin, "object", scene.objects.size(), 0, kMaxObjects);
  std::set<std::string> source_names;
  for (const Source& source : scene.sources)
    if (!source.name.empty()) check_name(source.origin, source.name, source_names);
  check(scene.sources, scene.trace);
  for (const Source& source : scene.sources) check(source.aim);
  for (const auto& [name, material] : scene.materials) check(material);
  for (const auto& [name, finish] : scene.finishes) check(finish, scene.trace);
  std::set<std::string> names;
  std::int64_t cells = 0;
  for (const Object& object : scene.objects) check(object, scene.trace, names, cells);
  require_entries(scene.origin, "far_field", scene.far_fields.size(), 0, kMaxRows);
  for (const FarField& far_field : scene.far_fields) {
    check_name(far_field.origin, far_field.name, names);
    require_direction(far_field.origin, "direction", far_field.direction);
    require_coordinates(far_field.origin, "roll", std::array{far_field.roll});
    require_between(far_field.origin, "half_angle", far_field.half_angle, 1e-6, 180);
    check(far_field.detector, scene.trace, true, cells);
  }
}

}  // namespace fulgor::optics
