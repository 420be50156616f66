#include "optics/io/results/view_report.hpp"

#include <set>

#include "core/format.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "io/results/summary_json.hpp"
#include "io/results/summary_lines.hpp"
#include "optics/io/results/page_data.hpp"
#include "optics/trace/sample_rays.hpp"

namespace fulgor::optics {
namespace {

constexpr int kPreviewRays = 48;
constexpr std::size_t kMaxViewLines = 20;

constexpr const char* kSearchLimits =
    "The search can miss an overlap shallower than about 1 % of a curved object's size, and looks only between "
    "objects and their copies, not within one. Solids that only touch, and a surface wholly inside a solid, are not "
    "flagged.";

struct ListedObject {
  std::string name;
  std::size_t copies;
  std::vector<std::string> faces;
};

std::vector<ListedObject> listed_objects(const Assembly& assembly) {
  std::vector<ListedObject> objects;
  for (const PlacedObject& object : assembly.objects) {
    std::set<const Form*> forms;
    std::vector<std::string> faces;
    for (const Part& part : assembly.parts_in(object.parts))
      if (forms.insert(part.form).second)
        for (const BodyFace& face : part.form->body.faces) faces.push_back(face.name);
    remove_repeats(faces);
    objects.push_back({object.name, object.parts.size() / forms.size(), faces});
  }
  return objects;
}

std::string place_of(Point point, const Rounding& rounded) {
  const auto shown = [&](double value) { return rounded(value) + 0.0; };  // Never -0.
  return formatted("({:.5g}, {:.5g}, {:.5g})", shown(point.x), shown(point.y), shown(point.z));
}

/// A line for each solid, but for a mesh that is nothing more than one.
std::vector<std::string> solid_lines(const Preview& preview, const Rounding& rounded) {
  std::vector<std::string> lines;
  for (const auto& [object, solids] : preview.solids) {
    for (const auto& [number, part, faces, bounds] : solids)
      if (solids.size() > 1 || number > 1 || !part.empty())
        lines.push_back(formatted("{} of {}{}; from {} to {}; faces {}", number, object,
                                  part.empty() ? "" : ", part " + in_quotes(part), place_of(bounds.low, rounded),
                                  place_of(bounds.high, rounded), listed(faces, 6)));
  }
  return lines;
}

std::string sentence_of(const Overlap& overlap, const Rounding& rounded) {
  const auto& [first, second] = overlap.objects;
  const std::string place = place_of(overlap.at, rounded);
  if (overlap.kind == OverlapKind::solids) {
    if (first == second) return formatted("Two solids of {} overlap at {}. There the later one wins.", first, place);
    return formatted("The solids {0} and {1} overlap at {2}. There {1} wins, being the later.", first, second, place);
  }
  const std::string pair = formatted("{}.{} and {}.{}{}", first, overlap.faces[0], second, overlap.faces[1],
                                     first == second ? " of another copy" : "");
  if (overlap.kind == OverlapKind::crossing) return formatted("{} cross at {}.", pair, place);
  return formatted("{} lie on one another at {}. There light meets only one of them.", pair, place);
}

PageJson view_summary(const Preview& preview) {
  nlohmann::json objects = nlohmann::json::object();  // A tree, since there may be thousands.
  for (const auto& [name, copies, faces] : listed_objects(preview.assembly))
    objects[name] = {{"copies", copies}, {"faces", faces}};
  for (const auto& [name, solids] : preview.solids)
    for (const auto& [number, part, faces, bounds] : solids)
      objects[name]["solids"].push_back({{"number", number},
                                         {"part", part},
                                         {"faces", faces},
                                         {"from", to_vector(bounds.low)},
                                         {"to", to_vector(bounds.high)}});
  const Rounding rounded(size_of(preview.assembly));
  PageJson overlaps = PageJson::array();
  for (const Overlap& overlap : preview.overlaps.found) {
    overlaps.push_back({{"kind", std::array{"solids", "crossing", "coinciding"}.at(std::size_t(overlap.kind))},
                        {"objects", overlap.objects},
                        {"at", to_vector(overlap.at)},
                        {"text", sentence_of(overlap, rounded)}});
    if (overlap.kind != OverlapKind::solids) overlaps.back()["faces"] = overlap.faces;
  }
  return {{"format", kViewFormat},
          {"command", "view"},
          {"units", name_of(preview.assembly.units)},
          {"objects", objects},
          {"overlaps", overlaps},
          {"search_complete", preview.overlaps.is_complete},
          {"search_limits", kSearchLimits},
          {"warnings", preview.diagnostics.lines(Severity::warning)},
          {"notes", preview.diagnostics.lines(Severity::note)}};
}

}  // namespace

Preview preview_of(const Scene& scene) {
  const Model model = make_model(scene);
  Preview preview{.assembly = assemble(scene), .diagnostics = model.diagnostics};
  for (const Object& object : scene.objects)
    if (object.shape.kind == ShapeKind::mesh) preview.solids[object.name] = kept_solids(object.shape, scene.units);
  preview.overlaps = find_overlaps(preview.assembly);
  if (!preview.overlaps.is_complete)
    preview.diagnostics.warn("",
                             "The search for overlaps reached its limit of work, so later objects were not examined.",
                             "View fewer at a time.");
  preview.rays = first_rays(model, kPreviewRays, size_of(preview.assembly) / 5);
  return preview;
}

std::string view_text(const Preview& preview, const std::filesystem::path& page) {
  std::string text;
  const auto add = [&](std::string_view label, const std::string& line) { text += summary_line(label, line); };
  const auto add_some = [&](std::string_view label, const auto& rows, const auto& line_of) {
    for (std::size_t i = 0; i < min(rows.size(), kMaxViewLines); ++i) add(label, line_of(rows[i]));
    if (rows.size() > kMaxViewLines) add("", formatted("and {} more with --json", rows.size() - kMaxViewLines));
  };
  add_some("object", listed_objects(preview.assembly), [](const ListedObject& object) {
    return formatted("{}{}; faces {}", object.name, object.copies > 1 ? formatted(", {} copies", object.copies) : "",
                     listed(object.faces, 40));
  });
  const Rounding rounded(size_of(preview.assembly));
  add_some("solid", solid_lines(preview, rounded), std::identity());
  add_some("overlap", preview.overlaps.found, [&](const Overlap& overlap) { return sentence_of(overlap, rounded); });
  if (preview.overlaps.found.empty())
    add("overlaps", preview.overlaps.is_complete ? "None was found." : "None was found before the search stopped.");
  add("", kSearchLimits);
  text += diagnostic_lines(preview.diagnostics);
  add("page", page.string());
  return text;
}

std::string view_json(const Preview& preview, const std::filesystem::path& page) {
  PageJson summary = view_summary(preview);
  summary["page"] = page.string();
  return json_text(summary);
}

std::string view_page(const Preview& preview, const std::string& title) {
  PageJson data = view_summary(preview);
  data["geometry"] = geometry_data(preview.assembly);
  data["rays"] = Rounding(size_of(preview.assembly))(preview.rays);
  return page_with("view", title, std::move(data));
}

}  // namespace fulgor::optics
