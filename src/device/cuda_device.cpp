// The CUDA back end. It shares the device's primary context with other libraries, and leaves the caller's as it was.
#include <future>
#include <map>

#include "core/format.hpp"
#include "device/compiler.hpp"
#include "device/cuda_kernel.hpp"
#include "device/cuda_pages.hpp"
#include "device/replayer.hpp"

namespace fulgor {
namespace {

class CudaDevice final : public Device {
 public:
  CudaDevice(CudaDriver cuda, int ordinal, std::shared_ptr<KernelStore> store, CUstream stream)
      : cuda_(std::move(cuda)),
        info_(cuda_.describe(ordinal)),
        compiler_(Compiler::for_gpu(info_.capability, cuda_.version)),
        queue_(cuda_, cuda_.gpu(ordinal), stream),
        side_queue_(cuda_, cuda_.gpu(ordinal)),
        pages_(queue_, ordinal, info_.memory_bytes),
        store_(std::move(store)) {}

  [[nodiscard]] std::string name() const override { return formatted("cuda:{} ({})", info_.ordinal, info_.name); }
  [[nodiscard]] std::optional<int> ordinal() const override { return info_.ordinal; }
  [[nodiscard]] bool is_gpu() const override { return true; }
  [[nodiscard]] Watchdog watchdog() const override { return info_.watchdog; }

  std::unique_ptr<Kernel> load(const KernelSource& source) override {
    const std::string key = compiler_.key(source);
    if (!modules_.contains(key)) modules_.emplace(key, load_module(source, key));
    return std::make_unique<CudaKernel>(queue_, modules_.at(key), source, info_.multiprocessors);
  }

  void prepare(std::span<const KernelSource> sources) override {
    std::map<std::string, std::future<CompiledKernel>> compiling;
    for (const KernelSource& source : sources) {
      const std::string key = compiler_.key(source);
      if (!modules_.contains(key) && !compiling.contains(key) && !(store_ && store_->find(key)))
        compiling[key] = std::async(std::launch::async, [&] { return compiler_.compile(source); });
    }
    for (auto& [key, kernel] : compiling) prepared_[key] = kernel.get().image;
  }

  std::unique_ptr<Replayer> make_replayer(const void* report, std::size_t bytes) override {
    return make_cuda_replayer(*this, queue_, report, bytes);
  }

  void* allocate(Allocation request) override {
    const Current current = queue_.enter();
    CUdeviceptr memory = request.may_grow ? pages_.allocate(request.bytes) : 0;
    if (memory == 0) {
      const CUresult status = cuda_.allocate(&memory, request.bytes);
      if (status == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
      cuda_.check(status, "allocate memory");
    }
    if (request.is_zeroed) queue_.transfer(cuda_.fill, memory, 0, request.bytes);
    return reinterpret_cast<void*>(memory);  // NOLINT(performance-no-int-to-ptr): kernels take device addresses so.
  }

  bool extend(void* memory, std::size_t bytes) override {
    const Current current = queue_.enter();
    return pages_.extend(address(memory), bytes);
  }

  void release(void* memory) noexcept override {
    const Current current = queue_.enter();
    if (!pages_.release(address(memory))) cuda_.release(address(memory));
  }

  [[nodiscard]] std::size_t available_bytes() const override {
    const Current current = queue_.enter();
    std::size_t available = 0;
    std::size_t total = 0;
    cuda_.check(cuda_.memory_info(&available, &total), "measure memory");
    return available;
  }

  void clear(void* memory, std::size_t bytes) override { queue_.transfer(cuda_.fill, address(memory), 0, bytes); }
  void upload(void* to, const void* from, std::size_t bytes) override {
    queue_.transfer(cuda_.upload, address(to), from, bytes);
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    queue_.transfer(cuda_.download, to, address(from), bytes);
  }
  void download_meanwhile(void* to, const void* from, std::size_t bytes) override {
    side_queue_.transfer(cuda_.download, to, address(from), bytes);
  }
  std::shared_ptr<void> lock_pages(std::span<std::byte> memory) override {
    const Current current = queue_.enter();
    // Transfers are then only slower.
    if (cuda_.lock_pages(memory.data(), memory.size(), 0) != CUDA_SUCCESS) return nullptr;
    return {memory.data(), [this](void* locked) {
              const Current at_end = queue_.enter();
              cuda_.unlock_pages(locked);
            }};
  }
  void copy(void* to, const void* from, std::size_t bytes) override {
    queue_.transfer(cuda_.copy, address(to), address(from), bytes);
  }

 private:
  Owned<CUmodule> load_module(const KernelSource& source, const std::string& key) {
    const auto fresh = prepared_.extract(key);
    const std::optional<std::string> kept = store_ && !fresh ? store_->find(key) : std::nullopt;
    const std::string image = fresh ? fresh.mapped() : kept ? *kept : compiler_.compile(source).image;
    Owned<CUmodule> module = queue_.create(cuda_.unload_module, "load a kernel",
                                           [&](CUmodule* made) { return cuda_.load_module(made, image.data()); });
    if (store_ && !kept) store_->keep(key, image);  // Kept after loading, so a bad image is never cached.
    return module;
  }

  CudaDriver cuda_;
  GpuInfo info_;
  Compiler compiler_;
  Queue queue_;
  Queue side_queue_;
  CudaPages pages_;
  std::shared_ptr<KernelStore> store_;
  std::map<std::string, std::string> prepared_;  ///< Images by key, until they are loaded.
  /// Loaded modules by key, so that the next job on this device loads nothing.
  std::map<std::string, Owned<CUmodule>> modules_;
};

}  // namespace

std::unique_ptr<Device> make_cuda_device(std::optional<int> ordinal, const std::shared_ptr<KernelStore>& store,
                                         void* stream) {
  const CudaDriver cuda;
  const int last = cuda.gpu_count() - 1;
  if (ordinal > last)
    throw DeviceError(formatted("There is no cuda:{}. The last GPU of this machine is cuda:{}.", *ordinal, last));
  for (int next = ordinal.value_or(0);; ++next) {
    try {
      return std::make_unique<CudaDevice>(cuda, next, store, static_cast<CUstream>(stream));
    } catch (const DeviceError&) {
      if (ordinal || next == last) throw;
    }
  }
}

std::shared_ptr<Device> cuda_device(std::optional<int> ordinal, const std::shared_ptr<KernelStore>& store,
                                    void* stream) {
  return make_cuda_device(ordinal, store, stream);
}

}  // namespace fulgor
