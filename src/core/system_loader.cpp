#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <link.h>
#endif

#include <system_error>

#include "core/format.hpp"
#include "core/system.hpp"
#include "fulgor/error.hpp"

namespace fulgor::system {

#ifdef _WIN32

Library::Library(const std::string& name) : handle_(LoadLibraryW(std::filesystem::path(name).c_str())) {
  if (handle_ == nullptr) throw DeviceError(formatted("{}: {}", name, std::system_category().message(GetLastError())));
}

void* Library::symbol(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(HMODULE(handle_), name));
}

static std::filesystem::path module_file(HMODULE module) {
  std::wstring path(32'768, 0);
  path.resize(GetModuleFileNameW(module, path.data(), DWORD(path.size())));
  return path;
}

std::filesystem::path Library::file() const { return module_file(HMODULE(handle_)); }
std::filesystem::path program_file() { return module_file(nullptr); }

std::filesystem::path library_file() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     reinterpret_cast<LPCWSTR>(&module_file), &module);
  return module_file(module);
}

std::string cuda_driver_name() { return "nvcuda.dll"; }
std::string nvrtc_name(int major) { return formatted("nvrtc64_{}0_0.dll", major); }
std::string nvrtc_builtins_name(int major, int minor) { return formatted("nvrtc-builtins64_{}{}.dll", major, minor); }

#else

Library::Library(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw DeviceError(dlerror());
}

void* Library::symbol(const char* name) const { return dlsym(handle_, name); }

std::filesystem::path Library::file() const {
  link_map* map = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  return std::filesystem::path(map->l_name).lexically_normal();
}

std::filesystem::path program_file() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::filesystem::path library_file() {
  static char own_address = 0;
  Dl_info symbol{};
  link_map* map = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_address), &symbol, reinterpret_cast<void**>(&map), RTLD_DL_LINKMAP);
  if (map == nullptr || *map->l_name == 0) return program_file();
  std::error_code ignored;
  return std::filesystem::canonical(map->l_name, ignored);
}

// The bare libcuda.so may be missing, or be the toolkit's stub.
std::string cuda_driver_name() { return "libcuda.so.1"; }
std::string nvrtc_name(int major) { return formatted("libnvrtc.so.{}", major); }
std::string nvrtc_builtins_name(int major, int minor) { return formatted("libnvrtc-builtins.so.{}.{}", major, minor); }

#endif

}  // namespace fulgor::system
