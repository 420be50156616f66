#include "optics/design/clear_way.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/format.hpp"
#include "core/words.hpp"
#include "optics/design/compare.hpp"
#include "optics/lens/wall.hpp"

namespace fulgor::optics {
namespace {

/// Each change is a trace of the whole beam.
constexpr int kMaxTrials = 200;

struct Change {
  Prescription prescription;
  Diagnostics notes;
  /// It may be kept if it only takes the light further, to another obstruction. A hole in a secondary mirror does that
  /// to the light of its shadow, and helps nothing.
  bool may_only_advance = true;
};

class WayClearer {
 public:
  WayClearer(LensDesign& design, const Materials& materials, const DesignBeam& beam, Parts parts,
             Diagnostics& diagnostics)
      : design_(design), materials_(materials), beam_(beam), parts_(parts), diagnostics_(diagnostics) {}

  void run() {
    for (std::optional<Comparison> now = compared(design_.prescription); now;) {
      layout_ = lay_out(design_.prescription);
      changes_.clear();
      for (const Obstruction& obstruction : now->obstructions) propose_for(obstruction);
      if (parts_ == Parts::all)
        for (const auto& [number, points] : now->leaks) propose_for_leak(layout_.surfaces[number - 1], points);
      now = keep_first_gain(*now);
    }
  }

 private:
  /// Unset if it cannot be made into solids. A trace then says why.
  std::optional<Comparison> compared(const Prescription& prescription) try {
    LensDesign changed = design_;
    changed.prescription = prescription;
    return compare_with_solids(changed, materials_, beam_);
  } catch (const InputError&) {
    return std::nullopt;
  }

  std::optional<Comparison> keep_first_gain(const Comparison& before) {
    for (Change& change : changes_) {
      if (++trials_ > kMaxTrials) break;
      std::optional<Comparison> after = compared(change.prescription);
      if (!after || after->carried < before.carried) continue;
      const bool advances = change.may_only_advance && after->progress > before.progress + 1e-6;
      const bool leaks_less = after->leak_count() < before.leak_count() && after->progress >= before.progress - 1e-6;
      if (after->carried == before.carried && !advances && !leaks_less) continue;
      design_.prescription = std::move(change.prescription);
      diagnostics_.add(change.notes);
      return after;
    }
    return std::nullopt;
  }

  Change& propose() { return changes_.emplace_back(design_.prescription); }

  void propose_for(const Obstruction& obstruction) {
    const std::string& face = obstruction.face;
    if (face == "image") {
      propose_for_image(obstruction);
      return;
    }
    const std::size_t bar = face.find('_');
    const std::string kind = bar == std::string::npos ? "" : face.substr(0, bar);
    const auto number = number_in<int>(face.substr(bar + 1));
    if (face == "back" || (kind == "barrel" && obstruction.due > std::ssize(layout_.surfaces))) {
      Change& change = propose();
      change.prescription.image->barrel = false;
      change.notes.note("", "The barrel ends at the last surface, since it would be in the way of the beam beyond.");
    }
    if (!number || parts_ != Parts::all) return;
    const PlacedSurface& surface = layout_.surfaces[*number - 1];
    if (kind == "mask" || (kind.empty() && !surface.is_optical())) propose_virtual(surface);
    if (kind == "mount") propose().prescription.surfaces[*number - 1].mount_diameter = 0;
    if (kind == "flange" && surface.number != obstruction.due) propose_without_flange(surface);
    if (kind.empty() && surface.row->mirror) propose_for_mirror(surface, obstruction);
    if (kind == "barrel" && obstruction.shares.contains(0) && obstruction.shares.at(0) > 0) {
      Change& change = propose();
      change.prescription.barrel = false;
      change.may_only_advance = false;
      change.notes.note(
          "", formatted("There is no barrel, since after surface {} it would be in the way of the beam.", *number));
    }
  }

  void propose_for_image(const Obstruction& obstruction) {
    if (obstruction.is_from_behind) {
      Change& change = propose();
      change.prescription.image->shadow = false;
      change.notes.note(
          "", "The image lies in the beam, which passes through it from behind. A real sensor would cast a shadow.");
      return;
    }
    double clear = kFar<double>;
    for (const Point point : obstruction.points) {
      const Point p = layout_.image.to_local(point);
      clear = min(clear, max(std::abs(p.x), std::abs(p.y)));
    }
    const double needed = kClearance * radius_around(footprint(layout_, beam_, int(layout_.surfaces.size()) + 1));
    // Rays between those that were traced may come nearer.
    const double half_width = std::max({0.8 * clear, needed, 1e-5 * design_.prescription.image->size[0]});
    if (2 * half_width < design_.prescription.image->size[0]) propose().prescription.image->size.fill(2 * half_width);
  }

  void propose_virtual(const PlacedSurface& surface) {
    if (surface.row->is_virtual) return;
    Change& change = propose();
    change.prescription.surfaces[surface.number - 1].is_virtual = true;
    change.notes.note(
        "",
        formatted(
            "No plate or paint fits at surface {}, so its aperture acts only on light that meets the faces in order.",
            surface.number));
  }

  void propose_without_flange(const PlacedSurface& surface) {
    Change& change = propose();
    LensSurface& row = change.prescription.surfaces[surface.number - 1];
    row.diameter = std::exchange(row.clear_diameter, 0);
    change.may_only_advance = false;
    change.notes.note(
        "", formatted("Surface {} ends with its clear aperture, since its rim would be in the way of the beam.",
                      surface.number));
  }

  /// The rows that are one mirror, met several times.
  [[nodiscard]] std::vector<int> passes_of(const PlacedSurface& mirror) const {
    std::vector<int> numbers;
    for (const PlacedSurface& other : layout_.surfaces)
      if (other.row->mirror && coincide(mirror, other)) numbers.push_back(other.number);
    return numbers;
  }

  Change& propose_aperture(const PlacedSurface& mirror, const Aperture& aperture, const Obstruction& obstruction) {
    Change& change = propose();
    for (const int number : passes_of(mirror)) change.prescription.surfaces[number - 1].aperture = aperture;
    change.may_only_advance = obstruction.largest_share() > kMaxOfBeam;
    return change;
  }

  void propose_for_mirror(const PlacedSurface& mirror, const Obstruction& obstruction) {
    const std::optional<Aperture>& own = mirror.row->aperture;
    std::vector<Point> used;
    double clear = mirror.clear;
    for (const int number : passes_of(mirror)) {
      std::ranges::copy(footprint(layout_, beam_, number), std::back_inserter(used));
      clear = max(clear, layout_.surfaces[number - 1].clear);
    }
    const bool is_sized_by_designer = design_.sizes[mirror.number - 1].is_fixed;
    if (const Aperture cut = ellipse_around(used, kClearance);
        !own && !is_symmetric(design_) &&
        (!is_sized_by_designer || std::hypot(cut.center[0], cut.center[1]) > cut.size[1] / 2)) {
      Change& change = propose_aperture(mirror, cut, obstruction);
      for (const int number : passes_of(mirror)) change.prescription.surfaces[number - 1].clear_diameter = 0;
      note_cut_mirror(mirror.number, cut, change.notes);
    }
    if (own && own->blocks) return;

    std::vector<Point> crossings;
    crossings.reserve(obstruction.points.size());
    for (const Point point : obstruction.points) crossings.push_back(mirror.pose.to_local(point));
    Aperture ring = own.value_or(Aperture{.origin = mirror.row->origin, .size{2 * clear, 2 * clear}});
    for (const Point p : crossings) {
      const double x = p.x - ring.center[0], y = (p.y - ring.center[1]) * ring.size[0] / ring.size[1];
      const double reach = ring.shape == ApertureShape::rectangle ? max(std::abs(x), std::abs(y)) : std::hypot(x, y);
      ring.inner_width = std::max({ring.inner_width, 2 * kClearance * reach, 0.01 * ring.size[0]});
    }
    Aperture hole = ellipse_around(crossings, kClearance);
    hole.blocks = true;
    const bool is_off_centre = !own && !is_symmetric(design_) && hole.size[0] > 0 &&
                               hole.size[0] * hole.size[1] < 0.8 * square(ring.inner_width);
    if (!is_off_centre && ring.inner_width >= ring.size[0]) return;
    const auto is_lost = [&](Point p) { return !outline_of(is_off_centre ? hole : ring).holds(p.x, p.y); };
    if (double(std::ranges::count_if(used, is_lost)) > kMaxOfBeam * double(used.size())) return;
    propose_aperture(mirror, is_off_centre ? hole : ring, obstruction)
        .notes.note("", formatted("Mirror {} has no hole that passes the beam. One of diameter {:.4g} is cut.",
                                  mirror.number, is_off_centre ? hole.size[0] : ring.inner_width));
  }

  void propose_for_leak(const PlacedSurface& surface, const std::vector<Point>& points) {
    const double diameter = 2 * kClearance * radius_around(points);
    if (diameter > max(2 * surface.rim, surface.row->mount_diameter)) {
      Change& change = propose();
      change.prescription.surfaces[surface.number - 1].mount_diameter = max(diameter, surface.row->diameter);
      change.may_only_advance = false;
    }
    if (!surface.is_optical()) propose_virtual(surface);
  }

  LensDesign& design_;
  const Materials& materials_;
  const DesignBeam& beam_;
  Parts parts_;
  Diagnostics& diagnostics_;
  LensLayout layout_;
  std::vector<Change> changes_;
  int trials_ = 0;
};

}  // namespace

void note_cut_mirror(int number, const Aperture& cut, Diagnostics& diagnostics) {
  diagnostics.note(
      "", formatted("Mirror {} has no aperture. It is cut to its beam: {:.4g} by {:.4g}, {:.4g} from its axis.", number,
                    cut.size[0], cut.size[1], std::hypot(cut.center[0], cut.center[1])));
}

void clear_way(LensDesign& design, const Materials& materials, const DesignBeam& beam, Parts parts,
               Diagnostics& diagnostics) {
  WayClearer(design, materials, beam, parts, diagnostics).run();
}

}  // namespace fulgor::optics
