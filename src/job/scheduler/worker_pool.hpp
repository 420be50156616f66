// The workers among which a job is shared: one for each device, in this process or in others.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "device/device.hpp"
#include "job/scheduler/message.hpp"

namespace fulgor {

class Pacer;

/// A solver on one device. It is made, used and destroyed on one thread.
class Worker {
 public:
  virtual ~Worker() = default;

  /// Adds to `output` what the range gives apart from sums. Returns about what share of the device had work.
  /// Throws Stopped.
  virtual double work(ItemRange range, std::string& output) = 0;

  /// Adds to `parcel` the sums of the ranges since the last call.
  virtual void pack_sums(std::string& parcel) = 0;
};

/// What a worker is given. It all outlives the worker.
struct Workplace {
  Device& device;
  double slice_ms;
  Pacer& pacer;   ///< To be told of each launch, with the share of the range that is done.
  bool is_first;  ///< Of its process.
};

/// It is called on each worker's thread, side by side.
using WorkerMaker = std::function<std::unique_ptr<Worker>(const Workplace&)>;

struct Assignment {
  WorkerMaker make;
  std::function<std::string()> spec;  ///< From which another process gets its own `make`.
};

struct Member {
  std::string device;  ///< Its name.
  std::string label;   ///< For a message: that name, and where the device is.
};

class WorkerPool {
 public:
  virtual ~WorkerPool() = default;

  /// A worker's number is its place here. Worker 0 has the device on which the job itself was opened.
  [[nodiscard]] virtual const std::vector<Member>& members() const = 0;

  /// Each worker answers `ready` or `failed`. Those of an earlier job must have left.
  virtual void start(const Assignment& assignment) = 0;

  virtual void send(const Envelope& order) = 0;

  /// Unset if none came in that time.
  virtual std::optional<Message> receive(double seconds) = 0;
};

/// Their devices, as in "cuda:0 (H100), 3 x cpu (8 threads)".
std::string devices_of(const WorkerPool& pool);

}  // namespace fulgor
