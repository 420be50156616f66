#include "device/cuda_driver.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/system.hpp"
#include "device/device.hpp"

namespace fulgor {
namespace {

constexpr int kOldestDriver = 12000;
constexpr std::string_view kUpdateDriver = "Install NVIDIA driver 525 or later.";

system::Library open_driver() {
  try {
    return system::Library(system::environment("FULGOR_CUDA_DRIVER").value_or(system::cuda_driver_name()));
  } catch (const DeviceError& error) {
    throw DeviceError(formatted("No NVIDIA driver was found ({}). {}", error.what(), kUpdateDriver));
  }
}

std::optional<int> fp32_cores_per_multiprocessor(int capability) {
  const auto is_one_of = [&](std::initializer_list<int> list) {
    return std::ranges::find(list, capability) != list.end();
  };
  if (is_one_of({60, 70, 72, 75, 80})) return 64;
  if (is_one_of({50, 52, 53, 61, 62, 86, 87, 89, 90, 100, 101, 103, 110, 120, 121})) return 128;
  if (capability / 10 == 3) return 192;
  return std::nullopt;
}

std::string_view advice(CUresult status) {
  switch (status) {
    case CUDA_ERROR_NO_DEVICE:
      return " The driver sees no GPU. Check nvidia-smi and CUDA_VISIBLE_DEVICES.";
    case CUDA_ERROR_STUB_LIBRARY:
      return " The library found is the CUDA toolkit's stub. Take its folder off the library path.";
    case CUDA_ERROR_DEVICE_UNAVAILABLE:
      return " Another program has the GPU to itself. End that program, or choose another device.";
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
      return " The driver's library and its kernel module differ. Restart the machine to finish the driver update.";
    case CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE:
      return " This GPU cannot use CUDA's forward-compatibility package. Take it off the library path.";
    case CUDA_ERROR_LAUNCH_TIMEOUT:
      return " The system's watchdog reset the GPU, because a launch held it for too long.";
    case CUDA_ERROR_LAUNCH_FAILED:
    case CUDA_ERROR_UNKNOWN:
      return " The GPU was lost. On a card that drives a display, a reset by the system's watchdog can look like this.";
    case CUDA_ERROR_OUT_OF_MEMORY:
      return " Other programs hold the GPU's memory. End them, or choose another device.";
    default:
      return "";
  }
}

}  // namespace

CudaDriver::CudaDriver() {
  const system::Library library = open_driver();
  file = library.file();
  const auto get_version = reinterpret_cast<PFN_cuDriverGetVersion_v2020>(library.symbol("cuDriverGetVersion"));
  const auto get_call = reinterpret_cast<PFN_cuGetProcAddress_v12000>(library.symbol("cuGetProcAddress_v2"));
  if (get_version != nullptr) {
    const CUresult status = get_version(&version);
    check(status, "start");
  }
  if (version < kOldestDriver || get_call == nullptr) {
    throw DeviceError(formatted("The NVIDIA driver supports CUDA {}.{}, and fulgor needs 12.0. {}", version / 1000,
                                version % 1000 / 10, kUpdateDriver));
  }
  const auto find = [&](const char* name, int since) {
    void* call = nullptr;  // A missing call gives success and a null pointer.
    if (get_call(name, &call, since, CU_GET_PROC_ADDRESS_DEFAULT, nullptr) != CUDA_SUCCESS || call == nullptr)
      throw DeviceError(formatted("The NVIDIA driver {} lacks {}. {}", file.string(), name, kUpdateDriver));
    return call;
  };
#define FULGOR_FIND_CALL(member, name, since) member = reinterpret_cast<decltype(member)>(find(#name, since));
  FULGOR_CUDA_CALLS(FULGOR_FIND_CALL)
#undef FULGOR_FIND_CALL
  const CUresult status = init(0);
  if (status == CUDA_ERROR_UNKNOWN)
    throw DeviceError(
        std::string("CUDA could not start: error 999. That often follows a suspend. ") +
        (system::kIsWindows
             ? "Restart the machine."
             : "Reload the driver's module, as root, with: modprobe -r nvidia_uvm && modprobe nvidia_uvm"));
  check(status, "start");
}

void CudaDriver::check(CUresult status, std::string_view action) const {
  if (status == CUDA_SUCCESS) return;
  const char* name = nullptr;
  if (error_name != nullptr) error_name(status, &name);
  const std::string message = formatted("CUDA could not {}: error {}{}{}.{}", action, int(status),
                                        name != nullptr ? ", " : "", name != nullptr ? name : "", advice(status));
  if (status == CUDA_ERROR_LAUNCH_TIMEOUT || status == CUDA_ERROR_LAUNCH_FAILED || status == CUDA_ERROR_UNKNOWN)
    throw WatchdogReset(message);
  throw DeviceError(message);
}

int CudaDriver::gpu_count() const {
  int count = 0;
  check(device_count(&count), "count the GPUs");
  if (count == 0) check(CUDA_ERROR_NO_DEVICE, "start");
  return count;
}

CUdevice CudaDriver::gpu(int ordinal) const {
  CUdevice device = 0;
  check(get_device(&device, ordinal), "find the GPU");
  return device;
}

GpuInfo CudaDriver::describe(int ordinal) const {
  constexpr std::string_view kAction = "describe the GPU";
  const CUdevice device = gpu(ordinal);
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    check(device_attribute(&value, which, device), kAction);
    return value;
  };
  std::array<char, 256> name{};
  check(device_name(name.data(), name.size(), device), kAction);
  std::size_t bytes = 0;
  check(device_memory(&bytes, device), kAction);
  GpuInfo info{.ordinal = ordinal,
               .name = name.data(),
               .capability = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                             attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
               .memory_bytes = bytes,
               .multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
               .fp64_ratio = attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO),
               .watchdog{attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0,
                         attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED) != 0},
               .driver_model = "Linux"};
  if (const auto cores = fp32_cores_per_multiprocessor(info.capability))
    info.fp32_cores = *cores * info.multiprocessors;
  if (system::kIsWindows || file.string().starts_with("/usr/lib/wsl/"))
    info.driver_model = attribute(CU_DEVICE_ATTRIBUTE_TCC_DRIVER) != 0 ? "TCC" : "WDDM";
  return info;
}

}  // namespace fulgor
