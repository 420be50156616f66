// What the host knows of a world's joints, and the order in which the device solves them.
#pragma once

#include <array>
#include <set>
#include <span>

#include "dynamics/kernel/world_view.hpp"
#include "dynamics/world/body_table.hpp"
#include "fulgor/dynamics/joint.hpp"

namespace fulgor::dynamics {

/// The greedy graph colouring of the joints. It depends only on which joints there are, and not on the order in which
/// they came.
struct JointPlan {
  std::vector<u32> by_colour;
  std::array<u32, kJointColours + 2> before_colour{};
  std::vector<Range> exclusion_ranges;  ///< The range of `exclusions` of each body.
  std::vector<JointExclusion> exclusions;
  std::size_t colours = 0;  ///< The number of colours in use.
};

class JointTable {
 public:
  JointTable() = default;
  explicit JointTable(std::span<const Link> links);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t size_with(std::size_t more) const { return size() + more - min(more, free_.size()); }
  [[nodiscard]] bool contains(JointId joint) const;
  /// Throws InputError if one is not there.
  [[nodiscard]] std::vector<u32> indices_of(std::span<const JointId> joints) const;
  /// The joints that hold any of these bodies.
  [[nodiscard]] std::vector<JointId> joints_of(std::span<const u32> bodies) const;

  /// Gives a joint an index, and sets the link's generation.
  JointId add(Link& link);
  /// Frees a joint's index, and returns the empty row that takes its place.
  Link remove(u32 index);

  [[nodiscard]] JointPlan plan(const BodyTable& body_table) const;

 private:
  struct Entry {
    u32 a, b, generation;
    bool is_present, collides;
  };

  static Entry entry_of(const Link& link);

  std::vector<Entry> entries_;
  std::set<u32> free_;
};

}  // namespace fulgor::dynamics
