// Where groups, and the copies of an object, stand.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/pose.hpp"

namespace fulgor {

constexpr double kMaxCopies = 1e6;

class GroupFrames {
 public:
  /// Throws InputError for a group that cannot be placed.
  explicit GroupFrames(const std::vector<Group>& groups);

  /// The world's frame for an empty name. Throws InputError, at the `parent` key of `origin`, for an unknown one.
  [[nodiscard]] Pose operator()(const std::string& name, const Origin& origin) const;

 private:
  [[nodiscard]] const Group& group_named(const std::string& name, const Origin& origin) const;

  std::map<std::string, const Group*> groups_;
};

/// The poses of an object's copies, in its own frame. Throws InputError for values that cannot be used.
std::vector<Pose> copies_of(const std::vector<Placement>& instances, const std::optional<Array>& array);

}  // namespace fulgor
