// What a scheduler and its workers tell each other, whether they are threads or on other machines.
#pragma once

#include <cstdint>
#include <string>

namespace fulgor {

/// The items [first, end) of a job: source rays, or bundles of rays.
struct ItemRange {
  std::uint64_t first = 0, end = 0;

  [[nodiscard]] std::uint64_t count() const { return end - first; }
};

enum class Topic : std::uint8_t {
  // To a worker.
  work,     ///< On `range`.
  pack,     ///< Take the sums off the device, so that its loss can no longer cost them.
  deliver,  ///< All that is packed.
  leave,    ///< At once, even in the middle of a range.
  // From a worker.
  ready,
  progress,  ///< `amount` is the share of the range that is done.
  worked,    ///< `amount` is the items that it could do in a second.
  packed,
  delivered,
  left,
  failed,  ///< It has left too.
};

enum class Fault : std::uint8_t { input, device, watchdog, other };

struct Envelope {
  Topic topic;
  int worker = 0;
  ItemRange range;
  double amount = 0;
  Fault fault = Fault::other;
};

struct Message : Envelope {
  std::string body;
};

/// The message for the exception that is being handled.
Message failure_message();

/// Throws that exception again, and names `who` in it.
[[noreturn]] void throw_failure(const Message& failure, const std::string& who);

}  // namespace fulgor
