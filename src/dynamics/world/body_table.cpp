#include "dynamics/world/body_table.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"

namespace fulgor::dynamics {
namespace {

std::size_t& colliders_in(Census& census, Role role) { return role == Role::fixed ? census.fixtures : census.movers; }

}  // namespace

Roster::Roster(std::vector<Slot> slots) : slots_(std::move(slots)) {
  for (const Slot& slot : slots_) {
    if (slot.role == Role::absent)
      free_.emplace(slot.colliders.size(), census_.bodies);
    else
      colliders_in(census_, slot.role) += slot.colliders.size();
    ++census_.bodies;
    census_.colliders += slot.colliders.size();
  }
}

bool Roster::contains(BodyId body) const {
  return body.index < slots_.size() && slots_[body.index].role != Role::absent && id_of(body.index) == body;
}

Census Roster::census_with(const std::vector<Entrant>& entrants) const {
  Census census = census_;
  std::map<int, decltype(free_)::const_iterator> next_free;
  for (const Entrant& entrant : entrants) {
    colliders_in(census, entrant.role) += entrant.colliders;
    auto& free = next_free.try_emplace(entrant.colliders, free_.lower_bound({entrant.colliders, 0})).first->second;
    if (free != free_.end() && free->first == entrant.colliders)
      ++free;
    else
      ++census.bodies, census.colliders += entrant.colliders;
  }
  return census;
}

BodyId Roster::add(const Entrant& entrant) {
  auto index = u32(slots_.size());
  if (const auto free = free_.lower_bound({entrant.colliders, 0});
      free != free_.end() && free->first == entrant.colliders) {
    index = free_.extract(free).value().second;
  } else {
    slots_.push_back({.colliders{int(census_.colliders), int(census_.colliders) + entrant.colliders}});
    ++census_.bodies;
    census_.colliders += entrant.colliders;
  }
  slots_[index].shape = entrant.shape;
  slots_[index].role = entrant.role;
  slots_[index].centre = entrant.centre;
  colliders_in(census_, entrant.role) += entrant.colliders;
  return id_of(index);
}

void Roster::remove(u32 index) {
  Slot& slot = slots_[index];
  colliders_in(census_, slot.role) -= slot.colliders.size();
  free_.emplace(slot.colliders.size(), index);
  slot = {.colliders = slot.colliders, .generation = slot.generation + 1};
}

std::vector<u32> Roster::indices_of(std::span<const BodyId> bodies, bool distinct) const {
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
