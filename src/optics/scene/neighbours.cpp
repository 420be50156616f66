#include "optics/scene/neighbours.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#include "core/units.hpp"

#include "core/format.hpp"
#include "geometry/build/tree_builder.hpp"
#include "geometry/cell_finder.hpp"
#include "geometry/flush_faces.hpp"
#include "optics/scene/face_finishes.hpp"

namespace fulgor::optics {
namespace {

/// A bound on the work and the memory that a heap of overlapping objects can ask for.
constexpr std::size_t kMaxContacts = 10'000'000;

/// In mm. Light crosses a narrower gap as if the faces touched, since it is far below a wavelength.
constexpr double kOpticalContact = 2e-5;

class NeighbourSearch {
 public:
  NeighbourSearch(const Assembly& assembly, double tolerance, const Origin& origin)
      : assembly_(assembly), tolerance_(tolerance), origin_(origin) {
    for (const Part& part : assembly.parts) {
      const Body& body = part.form->body;
      found_.push_back({std::vector<FaceNeighbours>(body.faces.size()), std::vector<std::set<int>>(body.cells.size())});
    }
  }

  Neighbours run() {
    for (int a = 0; a < assembly_.object_part_count; ++a) find_faces_in_cells(a, a, tolerance_ * form(a).size());
    for (const auto& [a, b] : near_pairs()) {
      const double gap = gap_between(a, b);
      find_faces_in_cells(a, b, gap);
      find_faces_in_cells(b, a, gap);
      find_coinciding_faces(a, b, gap);
    }
    for (PartNeighbours& part : found_)
      for (FaceNeighbours& face : part.faces)
        std::ranges::sort(face.rivals, std::greater{}, [&](Rival rival) { return rank(rival.part, rival.face, true); });
    return {std::move(found_), narrow_gap_, std::move(diagnostics_)};
  }

 private:
  [[nodiscard]] const Form& form(int part) const { return *assembly_.parts[part].form; }
  [[nodiscard]] const Pose& pose(int part) const { return assembly_.parts[part].pose; }
  [[nodiscard]] const std::string& name(int part) const { return assembly_.objects[assembly_.parts[part].object].name; }
  [[nodiscard]] double gap_between(int a, int b) const { return tolerance_ * (form(a).size() + form(b).size()); }

  /// In order. The first of each is an object's.
  std::vector<std::pair<int, int>> near_pairs() {
    std::vector<Bounds> boxes;
    boxes.reserve(assembly_.parts.size());
    for (const Part& part : assembly_.parts)
      boxes.push_back(Bounds::of(part.pose * part.form->bounds.grown(4 * tolerance_ * part.form->size())));
    const Bvh tree = build_bvh(boxes, 1);
    std::vector<std::pair<int, int>> pairs;
    for (int a = 0; a < assembly_.object_part_count; ++a) {
      tree.each_in(boxes[a], [&](int row) {
        const int b = int(tree.order[row]);
        if (b <= a || !boxes[a].meets(boxes[b])) return;
        count_contact();
        const double gap = gap_between(a, b);
        if (length(pose(a).origin - pose(b).origin) <= form(a).reach + form(b).reach + 4 * gap &&
            overlap(pose(a) * form(a).bounds.grown(2 * gap), pose(b) * form(b).bounds))
          pairs.emplace_back(a, b);
      });
    }
    std::ranges::sort(pairs);
    return pairs;
  }

  /// Whether a face may reach into `box`, which is in the frame of the face's part.
  [[nodiscard]] bool may_reach(int part, std::size_t face, const Box& box) const {
    const BodyFace& its = form(part).body.faces[face];
    return overlap(form(part).face_bounds[face], box) && (its.extent || !is_clear_of(its.patch, box));
  }

  [[nodiscard]] bool is_near_a_face(int part, const Box& box) const {
    return std::ranges::any_of(std::views::iota(std::size_t{0}, form(part).body.faces.size()),
                               [&](std::size_t face) { return may_reach(part, face, box); });
  }

  /// Whether a point that is clear of a part's faces, and in its frame, is certain to lie outside a solid cell, as a
  /// lamp in a collimator's hollow does. It is then no contact, which would slow every hit down.
  bool is_outside_solid(CellId solid, Point point) {
    const Form& its = form(solid.part);
    if (its.body.mesh || std::ranges::any_of(its.body.cells, &Cell::has_hole)) return false;
    return cell_finders_.try_emplace(&its, its.body).first->second.cell_at(point) != solid.cell;
  }

  void count_contact() {
    if (++contacts_ <= kMaxContacts) return;
    throw InputError(origin_.place, formatted("objects touch or overlap in over {} places", kMaxContacts),
                     "Check that they are not all at one position");
  }

  void touch(int part, std::size_t face, double gap) {
    double& own = found_[part].faces[face].gap;
    own = max(own, gap);
  }

  /// Within one part, only loose faces can lie in a cell.
  void find_faces_in_cells(int a, int b, double gap) {
    const Pose b_in_a = pose(a).inverse() * pose(b);
    for (int cell = 0; cell < std::ssize(form(b).cell_bounds); ++cell) {
      const Box bounds = b_in_a * form(b).cell_bounds[cell].grown(2 * gap);
      for (std::size_t face = 0; face < form(a).body.faces.size(); ++face) {
        const BodyFace& body_face = form(a).body.faces[face];
        if ((a == b && !body_face.loose) || !may_reach(a, face, bounds)) continue;
        const Box face_in_b = b_in_a.inverse() * form(a).face_bounds[face].grown(2 * gap);
        const bool is_clear_of_solid = a != b && form(b).is_solid(cell) && !is_near_a_face(b, face_in_b);
        if (is_clear_of_solid && is_outside_solid({b, cell}, face_in_b.pose.origin)) continue;
        count_contact();
        found_[b].intruders[cell].insert(a);
        if (!form(b).is_solid(cell)) continue;
        found_[a].faces[face].solids.insert({b, cell});
        // Far from the faces of the solid, only the rounding of this part matters.
        touch(a, face, is_clear_of_solid ? tolerance_ * 2 * (form(a).size() + tolerance_ * form(b).size()) : gap);
        for (const Side& side : body_face.sides)  // A hollow that lies in a solid is filled by it.
          if (side.cell != kOutside && !form(a).is_solid(side.cell)) found_[a].intruders[side.cell].insert(b);
      }
    }
  }

  /// A thin surface covers a solid's face. Between solids back to back, a finish beats a bare face. Else the later
  /// wins.
  [[nodiscard]] std::tuple<bool, bool, bool, int> rank(int part, int face, bool back_to_back) const {
    const FaceFinishes& look = form(part).looks[face];
    const bool is_thin = form(part).is_thin(form(part).body.faces[face]);
    return {!look.is_opening, is_thin, !is_thin && back_to_back && !is_bare(*look.finishes[0]), part};
  }

  [[nodiscard]] bool has_solid_on_side_0(int part, int face) const {
    return form(part).is_solid(form(part).body.faces[face].sides[0].cell);
  }

  void add_rivalry(Rival first, Rival second, Coincidence how) {
    const bool back_to_back = (has_solid_on_side_0(first.part, first.face) !=
                               has_solid_on_side_0(second.part, second.face)) == how.same_sides;
    const auto rank_of = [&](Rival face) { return rank(face.part, face.face, back_to_back); };
    const auto [loser, winner] = std::minmax(first, second, [&](Rival x, Rival y) { return rank_of(x) < rank_of(y); });
    found_[loser.part].faces[loser.face].rivals.push_back(winner);
    const auto [loser_is_real, loser_is_thin, finished, order] = rank_of(loser);
    if (how.seen_overlap && loser_is_real && loser_is_thin) {
      diagnostics_.warn("",
                        formatted("{0} and {1} lie on one another. Where they do, light meets only {1}.",
                                  name(loser.part), name(winner.part)),
                        "Move them apart if it should meet both.");
    }
  }

  void add_coincidence(Rival first, Rival second, Coincidence how, double gap) {
    count_contact();
    // A gap that varies much is a wedge from a rounded angle, and is not meant.
    if (how.seen_overlap && how.least_distance > how.distance / 2 &&
        how.distance * millimetres_in(assembly_.units) > kOpticalContact)
      narrow_gap_ = {name(first.part), name(second.part), how.distance};
    if (how.distance > gap) return;
    touch(first.part, first.face, gap);
    touch(second.part, second.face, gap);
    add_rivalry(first, second, how);
  }

  void find_coinciding_faces(int a, int b, double gap) {
    const Pose b_in_a = pose(a).inverse() * pose(b);
    const bool is_source = b >= assembly_.object_part_count;
    if (!is_source && (form(a).body.mesh || form(b).body.mesh)) {
      for (const auto& [f, g, same_sides] : flush_faces(form(a).body, form(b).body, b_in_a, gap))
        add_coincidence({a, f, same_sides}, {b, g, same_sides}, {0, same_sides, false}, gap);
      return;
    }
    for (int g = 0; g < std::ssize(form(b).body.faces); ++g) {
      const Box bounds = b_in_a * form(b).face_bounds[g].grown(2 * gap);
      if (!overlap(bounds, form(a).bounds)) continue;
      // A lamp in a reflector touches nothing, and should not slow every hit down as a contact does.
      if (const auto& mesh = form(a).body.mesh; mesh && !mesh->may_reach(Bounds::of(bounds))) continue;
      Patch patch = form(b).body.faces[g].patch;
      patch.pose = b_in_a * patch.pose;
      for (int f = 0; f < std::ssize(form(a).body.faces); ++f) {
        if (!may_reach(a, f, bounds)) continue;
        count_contact();
        if (is_source)
          touch(b, g, gap);
        else if (const auto how = coincidence(form(a).body.faces[f].patch, patch, 2 * gap))
          add_coincidence({a, f, how->same_sides}, {b, g, how->same_sides}, *how, gap);
      }
    }
  }

  const Assembly& assembly_;
  double tolerance_;
  const Origin& origin_;

  std::vector<PartNeighbours> found_;
  std::optional<NarrowGap> narrow_gap_;
  Diagnostics diagnostics_;
  std::map<const Form*, CellFinder> cell_finders_;
  std::size_t contacts_ = 0;
};

}  // namespace

Neighbours find_neighbours(const Assembly& assembly, double tolerance, const Origin& origin) {
  return NeighbourSearch(assembly, tolerance, origin).run();
}

}  // namespace fulgor::optics
