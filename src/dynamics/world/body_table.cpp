#include "dynamics/world/body_table.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"

namespace fulgor::dynamics {
namespace {

std::size_t& colliders_in(WorldCounts& world_counts, Role role) {
  return role == Role::fixed ? world_counts.fixtures : world_counts.movers;
}

}  // namespace

BodyTable::BodyTable(std::vector<Slot> slots) : slots_(std::move(slots)) {
  for (const Slot& slot : slots_) {
    if (slot.role == Role::absent)
      free_.emplace(slot.colliders.size(), world_counts_.bodies);
    else
      colliders_in(world_counts_, slot.role) += slot.colliders.size();
    ++world_counts_.bodies;
    world_counts_.colliders += slot.colliders.size();
  }
}

bool BodyTable::contains(BodyId body) const {
  return body.index < slots_.size() && slots_[body.index].role != Role::absent && id_of(body.index) == body;
}

WorldCounts BodyTable::counts_with(const std::vector<NewBody>& new_bodies) const {
  WorldCounts world_counts = world_counts_;
  std::map<int, decltype(free_)::const_iterator> next_free;
  for (const NewBody& added : new_bodies) {
    colliders_in(world_counts, added.role) += added.colliders;
    auto& free = next_free.try_emplace(added.colliders, free_.lower_bound({added.colliders, 0})).first->second;
    if (free != free_.end() && free->first == added.colliders)
      ++free;
    else
      ++world_counts.bodies, world_counts.colliders += added.colliders;
  }
  return world_counts;
}

BodyId BodyTable::add(const NewBody& added) {
  auto index = u32(slots_.size());
  if (const auto free = free_.lower_bound({added.colliders, 0});
      free != free_.end() && free->first == added.colliders) {
    index = free_.extract(free).value().second;
  } else {
    slots_.push_back({.colliders{int(world_counts_.colliders), int(world_counts_.colliders) + added.colliders}});
    ++world_counts_.bodies;
    world_counts_.colliders += added.colliders;
  }
  slots_[index].shape = added.shape;
  slots_[index].role = added.role;
  slots_[index].centre = added.centre;
  colliders_in(world_counts_, added.role) += added.colliders;
  return id_of(index);
}

void BodyTable::remove(u32 index) {
  Slot& slot = slots_[index];
  colliders_in(world_counts_, slot.role) -= slot.colliders.size();
  free_.emplace(slot.colliders.size(), index);
  slot = {.colliders = slot.colliders, .generation = slot.generation + 1};
}

std::vector<u32> BodyTable::indices_of(std::span<const BodyId> bodies, bool distinct) const {
  std::vector<u32> indices;
  indices.reserve(bodies.size());
  for (const BodyId body : bodies) {
    if (!contains(body))
      throw InputError("",
                       formatted("body {} of generation {} {}", body.index, body.generation,
                                 body.index < slots_.size() && body.generation < slots_[body.index].generation
                                     ? "has been removed"
                                     : "was never in this world"),
                       "Ask the world's contains if an id may be stale");
    indices.push_back(body.index);
  }
  if (distinct) {
    std::vector<u32> sorted = indices;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end())
      throw InputError("", formatted("body {} is in the list twice", *twice), "Name each body once");
  }
  return indices;
}

}  // namespace fulgor::dynamics
