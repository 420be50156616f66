// A list of launches that is recorded once and replayed many times, with no word from the host in between.
// Each launch reads its count of items on the device, so one kernel can size the work of the next.
#pragma once

#include <cstring>

#include "device/device.hpp"
#include "device/kernel/blocks.hpp"

namespace fulgor {

/// A number in device memory, and a bound on it that the host knows.
struct Count {
  const u32* on_device;
  std::size_t most;
};

struct Launch {
  KernelSource source;
  std::vector<Quad> arguments;
  const u32* count;        ///< The count of items, which the CPU reads to keep small work on one thread.
  std::size_t most_lanes;  ///< The most lanes that the work could keep busy on a GPU.
};

using Launches = std::vector<Launch>;

/// Names a kernel's type to NVRTC.
struct WorkName {
  std::string header, type;
  int least_blocks = 0;  ///< As in KernelSource.
};

template <class Body>
Launch launch_of(std::string_view body, const WorkName& name, const typename Body::Arguments& arguments,
                 const u32* count, std::size_t most_lanes) {
  std::vector<Quad> copy((sizeof arguments + sizeof(Quad) - 1) / sizeof(Quad));
  std::memcpy(copy.data(), &arguments, sizeof arguments);
  return {{name.header, std::string(body) + "<" + name.type + ">", "#include \"device/kernel/blocks.hpp\"\n",
           Body::run_on_host, name.least_blocks},
          std::move(copy),
          count,
          most_lanes};
}

/// Calls `work(item)` for each item below the count.
template <class Work>
Launch for_each(const WorkName& name, const Work& work, Count count) {
  return launch_of<ForEach<Work>>("fulgor::ForEach", name, {work, count.on_device}, count.on_device, count.most);
}

/// A block calls `work(tile)` for each tile below `work.tiles()`.
template <class Work>
Launch for_each_tile(const WorkName& name, const Work& work, const u32* items, std::size_t most_tiles) {
  return launch_of<ForEachTile<Work>>("fulgor::ForEachTile", name, work, items, most_tiles * kBlockLanes);
}

/// Replays and the device's transfers run in the order in which they were asked for.
class Replayer {
 public:
  static constexpr std::size_t kMaxStarted = 4;

  virtual ~Replayer() = default;

  /// Takes the place of the last recording. On a GPU it is one graph. No replay may be under way.
  virtual void record(Launches launches) = 0;
  /// Runs launches one by one, apart from the recording. Returns the time of each in ms.
  virtual std::vector<double> run_now(const Launches& launches) = 0;

  /// Starts a replay, and on a GPU returns at once. Up to kMaxStarted may be waiting to be finished.
  virtual void start() = 0;
  /// Starts only the launches [first, end) of the recording, and times each.
  virtual void start_part(std::size_t first, std::size_t end) = 0;
  /// `has_finished` and `finish` are about the oldest replay. `finish` sleeps until it has ended, and returns its time
  /// in ms.
  virtual bool has_finished() = 0;
  virtual double finish(void* report) = 0;

  double compile_seconds = 0;
  /// The time of each launch in ms, if what was last finished was a part of the recording.
  std::vector<double> launch_times;
  void* last_event = nullptr;  ///< On a GPU, a CUevent that follows what was last finished or run.
};

}  // namespace fulgor
