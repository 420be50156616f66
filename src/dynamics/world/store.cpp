#include "dynamics/world/store.hpp"

namespace fulgor::dynamics {
namespace {

std::size_t most_sorted(const Room& room) { return std::max({room.movers, room.fixtures, room.manifolds}); }

template <class T>
void upload_rest(Buffer<T>& buffer, const std::vector<T>& values, std::size_t& uploaded) {
  if (values.size() > buffer.size()) buffer.grow(values.size() + buffer.size() / 2);
  buffer.upload(std::span(values).subspan(uploaded), uploaded);
  uploaded = values.size();
}

}  // namespace

Needs needs_of(std::span<const Traits> bodies) {
  Needs needs;
  for (const Traits& body : bodies)
    needs.add({.has_bounces = body.restitution > 0, .has_watchers = body.watch != Watch::none});
  return needs;
}

template <class Self, class Visit>
void Store::for_each_buffer(Self& self, const Room& room, Visit visit) {
  const auto each = [&](std::size_t size, auto&... buffers) { (visit(buffers, size), ...); };
  each(room.bodies, self.traits, self.body_poses, self.velocities, self.loads, self.unforced, self.turns, self.motions,
       self.velocity_deltas, self.claims, self.islands, self.held_back, self.crowded_bodies);
  each(room.colliders, self.colliders, self.placed, self.leaves, self.codes, self.visits);
  each(2 * room.colliders, self.parents);
  each(room.movers, self.movers, self.mover_nodes, self.pair_counts, self.pair_starts);
  each(kNotedPartners * room.movers, self.noted);
  each(room.fixtures, self.fixtures, self.fixture_nodes);
  each(room.pairs, self.owners, self.pending);
  each(room.manifolds, self.uncoloured, self.groups);
  each(room.has_bounces || room.has_watchers ? room.manifolds : 0, self.bounces);
  each(room.has_watchers ? 2 * room.manifolds : 0, self.notes);
  for (auto& poses : self.poses) each(room.has_poses ? room.bodies : 0, poses);
  each(room.joints, self.links, self.links_by_colour, self.exclusions);
  each(room.joints > 0 ? room.bodies : 0, self.exclusion_ranges);
  for (auto& side : self.sides) {
    each(room.colliders, side.owned);
    each(room.pairs, side.others, side.manifold_of);
    each(room.manifolds, side.manifolds);
  }
}

void Store::grow(const Room& room) {
  for_each_buffer(*this, room, [](auto& buffer, std::size_t size) { buffer.grow(size); });
  primitives.reserve(most_sorted(room));
  room_ = room;
}

std::size_t Store::bytes_for(const Room& room) const {
  std::size_t bytes = Primitives::bytes_for(most_sorted(room)) + pieces.size() * sizeof(Piece) +
                      vertices.size() * sizeof(Float3) + faces.size() * sizeof(HullFace);
  for_each_buffer(*this, room, [&](const auto& buffer, std::size_t size) { bytes += size * sizeof(*buffer.data()); });
  return bytes;
}

bool Store::catch_up(const ShapeTable& shapes) {
  const auto addresses = [&] { return std::tuple(pieces.data(), vertices.data(), faces.data()); };
  const auto before = addresses();
  upload_rest(pieces, shapes.pieces, uploaded_pieces_);
  upload_rest(vertices, shapes.vertices, uploaded_vertices_);
  upload_rest(faces, shapes.faces, uploaded_faces_);
  return addresses() != before;
}

WorldView Store::view(const Constants& constants) const {
  const auto list = [](const Side& side) {
    return PairList{side.owned.data(), side.others.data(), side.manifold_of.data(), side.manifolds.data()};
  };
  return {.constants = constants,
          .step_state = step_state.data(),
          .pieces{pieces.data()},
          .vertices = vertices.data(),
          .faces = faces.data(),
          .traits{traits.data()},
          .body_poses{body_poses.data()},
          .velocities{velocities.data()},
          .loads{loads.data()},
          .unforced{unforced.data()},
          .turns{turns.data()},
          .motions{motions.data()},
          .velocity_deltas{velocity_deltas.data()},
          .claims{claims.data()},
          .islands{islands.data()},
          .held_back{held_back.data()},
          .crowded_bodies = crowded_bodies.data(),
          .colliders = colliders.data(),
          .placed = placed.data(),
          .leaves = leaves.data(),
          .movers{movers.data(), &step_state.data()->now.movers, mover_nodes.data()},
          .fixtures{fixtures.data(), &step_state.data()->fixtures, fixture_nodes.data()},
          .lists{list(sides[0]), list(sides[1])},
          .pair_room = u32(room_.pairs),
          .manifold_room = u32(room_.manifolds),
          .owners = owners.data(),
          .pending = pending.data(),
          .uncoloured = uncoloured.data(),
          .groups = groups.data(),
          .bounces = bounces.data(),
          .notes = notes.data(),
          .links = links.data(),
          .links_by_colour = links_by_colour.data(),
          .exclusion_ranges{exclusion_ranges.data()},
          .exclusions = exclusions.data()};
}

}  // namespace fulgor::dynamics
