#include "optics/scene/zones.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "geometry/build/tree_builder.hpp"
#include "geometry/kernel/slabs.hpp"
#include "optics/scene/face_finishes.hpp"

namespace fulgor::optics {
namespace {

/// Culling an object, and trying it if need be, takes about as long as this many nodes.
constexpr float kGroupCost = 1;

template <class Real>
class ZoneBuilder {
 public:
  ZoneBuilder(const Assembly& assembly, const std::vector<PartNeighbours>& neighbours, double extent,
              MeshRows<Real>& meshes)
      : assembly_(assembly), parts_(assembly.parts), neighbours_(neighbours), extent_(extent), meshes_(meshes) {}

  ZoneRows<Real> build() {
    std::vector<CellId> solids;
    std::vector<CellId> hollows;
    for (int part = 0, row = 0; part < std::ssize(parts_); ++part) {
      rows_.first_faces.push_back(row);
      add_mesh(part);
      row += 2 * int(form(part).body.faces.size());
      for (int cell = 0; cell < std::ssize(form(part).media); ++cell)
        (form(part).is_solid(cell) ? solids : hollows).push_back({part, cell});
    }
    rows_.solid_count = int(solids.size());
    for (const CellId solid : solids) add_group(solid.part, add_list(boundary(solid)), slack(solid.part), {});
    all_objects_.first = int(rows_.groups.size());
    for (int part = 0; part < assembly_.object_part_count; ++part) {
      outer_faces_.push_back(
          add_sides(part, sides_where(part, [&](const BodyFace&, Side side) { return is_outer(part, side); })));
      thin_faces_.push_back(add_sides(part, sides_where(part, [&](const BodyFace& face, Side side) {
                                        return is_outer(part, side) && form(part).is_thin(face);
                                      })));
      add_groups(part, outer_faces_.back());
    }
    all_objects_.end = int(rows_.groups.size());

    for (const CellId solid : solids) add_cell_zone(solid);
    for (const CellId hollow : hollows) add_cell_zone(hollow);
    open_air_ = add_air_zone({});
    for (int part = 0; part < std::ssize(parts_); ++part) add_faces(part);
    add_bulk_faces(solids);
    add_bvhs();
    return std::move(rows_);
  }

 private:
  [[nodiscard]] const Form& form(int part) const { return *parts_[part].form; }
  [[nodiscard]] int account_of(int part) const { return kFirstObject + parts_[part].object; }
  [[nodiscard]] bool scatters_in_volume(CellId id) const {
    const auto& scatter = assembly_.media.rows()[form(id.part).media[id.cell]].material.scatter;
    return scatter && scatter->coefficient > 0;
  }
  [[nodiscard]] const std::set<int>& intruders(CellId id) const { return neighbours_[id.part].intruders[id.cell]; }

  /// Whether a ray can come to this side from something other than the part's own faces, without being in its solids.
  [[nodiscard]] bool is_outer(int part, Side side) const {
    if (side.is_absent) return false;
    return side.cell == kOutside || (!form(part).is_solid(side.cell) && !intruders({part, side.cell}).empty());
  }

  /// Far above rounding, and far below the size of the part.
  [[nodiscard]] Real slack(int part) const { return Real(std::sqrt(kEpsilon<Real>) * form(part).size()); }

  void add_mesh(int part) {
    const Form& its = form(part);
    mesh_of_.emplace_back(its.body.mesh ? int(rows_.mesh_copies.size()) : -1);
    if (its.body.mesh)
      rows_.mesh_copies.push_back({meshes_.add(*its.body.mesh, its.reach).root, rows_.first_faces[part],
                                   rounding_within<Real>(its.reach), int(its.body.mesh->is_curved())});
  }

  /// All faces of a mesh have the same sides, and take one entry together.
  template <class Wanted>
  std::vector<int> sides_where(int part, Wanted wanted) const {
    if (mesh_of_[part]) {
      const BodyFace& face = form(part).body.faces.front();
      const int sides = int(wanted(face, face.sides[0])) + 2 * int(wanted(face, face.sides[1]));
      return sides == 0 ? std::vector<int>{} : std::vector{MeshEntry{mesh_of_[part], sides}.packed()};
    }
    std::vector<int> rows;
    int row = rows_.first_faces[part];
    for (const BodyFace& face : form(part).body.faces) {
      for (const Side side : face.sides) {
        if (wanted(face, side)) rows.push_back(row);
        ++row;
      }
    }
    return rows;
  }

  [[nodiscard]] std::vector<int> boundary(CellId id) const {
    return sides_where(id.part, [&](const BodyFace&, Side side) { return side.cell == id.cell; });
  }

  Range add_list(const std::vector<int>& values) {
    rows_.lists.insert(rows_.lists.end(), values.begin(), values.end());
    return {int(rows_.lists.size() - values.size()), int(rows_.lists.size())};
  }

  /// The six faces of a box are alike, so `sides` has all of their insides or none, and the same of their outsides.
  Range add_box(int part, const std::vector<int>& sides) {
    const auto& faces = form(part).body.faces;
    const int first = rows_.first_faces[part];
    const auto is_inside = [&](int side) { return is_inside_of_box(side - first); };
    rows_.boxes.push_back(
        {{Real(faces[1].patch.pose.origin.x), Real(faces[3].patch.pose.origin.y), Real(faces[5].patch.pose.origin.z)},
         first,
         !std::ranges::all_of(sides, is_inside),
         std::ranges::any_of(sides, is_inside)});
    return add_list({kBox + int(rows_.boxes.size()) - 1});
  }

  /// Adds a list of sides, in which the two of a plane become one entry.
  Range add_sides(int part, const std::vector<int>& sides) {
    if (form(part).body.is_box && !sides.empty()) return add_box(part, sides);
    std::vector<int> entries;
    for (const int side : sides) {
      if (side < 0 || !is_flat(face_at(part, side).patch))
        entries.push_back(side);
      else if (side % 2 == 1 && !entries.empty() && entries.back() == kPlane + side - 1)
        entries.back() |= kEitherSide;
      else
        entries.push_back(kPlane + side);
    }
    return add_list(entries);
  }

  [[nodiscard]] const BodyFace& face_at(int part, int entry) const {
    return form(part).body.faces[(entry % kEitherSide - rows_.first_faces[part]) / 2];
  }

  /// A group with no `tube`, such as one that encloses a ray, is never culled.
  void add_group(int part, Range faces, Real its_slack, const std::optional<Tube>& tube) {
    rows_.groups.push_back({faces, PartId(part), its_slack, int(bool(mesh_of_[part])),
                            tube ? tube->row<Real>(parts_[part].pose, 32 * kEpsilon<Real> * extent_ + slack(part))
                                 : BoundingTube<Real>{}});
  }

  /// Light within a housing is always within its bounds. So each face of a small one is a group of its own.
  void add_groups(int part, Range faces) {
    constexpr int kMostParts = 16, kMostSides = 8;
    if (faces.size() == 0) return;
    const auto is_within = [&](const Part& other) {
      return &other != &parts_[part] && form(part).tube.holds(parts_[part].pose.to_local(other.pose.origin));
    };
    if (mesh_of_[part] || form(part).body.is_box || faces.size() > kMostSides ||
        assembly_.object_part_count > kMostParts || std::ranges::none_of(parts_, is_within))
      return add_group(part, faces, 0, form(part).tube);
    for (int first = faces.first, end = first; first < faces.end; first = end) {
      const BodyFace& face = face_at(part, rows_.lists[first]);
      while (end < faces.end && &face_at(part, rows_.lists[end]) == &face) ++end;
      add_group(part, {first, end}, 0, tube_of(face));
    }
  }

  /// A black wall need not be tested if a ray that meets nothing else must end there, and it does not matter where.
  void leave_out_black_wall(CellId id, std::vector<int>& near, Zone<Real>& zone) const {
    const Form& part = form(id.part);
    const int wall = part.body.cells[id.cell].last_resort;
    if (wall < 0 || assembly_.meets_every_wall || !is_black(*part.looks[wall].finishes[0]) ||
        part.looks[wall].detector || scatters_in_volume(id))
      return;
    std::erase_if(near, [&](int row) { return (row - rows_.first_faces[id.part]) / 2 == wall; });
    zone.miss_account = account_of(id.part);
  }

  /// Within a solid, earlier solids are hidden.
  Range add_intruder_groups(CellId id) {
    const bool is_solid = form(id.part).is_solid(id.cell);
    const int first = int(rows_.groups.size());
    if (is_solid) add_group(id.part, add_sides(id.part, boundary(id)), slack(id.part), {});
    for (const int other : intruders(id)) {
      const Range faces = other >= assembly_.object_part_count
                              ? Range{}
                              : (is_solid && other <= id.part ? thin_faces_ : outer_faces_)[other];
      add_groups(other, faces);
    }
    return {first, int(rows_.groups.size())};
  }

  void add_cell_zone(CellId id) {
    const Form& part = form(id.part);
    const int own_account = account_of(id.part);
    Zone<Real> zone{.slack = slack(id.part),
                    .medium = MediumId(part.media[id.cell]),
                    .miss_account = part.body.cells[id.cell].has_hole ? own_account : kLost,
                    .bulk_account = own_account};
    std::vector<int> near = boundary(id);
    if (intruders(id).empty()) {
      leave_out_black_wall(id, near, zone);
    } else {
      zone.groups = add_intruder_groups(id);
      if (part.is_solid(id.cell))
        near.clear();  // The ray may come from another object's face, in that frame.
      else
        std::ranges::copy(sides_where(id.part, [](const BodyFace& face, Side) { return face.loose; }),
                          std::back_inserter(near));
    }
    if (mesh_of_[id.part] && !near.empty()) {  // A mesh is always searched as a group.
      if (zone.groups.size() == 0) zone.groups.first = int(rows_.groups.size());
      add_group(id.part, add_list(near), zone.slack, {});
      zone.groups.end = int(rows_.groups.size());
    } else {
      zone.near = add_sides(id.part, near);
    }
    zone_of_[id] = ZoneId(int(rows_.zones.size()));
    rows_.zones.push_back(zone);
  }

  ZoneId add_air_zone(Range near) {
    rows_.zones.push_back({.near = near, .groups = all_objects_, .medium = MediumId(kAir), .miss_account = kEscaped});
    return ZoneId(int(rows_.zones.size()) - 1);
  }

  ZoneId zone_at(int part, int row, Side side, ZoneId& part_air) {
    if (side.cell != kOutside) return zone_of_.at({part, side.cell});
    if (part >= assembly_.object_part_count || side.sight == Sight::nothing || mesh_of_[part]) return open_air_;
    if (side.sight == Sight::this_face) return add_air_zone(add_list({row}));
    const auto is_outside = [](const BodyFace&, Side other) { return other.cell == kOutside; };
    if (!part_air)
      part_air = add_air_zone(side.sight == Sight::outside && !form(part).is_solid(0)
                                  ? add_sides(part, sides_where(part, is_outside))
                                  : outer_faces_[part]);
    return part_air;
  }

  ContactId add_contact(const FaceNeighbours& neighbours, int side) {
    if (neighbours.gap == 0) return {};
    std::vector<int> rivals;
    rivals.reserve(neighbours.rivals.size());
    for (const Rival& rival : neighbours.rivals)
      rivals.push_back(rows_.first_faces[rival.part] + 2 * rival.face + (rival.same_sides ? side : 1 - side));
    std::vector<int> solids;
    for (const CellId solid : neighbours.solids | std::views::reverse) solids.push_back(zone_of_.at(solid).get());
    rows_.contacts.push_back({add_list(rivals), add_list(solids), Real(neighbours.gap)});
    return ContactId(int(rows_.contacts.size()) - 1);
  }

  void add_faces(int part) {
    ZoneId part_air;
    for (std::size_t i = 0; i < form(part).body.faces.size(); ++i) {
      const auto& sides = form(part).body.faces[i].sides;
      const int row = int(rows_.faces.size());
      const std::array zones{zone_at(part, row, sides[0], part_air), zone_at(part, row + 1, sides[1], part_air)};
      for (int side = 0; side < 2; ++side)
        rows_.faces.push_back({.part = PartId(part),
                               .finish = FinishId(0),
                               .zone = zones.at(side),
                               .zone_beyond = zones.at(1 - side),
                               .account = account_of(part),
                               .contact = add_contact(neighbours_[part].faces[i], side),
                               .mesh = mesh_of_[part]});
    }
  }

  void add_bulk_faces(const std::vector<CellId>& solids) {
    if (std::ranges::none_of(solids, [&](CellId id) { return scatters_in_volume(id); })) return;
    rows_.first_bulk_face = int(rows_.faces.size());
    for (int zone = 0; zone < std::ssize(solids); ++zone)
      rows_.faces.insert(rows_.faces.end(), 2,
                         {.part = PartId(solids[zone].part),
                          .finish = FinishId(0),
                          .zone = ZoneId(zone),
                          .zone_beyond = ZoneId(zone),
                          .account = account_of(solids[zone].part)});
  }

  /// Puts the groups in the order of the tree's leaves.
  int add_bvh(Range range) {
    const std::vector groups(rows_.groups.begin() + range.first, rows_.groups.begin() + range.end);
    std::vector<Bounds> boxes;
    boxes.reserve(groups.size());
    for (const FaceGroup<Real>& group : groups)
      boxes.push_back(Bounds::of(parts_[group.part.get()].pose * form(group.part.get()).bounds));
    const Bvh tree = build_bvh(boxes, kGroupCost);
    std::ranges::transform(tree.order, rows_.groups.begin() + range.first, [&](std::uint32_t i) { return groups[i]; });
    return meshes_.add_bvh(tree, range.first, extent_);
  }

  void add_bvhs() {
    if (std::ranges::all_of(rows_.zones, [](const auto& zone) { return zone.groups.size() <= kMaxGroupsInLine; }))
      return;
    const int in_air = add_bvh(all_objects_);
    for (int zone = 0; zone < std::ssize(rows_.zones); ++zone)
      rows_.zone_trees.push_back(zone >= open_air_.get() ? in_air : add_bvh(rows_.zones[zone].groups));
  }

  const Assembly& assembly_;
  const std::vector<Part>& parts_;
  const std::vector<PartNeighbours>& neighbours_;
  double extent_;
  MeshRows<Real>& meshes_;
  ZoneRows<Real> rows_;
  std::vector<MeshId> mesh_of_;                  ///< By part.
  std::vector<Range> outer_faces_, thin_faces_;  ///< By part of an object.
  std::map<CellId, ZoneId> zone_of_;
  Range all_objects_;
  ZoneId open_air_;
};

}  // namespace

template <class Real>
ZoneRows<Real> make_zones(const Assembly& assembly, const std::vector<PartNeighbours>& neighbours, double extent,
                          MeshRows<Real>& meshes) {
  return ZoneBuilder<Real>(assembly, neighbours, extent, meshes).build();
}

template ZoneRows<float> make_zones(const Assembly&, const std::vector<PartNeighbours>&, double, MeshRows<float>&);
template ZoneRows<double> make_zones(const Assembly&, const std::vector<PartNeighbours>&, double, MeshRows<double>&);

}  // namespace fulgor::optics
