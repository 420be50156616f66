#include <algorithm>
#include <array>
#include <map>

#include "core/stopwatch.hpp"
#include "device/cuda_kernel.hpp"
#include "device/replayer.hpp"

namespace fulgor {
namespace {

class CudaReplayer final : public Replayer {
 public:
  CudaReplayer(Device& device, const Queue& queue, const void* report, std::size_t bytes)
      : device_(device), queue_(queue), cuda_(queue.cuda), report_(address(report)), report_bytes_(bytes) {
    for (Slot& slot : slots_)
      slot.report = queue.create(cuda_.release_host, "allocate host memory",
                                 [&](void** made) { return cuda_.allocate_host(made, bytes, 0); });
  }
  CudaReplayer(const CudaReplayer&) = delete;
  CudaReplayer& operator=(const CudaReplayer&) = delete;
  ~CudaReplayer() override {
    const Current current = queue_.enter();
    cuda_.wait_for_stream(queue_.stream.get());
  }

  void record(Launches launches) override {
    load(launches);
    launches_ = std::move(launches);
    graph_ = nullptr;
  }

  std::vector<double> run_now(const Launches& launches) override {
    load(launches);
    const Current current = queue_.enter();
    enqueue_timed(launches, marks_);
    cuda_.check(cuda_.wait_for_event(marks_[launches.size()].get()), "run a kernel");
    last_event = marks_[launches.size()].get();
    return times_of(marks_, launches.size());
  }

  void start() override {
    if (!graph_) make_graph();
    const Current current = queue_.enter();
    Slot& slot = slots_.at(started_++ % kMaxStarted);
    enqueue_timed({}, slot.marks);
    cuda_.check(cuda_.launch_graph(graph_.get(), queue_.stream.get()), "launch kernels");
    enqueue_report(slot, 0);
  }

  void start_part(std::size_t first, std::size_t end) override {
    const Current current = queue_.enter();
    Slot& slot = slots_.at(started_++ % kMaxStarted);
    enqueue_timed(std::span(launches_).subspan(first, end - first), slot.marks);
    enqueue_report(slot, end - first);
  }

  bool has_finished() override {
    const Current current = queue_.enter();
    return cuda_.query_event(slots_.at(finished_ % kMaxStarted).last().get()) != CUDA_ERROR_NOT_READY;
  }

  double finish(void* report) override {
    const Current current = queue_.enter();
    const Slot& slot = slots_.at(finished_++ % kMaxStarted);
    cuda_.check(cuda_.wait_for_event(slot.last().get()), "run a kernel");
    std::memcpy(report, slot.report.get(), report_bytes_);
    launch_times = times_of(slot.marks, slot.timed);
    last_event = slot.last().get();
    return queue_.ms_between(slot.marks[0], slot.last());
  }

 private:
  using Marks = std::vector<Owned<CUevent>>;

  struct Slot {
    Marks marks;
    std::size_t timed = 0;  ///< How many launches are timed.
    Owned<void*> report;

    [[nodiscard]] const Owned<CUevent>& last() const { return marks[timed + 1]; }
  };

  // Captures the graph in a stream of its own, since the caller may be using ours.
  void make_graph() {
    const Owned<CUstream> stream = queue_.create(cuda_.destroy_stream, "create a stream", [&](CUstream* made) {
      return cuda_.create_stream(made, CU_STREAM_NON_BLOCKING);
    });
    const Owned<CUgraph> graph = queue_.create(cuda_.destroy_graph, "record kernels", [&](CUgraph* made) {
      cuda_.check(cuda_.begin_capture(stream.get(), CU_STREAM_CAPTURE_MODE_RELAXED), "record kernels");
      for (const Launch& launch : launches_) enqueue(launch, stream.get());
      return cuda_.end_capture(stream.get(), made);
    });
    graph_ = queue_.create(cuda_.destroy_instance, "record kernels",
                           [&](CUgraphExec* made) { return cuda_.instantiate_graph(made, graph.get(), 0); });
  }

  void enqueue_timed(std::span<const Launch> launches, Marks& marks) const {
    while (marks.size() < launches.size() + 2) marks.push_back(queue_.create_event());
    mark(marks[0]);
    for (std::size_t i = 0; i < launches.size(); ++i) {
      enqueue(launches[i], queue_.stream.get());
      mark(marks[i + 1]);
    }
  }

  void enqueue_report(Slot& slot, std::size_t timed) const {
    slot.timed = timed;
    cuda_.check(cuda_.download(slot.report.get(), report_, report_bytes_, queue_.stream.get()), "move data");
    mark(slot.last());
  }

  [[nodiscard]] std::vector<double> times_of(const Marks& marks, std::size_t launches) const {
    std::vector<double> times(launches);
    for (std::size_t i = 0; i < launches; ++i) times[i] = queue_.ms_between(marks[i], marks[i + 1]);
    return times;
  }

  void load(const Launches& launches) {
    std::vector<KernelSource> missing;
    for (const Launch& launch : launches)
      if (!kernels_.contains(launch.source.type) &&
          std::ranges::count(missing, launch.source.type, &KernelSource::type) == 0)
        missing.push_back(launch.source);
    const Stopwatch watch;
    device_.prepare(missing);
    for (const KernelSource& source : missing) kernels_.emplace(source.type, device_.load(source));
    compile_seconds += watch.seconds();
  }

  void enqueue(const Launch& launch, CUstream stream) const {
    const auto& kernel = static_cast<const CudaKernel&>(*kernels_.at(launch.source.type));
    const auto lanes = std::clamp<std::size_t>(launch.most_lanes, 1, std::max(kernel.resident_lanes(), 1U));
    kernel.enqueue(u32(lanes), launch.arguments.data(), stream);
  }

  void mark(const Owned<CUevent>& event) const {
    cuda_.check(cuda_.record_event(event.get(), queue_.stream.get()), "time a kernel");
  }

  Device& device_;
  const Queue& queue_;
  const CudaDriver& cuda_;
  CUdeviceptr report_;
  std::size_t report_bytes_;
  std::map<std::string, std::unique_ptr<Kernel>> kernels_;
  Launches launches_;
  Owned<CUgraphExec> graph_;
  std::array<Slot, kMaxStarted> slots_;
  Marks marks_;
  std::size_t started_ = 0, finished_ = 0;
};

}  // namespace

std::unique_ptr<Replayer> make_cuda_replayer(Device& device, const Queue& queue, const void* report,
                                             std::size_t bytes) {
  return std::make_unique<CudaReplayer>(device, queue, report, bytes);
}

}  // namespace fulgor
