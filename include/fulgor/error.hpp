// The two kinds of failure that fulgor reports, and where a value came from.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fulgor {

/// Where a part of a description was written, so that an error can point there. Empty for one built in code.
struct Origin {
  std::string place;                                     ///< "scene.toml:12"
  std::map<std::string, std::string, std::less<>> keys;  ///< The place of each key that was given.

  [[nodiscard]] const std::string& of(std::string_view key) const;
};

/// The input cannot be used. The message reads "PLACE: PROBLEM. CURE."
class InputError : public std::runtime_error {
 public:
  /// `place` and `cure` may be empty. No part ends in a full stop, unless it is a whole message with no cure.
  InputError(std::string_view place, std::string_view problem, std::string_view cure);

  [[nodiscard]] const std::string& place() const { return parts_->place; }
  [[nodiscard]] const std::string& problem() const { return parts_->problem; }
  [[nodiscard]] const std::string& cure() const { return parts_->cure; }

  /// The same, with `outer` before its place and `remark` as a sentence after its cure. Either may be empty.
  [[nodiscard]] InputError within(std::string_view outer, std::string_view remark = "") const;

 private:
  struct Parts {
    std::string place, problem, cure;
  };
  std::shared_ptr<const Parts> parts_;  ///< Shared, since copying an exception must not throw.
};

/// The device, its driver or its compiler failed.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace fulgor
