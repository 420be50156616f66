// The objects of a scene as triangles, within a budget.
#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/words.hpp"
#include "geometry/coarsen.hpp"
#include "geometry/facets.hpp"
#include "optics/detectors/detector_layout.hpp"
#include "optics/io/results/page_data.hpp"

namespace fulgor::optics {
namespace {

/// Steps to a circle, from the finest. Multiples of 4 put vertices in the planes of the usual sections.
constexpr std::array kArounds{64, 48, 32, 24, 16, 12, 8, 4};
constexpr int kMinSmoothAround = 24;

/// Of one form. Copies cost the browser, but only forms cost bytes.
constexpr std::size_t kMaxFormTriangles = 100'000;

const char* look_name(const FaceFinishes& look) {
  const auto any = [&](auto has) { return has(*look.finishes[0]) || has(*look.finishes[1]); };
  if (look.detector) return "detector";
  if (look.is_opening) return "opening";
  if (any([](const Finish& f) { return f.grating.has_value(); })) return "grating";
  if (any([](const Finish& f) { return !f.metal.empty() || f.reflect > max(f.transmit, 0.5); })) return "mirror";
  if (any([](const Finish& f) {
        return f.coating || f.transmit > 0 || f.table || f.polarizer || f.retarder || f.focal_length;
      }))
    return "clear";
  return any([](const Finish& f) { return !f.scatter.empty() || f.reflect > 0; }) ? "scattering" : "black";
}

/// Where the pixels of a face's detector lie, in the frame of its form.
PageJson map_of(const Form& form, std::size_t face) {
  const DetectorLayout layout = lay_out_detector(form.looks[face].detector_name, {.pixels{1, 1}}, form.body, face, 1);
  const auto& [axes, origin] = layout.frame;
  return {{"detector", layout.name},     {"is_round", layout.layout == MapLayout::round},
          {"origin", to_vector(origin)}, {"axes", {to_vector(axes.x), to_vector(axes.y), to_vector(axes.z)}},
          {"center", layout.center},     {"size", layout.size}};
}

struct DrawnForm {
  const Form* form;
  int object;
  std::vector<Pose> poses;
  std::size_t wanted = 0;  ///< Triangles of all its copies, in full detail.
};

std::size_t finest_count(const Body& body) {
  if (body.mesh) return min(body.mesh->triangles.size(), kMaxFormTriangles);
  std::size_t count = 0;
  for (const BodyFace& face : body.faces) {
    const bool is_ruled = face.patch.kind == PatchKind::cone || is_flat(face.patch);
    count += std::size_t(kArounds[0]) * (is_ruled ? 2 : kArounds[0]);
  }
  return count;
}

class GeometryWriter {
 public:
  explicit GeometryWriter(const Assembly& assembly) : assembly_(assembly) {}

  PageJson write() {
    std::vector<DrawnForm> forms = gathered();
    // The modest come first, and what they leave of their share goes to the others.
    std::ranges::stable_sort(forms, {}, &DrawnForm::wanted);
    PageJson drawn = PageJson::array();
    for (std::size_t i = 0; i < forms.size(); ++i) add(forms[i], left_ / (forms.size() - i), drawn);
    PageJson notes = PageJson::array();
    remove_repeats(simplified_);
    remove_repeats(thinned_);
    if (!simplified_.empty())
      notes.push_back(formatted("Simplified for this page, but not for tracing: {}.", listed(simplified_, 8)));
    if (!thinned_.empty())
      notes.push_back(formatted("{} of {} bodies are not drawn. They belong to {}.", left_out_,
                                assembly_.object_part_count, listed(thinned_, 8)));
    return {{"forms", std::move(drawn)}, {"sources", sources()}, {"notes", notes}};
  }

 private:
  [[nodiscard]] std::vector<DrawnForm> gathered() const {
    std::vector<DrawnForm> forms;
    std::map<const Form*, std::size_t> rows;
    for (const Part& part : assembly_.parts_in({0, assembly_.object_part_count})) {
      const auto [row, is_new] = rows.try_emplace(part.form, forms.size());
      if (is_new) forms.push_back({part.form, part.object});
      forms[row->second].poses.push_back(part.pose);
    }
    for (DrawnForm& each : forms) each.wanted = finest_count(each.form->body) * each.poses.size();
    return forms;
  }

  /// As many as `most`, if its shape allows.
  Triangulation triangles_of(const DrawnForm& drawn, std::size_t most) {
    const Body& body = drawn.form->body;
    const std::string& name = assembly_.objects[drawn.object].name;
    if (body.mesh) {
      if (body.mesh->triangles.size() <= most) return {body.mesh->vertices, body.mesh->triangles, body.mesh->face_of};
      simplified_.push_back(name);
      return coarsened(*body.mesh, most);
    }
    Triangulation made = facets_of(body, kArounds.back());
    const std::size_t coarsest = made.triangles.size();
    int around = kArounds.back();
    for (std::size_t level = kArounds.size() - 1; level-- > 0;) {
      Triangulation finer = facets_of(body, kArounds.at(level));
      if (finer.triangles.size() == coarsest && level + 2 < kArounds.size()) return made;  // It has nothing round.
      if (finer.triangles.size() > max(most, coarsest)) break;
      made = std::move(finer);
      around = kArounds.at(level);
    }
    if (around < kMinSmoothAround) simplified_.push_back(name);
    return made;
  }

  void add(const DrawnForm& drawn, std::size_t share, PageJson& all) {
    const std::size_t copies = drawn.poses.size();
    const Triangulation made = triangles_of(drawn, min(share / copies, kMaxFormTriangles));
    const std::size_t each = max(made.triangles.size(), std::size_t{1});
    const std::size_t shown = min(copies, share / each);
    left_ -= shown * each;
    left_out_ += copies - shown;
    if (shown < copies) thinned_.push_back(assembly_.objects[drawn.object].name);
    if (shown == 0) return;

    const Rounding rounded(drawn.form->size());
    const Rounding turn(1);
    std::vector<double> vertices, poses;
    for (const Point p : made.vertices) vertices.insert(vertices.end(), {rounded(p.x), rounded(p.y), rounded(p.z)});
    for (std::size_t i = 0; i < shown; ++i) {
      const auto& [axes, origin] = drawn.poses[i * copies / shown];
      for (const Point axis : {axes.x, axes.y, axes.z})
        poses.insert(poses.end(), {turn(axis.x), turn(axis.y), turn(axis.z)});
      poses.insert(poses.end(), {rounded(origin.x), rounded(origin.y), rounded(origin.z)});
    }
    all.push_back({{"object", assembly_.objects[drawn.object].name},
                   {"vertices", vertices},
                   {"poses", poses},
                   {"faces", faces_of(*drawn.form, made)}});
  }

  static PageJson faces_of(const Form& form, const Triangulation& made) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> corners;
    for (std::size_t i = 0; i < made.triangles.size(); ++i)
      std::ranges::copy(made.triangles[i], std::back_inserter(corners[made.face_of[i]]));
    PageJson faces = PageJson::array();
    std::map<std::string, PageJson> maps;
    for (const auto& [row, triangles] : corners) {
      const BodyFace& face = form.body.faces[row];
      PageJson solids = PageJson::array();
      for (const Side& side : face.sides)
        if (form.is_solid(side.cell)) solids.push_back(side.cell);
      faces.push_back(
          {{"name", face.name}, {"look", look_name(form.looks[row])}, {"solids", solids}, {"triangles", triangles}});
      if (form.looks[row].detector)
        faces.back()["map"] = maps.contains(face.name) ? maps[face.name] : maps[face.name] = map_of(form, row);
    }
    return faces;
  }

  /// Those on the faces of objects have no place of their own.
  [[nodiscard]] PageJson sources() const {
    PageJson all = PageJson::array();
    for (std::size_t i = 0; i < assembly_.sources.size(); ++i) {
      const PlacedSource& placed = assembly_.sources[i];
      if (placed.part < 0) continue;
      all.push_back({{"name", placed.source->name.empty() ? std::to_string(i + 1) : placed.source->name},
                     {"position", to_vector(assembly_.parts[placed.part].pose.to_parent({0, 0, -placed.lead}))}});
    }
    return all;
  }

  const Assembly& assembly_;
  std::size_t left_ = kMaxPageTriangles;
  std::size_t left_out_ = 0;
  std::vector<std::string> simplified_, thinned_;
};

}  // namespace

PageJson geometry_data(const Assembly& assembly) { return GeometryWriter(assembly).write(); }

}  // namespace fulgor::optics
