// A stand-in for NVIDIA's driver and for NVRTC, with GPUs whose kernels do nothing.
// The words in FULGOR_STAND_IN, read at each call, say what is wrong with it.
#include <cuda.h>
#include <nvrtc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

namespace {

bool has(const std::string& word) {
  const char* words = std::getenv("FULGOR_STAND_IN");
  return words != nullptr && (" " + std::string(words) + " ").find(" " + word + " ") != std::string::npos;
}

CUresult unless(const std::string& word, CUresult error) { return has(word) ? error : CUDA_SUCCESS; }

/// Since the driver was last started.
std::atomic<int> launches = 0;

/// From the third launch on, every wait fails, as after a real reset.
CUresult wait_status() {
  if (launches < 3) return CUDA_SUCCESS;
  return has("error-702") ? CUDA_ERROR_LAUNCH_TIMEOUT : unless("error-719", CUDA_ERROR_LAUNCH_FAILED);
}

void* pointer(CUdeviceptr address) { return reinterpret_cast<void*>(address); }  // NOLINT(performance-no-int-to-ptr)

template <class Value>
CUresult give(Value* place, auto value) {
  *place = Value(value);
  return CUDA_SUCCESS;
}

CUresult copy(void* to, const void* from, std::size_t bytes) {
  std::memcpy(to, from, bytes);
  return wait_status();
}

CUresult make_handle(void** handle) { return give(handle, &launches); }
CUresult do_nothing() { return CUDA_SUCCESS; }

/// A GTX 1050 Ti that drives a display, or else an RTX 3080 that does not.
int attribute(CUdevice_attribute which) {
  const bool old_card = has("watchdog");
  switch (which) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
      return has("future-card") ? 15 : old_card ? 6 : 8;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
      return old_card ? 1 : 6;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
      return old_card ? 6 : 68;
    case CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO:
      return old_card ? 32 : 64;
    case CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT:
      return int(old_card);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED:
      return int(!old_card);
    default:
      return 0;
  }
}

constexpr std::size_t kLittleMemory = 3'000'000;

CUresult allocate(CUdeviceptr* address, std::size_t bytes) {
  if (has("little-memory") && bytes > kLittleMemory) return CUDA_ERROR_OUT_OF_MEMORY;
  return give(address, reinterpret_cast<CUdeviceptr>(std::malloc(bytes)));
}

template <class Function>
void* call(Function function) {
  return reinterpret_cast<void*>(+function);
}

/// The calls that matter to a test. All others succeed and do nothing.
std::map<std::string, void*> calls() {
  return {{"cuInit", call([] {
             launches = 0;
             return has("after-suspend") ? CUDA_ERROR_UNKNOWN : unless("no-device", CUDA_ERROR_NO_DEVICE);
           })},
          {"cuDeviceGetCount", call([](int* count) { return give(count, has("three-cards") ? 3 : 1); })},
          {"cuDeviceGet", call([](CUdevice* card, int ordinal) { return give(card, ordinal); })},
          {"cuDeviceGetName", call([](char* name) { return copy(name, "Stand-in", 9); })},
          {"cuDeviceTotalMem", call([](std::size_t* bytes) { return give(bytes, 4'000'000'000); })},
          {"cuDeviceGetAttribute",
           call([](int* value, CUdevice_attribute which) { return give(value, attribute(which)); })},
          {"cuDevicePrimaryCtxRetain", call([](void** context, CUdevice card) {
             return has("busy") || has("busy-" + std::to_string(card)) ? CUDA_ERROR_DEVICE_UNAVAILABLE
                                                                       : make_handle(context);
           })},
          {"cuMemGetInfo",
           call([](std::size_t* free) { return give(free, has("little-memory") ? kLittleMemory : 4'000'000'000); })},
          {"cuMemAlloc", call(allocate)},
          {"cuMemFree", call([](CUdeviceptr address) {
             std::free(pointer(address));
             return CUDA_SUCCESS;
           })},
          {"cuMemHostAlloc", call([](void** memory, std::size_t bytes) { return give(memory, std::malloc(bytes)); })},
          {"cuMemFreeHost", call([](void* memory) {
             std::free(memory);
             return CUDA_SUCCESS;
           })},
          {"cuMemsetD8Async", call([](CUdeviceptr to, unsigned char value, std::size_t bytes) {
             std::memset(pointer(to), value, bytes);
             return wait_status();
           })},
          {"cuMemcpyHtoDAsync", call(copy)},
          {"cuMemcpyDtoHAsync", call(copy)},
          {"cuMemcpyDtoDAsync", call(copy)},
          {"cuModuleLoadData",
           call([](void** module) { return has("bad-image") ? CUDA_ERROR_INVALID_IMAGE : make_handle(module); })},
          {"cuOccupancyMaxActiveBlocksPerMultiprocessor",
           call([](int* blocks, void* /*kernel*/, int lanes) { return give(blocks, std::max(512 / lanes, 1)); })},
          {"cuLaunchKernel", call([] {
             launches += 1;
             return CUDA_SUCCESS;
           })},
          {"cuEventSynchronize", call(wait_status)}};
}

std::vector<int> targets() { return has("nvrtc-12") ? std::vector{50, 61, 75, 86, 120} : std::vector{75, 86, 120}; }

thread_local std::string image;

template <class Value>
nvrtcResult answer(Value* place, auto value) {
  *place = Value(value);
  return NVRTC_SUCCESS;
}

nvrtcResult fetch(char* bytes, const std::string& text) {
  std::ranges::copy(text, bytes);
  return NVRTC_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the declarations are NVIDIA's.
CUresult cuDriverGetVersion(int* version) {
  return give(version, has("old-driver") ? 11040 : has("driver-12") ? 12040 : 13000);
}

CUresult cuGetProcAddress(const char* name, void** found, int, cuuint64_t, CUdriverProcAddressQueryResult*) {
  if (has(std::string("without-") + name)) return give(found, nullptr);
  const auto known = calls();
  return give(found, known.contains(name) ? known.at(name) : call(do_nothing));
}

nvrtcResult nvrtcVersion(int* major, int* minor) {
  *minor = 0;
  return answer(major, has("nvrtc-12") ? 12 : 13);
}
nvrtcResult nvrtcGetNumSupportedArchs(int* count) { return answer(count, targets().size()); }
nvrtcResult nvrtcGetSupportedArchs(int* list) {
  std::ranges::copy(targets(), list);
  return NVRTC_SUCCESS;
}
nvrtcResult nvrtcCreateProgram(nvrtcProgram*, const char*, const char*, int, const char* const*, const char* const*) {
  return NVRTC_SUCCESS;
}
nvrtcResult nvrtcDestroyProgram(nvrtcProgram*) { return NVRTC_SUCCESS; }
/// The image is the target that was asked for.
nvrtcResult nvrtcCompileProgram(nvrtcProgram, int, const char* const* options) {
  image = options[0];
  return has("no-compiling") ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS;
}
const char* nvrtcGetErrorString(nvrtcResult) { return "it was told not to"; }
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram, std::size_t* size) { return answer(size, 0); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram, char* log) { return fetch(log, ""); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram, std::size_t* size) { return answer(size, image.size()); }
nvrtcResult nvrtcGetPTX(nvrtcProgram, char* ptx) { return fetch(ptx, image); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram, std::size_t* size) { return answer(size, image.size()); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram, char* cubin) { return fetch(cubin, image); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
