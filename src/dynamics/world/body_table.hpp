// Which body has which index. An index keeps its run of colliders for ever, and goes to the next body that needs a run
// of that length, the lowest index first.
#pragma once

#include <set>
#include <span>

#include "dynamics/kernel/rows.hpp"
#include "fulgor/dynamics/body.hpp"

namespace fulgor::dynamics {

/// What the host keeps for one body index, whether or not a body has it now.
struct Slot {
  Range colliders;
  u32 generation = 0;
  u32 shape = 0;
  Role role = Role::absent;
  Float3 centre;  ///< The centre of mass, within the shape.
};

/// How many bodies and colliders there are, or how many there is room for.
struct WorldCounts {
  std::size_t bodies = 0, colliders = 0;  ///< These include the indices that are free.
  std::size_t movers = 0, fixtures = 0;   ///< The colliders of bodies that can move, and of static ones.

  bool operator==(const WorldCounts&) const = default;
};

class BodyTable {
 public:
  struct NewBody {
    u32 shape;
    Role role;
    int colliders;
    Float3 centre;
  };

  BodyTable() = default;
  explicit BodyTable(std::vector<Slot> slots);

  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
  [[nodiscard]] const WorldCounts& world_counts() const { return world_counts_; }
  [[nodiscard]] std::size_t present() const { return slots_.size() - free_.size(); }
  [[nodiscard]] bool contains(BodyId body) const;
  [[nodiscard]] BodyId id_of(u32 index) const { return {index, slots_[index].generation}; }
  [[nodiscard]] BodyId id_of(BodyIndex index) const { return id_of(index.get()); }

  [[nodiscard]] WorldCounts counts_with(const std::vector<NewBody>& new_bodies) const;
  BodyId add(const NewBody& added);
  void remove(u32 index);

  /// Throws InputError if a body is not there, or, if they must be `distinct`, is named twice.
  [[nodiscard]] std::vector<u32> indices_of(std::span<const BodyId> bodies, bool distinct = false) const;

 private:
  WorldCounts world_counts_;
  std::vector<Slot> slots_;
  std::set<std::pair<int, u32>> free_;  ///< The free indices, each after the length of its run of colliders.
};

}  // namespace fulgor::dynamics
