#include "optics/scene/named_faces.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/words.hpp"
#include "geometry/cap.hpp"
#include "optics/kernel/path_history.hpp"
#include "optics/scene/face_finishes.hpp"

namespace fulgor::optics {
namespace {

/// Faces of one name may have several gratings. Their orders are listed as they first come.
void note_orders(const Grating& grating, NamedFace& face) {
  constexpr std::size_t kMaxOrders = (1U << kEventKindBits) - kDiffract;
  const std::set<std::int64_t> known(face.orders.begin(), face.orders.end());
  for (const GratingOrder& order : grating.orders)
    if (!known.contains(order.order)) face.orders.push_back(order.order);
  if (face.orders.size() > kMaxOrders)
    throw InputError(
        grating.origin.of("orders"),
        formatted("the gratings on the faces named {} have over {} different orders", in_quotes(face.name), kMaxOrders),
        "Give them to objects of their own");
}

void note_finish(const Finish& finish, NamedFace& face) {
  face.scatter_lobes = max(face.scatter_lobes, 2 * int(finish.scatter.size()));
  for (const Scatter& scatter : finish.scatter) {
    face.children = max(face.children, scatter.children);
    face.transmits |= scatter.transmit > 0 || (scatter.table && scatter.table->transmits);
    for (const Aim& aim : scatter.aim) {
      const auto is_same = [&](const Aim& other) {
        return other.object == aim.object && other.image == aim.image && other.region == aim.region;
      };
      if (std::ranges::none_of(face.aims, is_same)) face.aims.push_back(aim);
    }
  }
  if (finish.grating) note_orders(*finish.grating, face);
  if (finish.focal_length)  // It spreads light as a mirror of that focal length does.
    face.normal_spread =
        max(face.normal_spread, std::atan(length(face.bounds.half) / std::abs(*finish.focal_length)) / 2);
  const bool is_clear = may_transmit(finish);
  face.transmits |= is_clear;
  face.is_specular |= is_clear || finish.reflect > 0 || !finish.metal.empty() || finish.grating;
}

struct FaceMeasure {
  double area = 0, hole_area = 0, normal_spread = 0;
};

/// The greatest angle between a patch's normals and its axis.
double normal_spread_of(const Patch& patch) {
  if (patch.freeform) return std::atan(steepest_slope(patch));
  if (patch.kind == PatchKind::cap)
    return std::atan(std::abs(patch.profile.at(square(patch.radius)).slope_over_r * patch.radius));
  if (patch.kind != PatchKind::toroid) return kPi<double> / 2;
  const Point first = patch.meridian->at(0).direction;
  const double slope = std::atan(first.y / first.x);
  return min(max(std::abs(slope), std::abs(slope + patch.meridian->turn)), kPi<double> / 2);
}

std::vector<FaceMeasure> measures_of(const Body& body) {
  std::vector<FaceMeasure> measures;
  for (const BodyFace& face : body.faces) {
    const Patch& patch = face.patch;
    measures.push_back({projected_area(patch), kPi<double> * square(patch.inner_radius), normal_spread_of(patch)});
  }
  if (!body.mesh) return measures;
  std::vector<Point> mean_normals(measures.size());
  measures.assign(measures.size(), {});
  for (std::size_t triangle = 0; triangle < body.mesh->triangles.size(); ++triangle) {
    const Point normal = body.mesh->area_normal(triangle) * 0.5;
    const std::uint32_t face = body.mesh->face_of[triangle];
    measures[face].area += length(normal);
    mean_normals[face] = mean_normals[face] + normal;
  }
  for (std::size_t face = 0; face < measures.size(); ++face)
    measures[face].normal_spread = std::acos(min(length(mean_normals[face]) / measures[face].area, 1.0));
  return measures;
}

class FaceNamer {
 public:
  FaceNamer(const Assembly& assembly, bool has_volume_scatter, std::vector<int>& labels)
      : assembly_(assembly), has_volume_scatter_(has_volume_scatter), labels_(labels) {}

  Names name_all() {
    for (const PlacedObject& object : assembly_.objects) add(object);
    return std::move(names_);
  }

 private:
  void add(const PlacedObject& placed) {
    const std::span parts = assembly_.parts_in(placed.parts);
    const Box bounds = bounds_around(parts);
    NamedObject& object = names_.objects.emplace_back(placed.name, Range{int(names_.faces.size()), 0}, bounds,
                                                      reach_from(bounds.pose.origin, parts));
    std::map<std::string_view, int> known;
    std::set<std::pair<int, const Finish*>> noted;
    for (const Part& part : parts) {
      const Form& form = *part.form;
      std::vector<FaceMeasure>& measures = measures_[&form];
      if (measures.empty()) measures = measures_of(form.body);
      for (std::size_t i = 0; i < form.body.faces.size(); ++i) {
        const BodyFace& face = form.body.faces[i];
        const auto [found, is_new] = known.try_emplace(face.name, int(names_.faces.size()));
        if (is_new) names_.faces.push_back({.object = part.object, .name = face.name, .part = face.part});
        NamedFace& named = names_.faces[found->second];
        named.bounds = is_new ? part.pose * form.face_bounds[i] : bounds;
        named.flat_row = is_new && !form.body.mesh && is_flat(face.patch) ? 2 * int(labels_.size()) : -1;
        named.has_detector |= form.looks[i].detector.has_value();
        named.area += measures[i].area;
        named.hole_area += measures[i].hole_area;
        named.normal_spread = max(named.normal_spread, measures[i].normal_spread);
        for (const Finish* finish : form.looks[i].finishes)
          if (noted.emplace(found->second, finish).second) note_finish(*finish, named);
        labels_.push_back(found->second);
      }
    }
    const auto has_solid = [](const Part& part) {
      return std::ranges::any_of(part.form->media, [](int medium) { return medium != kAir; });
    };
    if (has_volume_scatter_ && std::ranges::any_of(parts, has_solid))
      names_.faces.push_back({parts.front().object, std::string(kBulkName), bounds});
    object.labels.end = int(names_.faces.size());
  }

  const Assembly& assembly_;
  bool has_volume_scatter_;
  std::vector<int>& labels_;
  Names names_;
  std::map<const Form*, std::vector<FaceMeasure>> measures_;
};

}  // namespace

Range Names::labels_of(const std::string& name, const std::string& place) const {
  const std::size_t dot = name.find('.');
  const std::string object_name = name.substr(0, dot);
  const auto object = std::ranges::find(objects, object_name, &NamedObject::name);
  std::vector<std::string> known;
  if (object == objects.end()) {
    for (const NamedObject& each : objects) known.push_back(each.name);
    throw InputError(place, formatted("there is no object {}", in_quotes(object_name)), suggest(object_name, known));
  }
  if (dot == std::string::npos) return object->labels;
  for (int label = object->labels.first; label < object->labels.end; ++label)
    if (known.emplace_back(faces[label].name) == name.substr(dot + 1)) return {label, label + 1};
  throw InputError(place, formatted("{} has no face {}", in_quotes(object_name), in_quotes(name.substr(dot + 1))),
                   "Its faces are " + listed(known));
}

Names name_faces(const Assembly& assembly, std::span<const Face> faces, int first_bulk_face, std::vector<int>& labels) {
  Names names = FaceNamer(assembly, first_bulk_face >= 0, labels).name_all();
  labels.resize(faces.size() / 2);  // Those of the sources are never read.
  for (int row = first_bulk_face; row >= 0 && row < std::ssize(faces); row += 2)
    labels[row / 2] = names.objects[assembly.parts[faces[row].part.get()].object].labels.end - 1;
  return names;
}

}  // namespace fulgor::optics
