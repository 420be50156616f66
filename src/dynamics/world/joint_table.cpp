#include "dynamics/world/joint_table.hpp"

#include <algorithm>
#include <bit>

#include "core/format.hpp"

namespace fulgor::dynamics {

JointTable::Entry JointTable::entry_of(const Link& link) {
  return {link.a.body.unchecked_get(), link.b.body.unchecked_get(), link.generation, link.kind != LinkKind::absent,
          link.collides != 0};
}

JointTable::JointTable(std::span<const Link> links) {
  for (const Link& link : links)
    if (!entries_.emplace_back(entry_of(link)).is_present) free_.insert(u32(entries_.size() - 1));
}

bool JointTable::contains(JointId joint) const {
  return joint.index < size() && entries_[joint.index].is_present &&
         entries_[joint.index].generation == joint.generation;
}

std::vector<u32> JointTable::indices_of(std::span<const JointId> joints) const {
  std::vector<u32> indices;
  for (const JointId joint : joints) {
    if (!contains(joint))
      throw InputError("", formatted("joint {} of generation {} is not in this world", joint.index, joint.generation),
                       "A joint goes when one of its bodies does");
    indices.push_back(joint.index);
  }
  return indices;
}

std::vector<JointId> JointTable::joints_of(std::span<const u32> bodies) const {
  if (size() == free_.size()) return {};
  const std::set<u32> wanted(bodies.begin(), bodies.end());
  std::vector<JointId> joints;
  for (u32 i = 0; i < size(); ++i)
    if (const Entry& entry = entries_[i]; entry.is_present && (wanted.contains(entry.a) || wanted.contains(entry.b)))
      joints.push_back({i, entry.generation});
  return joints;
}

JointId JointTable::add(Link& link) {
  const u32 index = free_.empty() ? u32(size()) : free_.extract(free_.begin()).value();
  if (index == size()) entries_.emplace_back();
  link.generation = entries_[index].generation;
  entries_[index] = entry_of(link);
  return {index, link.generation};
}

Link JointTable::remove(u32 index) {
  const Link gone{.generation = entries_[index].generation + 1};
  entries_[index] = entry_of(gone);
  free_.insert(index);
  return gone;
}

JointPlan JointTable::plan(const BodyTable& body_table) const {
  JointPlan plan{.exclusion_ranges = std::vector<Range>(body_table.world_counts().bodies)};
  std::vector<u32> used(body_table.world_counts().bodies);
  std::array<std::vector<u32>, kJointColours + 1> colours;
  std::vector<std::array<u32, 3>> exclusions;
  for (u32 i = 0; i < size(); ++i) {
    const Entry& entry = entries_[i];
    if (!entry.is_present) continue;
    const auto is_dynamic = [&](u32 body) { return body != kNone && body_table.slots()[body].role == Role::dynamic; };
    const u32 taken = (is_dynamic(entry.a) ? used[entry.a] : 0) | (is_dynamic(entry.b) ? used[entry.b] : 0);
    const u32 colour = min(u32(std::countr_one(taken)), kJointColours);
    for (const u32 body : {entry.a, entry.b})
      if (is_dynamic(body)) used[body] |= 1U << colour;
    colours.at(colour).push_back(i);
    plan.colours = max<std::size_t>(plan.colours, colour + 1);
    if (!entry.collides && max(entry.a, entry.b) != kNone)
      exclusions.push_back({max(entry.a, entry.b), min(entry.a, entry.b), i});
  }
  for (u32 colour = 0; colour <= kJointColours; ++colour) {
    std::ranges::copy(colours.at(colour), std::back_inserter(plan.by_colour));
    plan.before_colour.at(colour + 1) = u32(plan.by_colour.size());
  }
  std::ranges::sort(exclusions);
  for (const auto& [body, other, link] : exclusions) {
    Range& range = plan.exclusion_ranges[body];
    range = {range.size() > 0 ? range.first : int(plan.exclusions.size()), int(plan.exclusions.size()) + 1};
    plan.exclusions.push_back({BodyIndex(other), link});
  }
  return plan;
}

}  // namespace fulgor::dynamics
