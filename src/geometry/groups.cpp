#include "geometry/groups.hpp"

#include <algorithm>
#include <ranges>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"

namespace fulgor {
namespace {

constexpr int kDeepestGroups = 64;

Pose pose_of(const Placement& placement) { return placed_at(placement.position, placement.rotation); }

}  // namespace

GroupFrames::GroupFrames(const std::vector<Group>& groups) {
  for (const Group& group : groups)
    if (!groups_.emplace(group.name, &group).second)
      throw InputError(group.origin.of("name"), formatted("the name {} is used twice", in_quotes(group.name)),
                       "Give each group its own name");
  for (const Group& group : groups) std::ignore = (*this)(group.name, group.origin);
}

const Group& GroupFrames::group_named(const std::string& name, const Origin& origin) const {
  if (const auto found = groups_.find(name); found != groups_.end()) return *found->second;
  const auto names = groups_ | std::views::keys;
  throw InputError(origin.of("parent"), formatted("there is no group {}", in_quotes(name)),
                   names.empty() ? "Add a [[group]] of that name" : suggest(name, {names.begin(), names.end()}));
}

Pose GroupFrames::operator()(const std::string& name, const Origin& origin) const {
  if (name.empty()) return {};
  const Group* group = &group_named(name, origin);
  Pose pose = pose_of(*group);
  for (int depth = 1; !group->parent.empty(); ++depth) {
    if (depth == kDeepestGroups)
      throw InputError(group->origin.of("parent"),
                       formatted("group {} is within itself, or over {} groups deep", in_quotes(name), kDeepestGroups),
                       "Check the parents");
    group = &group_named(group->parent, group->origin);
    pose = pose_of(*group) * pose;
  }
  return pose;
}

std::vector<Pose> copies_of(const std::vector<Placement>& instances, const std::optional<Array>& array) {
  std::vector<Pose> cell(max<std::size_t>(instances.size(), 1));
  std::ranges::transform(instances, cell.begin(), pose_of);
  if (!array) return cell;
  const auto [nx, ny, nz] = array->count;
  if (std::ranges::min(array->count) < 1 || double(nx) * double(ny) * double(nz) * double(cell.size()) > kMaxCopies)
    throw InputError(array->origin.of("count"), formatted("count is [{}, {}, {}]", nx, ny, nz),
                     formatted("Give at least [1, 1, 1], and at most {:.0f} copies", kMaxCopies));
  for (int axis = 0; axis < 3; ++axis)
    if (array->count.at(axis) > 1 && array->spacing.at(axis) == 0)
      throw InputError(array->origin.of("spacing"), formatted("the spacing along {} is 0", "xyz"[axis]),
                       "Give one, or a count of 1");
  const auto along = [&](int axis, std::int64_t i) {
    return (double(i) - double(array->count.at(axis) - 1) / 2) * array->spacing.at(axis);
  };
  std::vector<Pose> copies;
  for (std::int64_t i = 0; i < nx * ny * nz; ++i)
    for (const Pose& pose : cell)
      copies.push_back(moved_by({along(0, i % nx), along(1, i / nx % ny), along(2, i / nx / ny)}) * pose);
  return copies;
}

}  // namespace fulgor
