// NVRTC, loaded when first needed. It needs no driver and no GPU.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/system.hpp"
#include "device/device.hpp"

namespace fulgor {

/// The name of a kernel's entry point, which profilers show: its type, without namespaces.
std::string entry_name(const KernelSource& source);

struct CompiledKernel {
  std::string image;  ///< What the driver loads.
  std::string ptx;
  std::string log;  ///< The compiler's log, with the assembler's count of registers and spills.
};

class Compiler {
 public:
  /// The newest NVRTC that can serve a GPU of this capability (90 is 9.0) under this driver (13000 is CUDA 13.0).
  /// FULGOR_NVRTC names a library to use instead. Throws DeviceError if there is none.
  static Compiler for_gpu(int capability, int driver_version);

  [[nodiscard]] std::string version() const;
  [[nodiscard]] std::filesystem::path file() const { return library_.file(); }

  /// A hash of all that the compiled kernel depends on.
  [[nodiscard]] std::string key(const KernelSource& source) const;
  [[nodiscard]] CompiledKernel compile(const KernelSource& source) const;

 private:
  Compiler(const std::string& library_name, int capability, int driver_version);
  [[nodiscard]] std::vector<std::string> options() const;

  system::Library library_;
  int major_ = 0;
  int minor_ = 0;
  int target_ = 0;
  bool native_ = true;  ///< Whether the image is machine code, rather than PTX for a GPU newer than NVRTC.
};

}  // namespace fulgor
