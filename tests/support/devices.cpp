#include "support/devices.hpp"

#include <iostream>
#include <thread>

#include "../../examples/embed/folder_store.hpp"

namespace fulgor {
namespace {

void on_two_threads(std::uint32_t count, const std::function<void(std::uint32_t)>& task) {
  const auto every_other = [&](std::uint32_t first) {
    for (std::uint32_t i = first; i < count; i += 2) task(i);
  };
  const std::jthread helper(every_other, 1);
  every_other(0);
}

std::shared_ptr<KernelStore> kernel_store() {
  if (const auto folder = system::environment("FULGOR_TEST_KERNELS")) return std::make_shared<FolderStore>(*folder);
  return std::make_shared<MemoryStore>();
}

}  // namespace

std::vector<std::string> device_names() {
  static const std::vector<std::string> names = []() -> std::vector<std::string> {
    try {
      if (!system::environment("FULGOR_TEST_GPU")) device_named("cuda");
      return {"cpu", "cuda"};
    } catch (const DeviceError& error) {
      std::cerr << "The tests run on the CPU alone. " << error.what() << '\n';
      return {"cpu"};
    }
  }();
  return names;
}

Device& device_named(const std::string& name) {
  // Never destroyed: by the time that statics go, the driver has shut down.
  static auto* const open = new std::map<std::string, std::unique_ptr<Device>>;
  std::unique_ptr<Device>& device = (*open)[name];
  if (!device) device = name == "cpu" ? make_cpu_device({2, on_two_threads}) : make_cuda_device({}, kernel_store());
  return *device;
}

}  // namespace fulgor
