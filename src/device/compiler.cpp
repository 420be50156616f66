#include "device/compiler.hpp"

#include <nvrtc.h>

#include <algorithm>
#include <memory>
#include <ranges>
#include <regex>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "device/kernel_headers.hpp"
#include "fulgor/error.hpp"

namespace fulgor {
namespace {

template <class Function>
Function* find_call(const system::Library& library, const char* name) {
  void* call = library.symbol(name);
  if (call == nullptr) throw DeviceError(formatted("{} lacks {}", library.file().string(), name));
  return reinterpret_cast<Function*>(call);
}

#define NVRTC(name) find_call<decltype(name)>(library_, #name)

std::string program_text(const KernelSource& source) {
  return formatted(R"({}
#include "device/kernel/lane.hpp"
{}
{}
using Body = {};
extern "C" __global__ void __launch_bounds__({}{}) {}(const Body::Arguments arguments) {{
  Body::run(arguments, fulgor::grid_thread());
}}
)",
                   source.definitions, "#include \"" + source.header + "\"", source.declarations, source.type,
                   source.block_lanes, source.least_blocks > 0 ? formatted(", {}", source.least_blocks) : "",
                   entry_name(source));
}

std::string fetch(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, std::size_t*),
                  nvrtcResult (*get)(nvrtcProgram, char*)) {
  std::size_t size = 0;
  get_size(program, &size);
  std::string bytes(size, 0);
  if (size > 0) get(program, bytes.data());
  return bytes;
}

/// The names of NVRTC's library, newest first. Each is looked for in the folders of FULGOR_NVRTC_PATH, and then
/// wherever the loader looks.
std::vector<std::string> nvrtc_candidates() {
  if (const auto chosen = system::environment("FULGOR_NVRTC")) return {*chosen};
  const std::string folders = system::environment("FULGOR_NVRTC_PATH").value_or("");
  std::vector<std::string> names;
  for (const int major : {13, 12}) {
    for (const auto folder : std::views::split(folders, system::kIsWindows ? ';' : ':')) {
      const auto file = std::filesystem::path(folder.begin(), folder.end()) / system::nvrtc_name(major);
      std::error_code ignored;
      if (!folder.empty() && std::filesystem::exists(file, ignored)) names.push_back(file.string());
    }
    names.push_back(system::nvrtc_name(major));
  }
  return names;
}

}  // namespace

std::string entry_name(const KernelSource& source) {
  static const std::regex kSeparators(R"((\w+::|\W)+)");
  return "fulgor" + std::regex_replace(source.type, kSeparators, "_");
}

Compiler Compiler::for_gpu(int capability, int driver_version) {
  std::string reasons;
  for (const std::string& name : nvrtc_candidates()) {
    try {
      return {name, capability, driver_version};
    } catch (const DeviceError& error) {
      reasons += formatted("{}{}", reasons.empty() ? "" : "; ", error.what());
    }
  }
  throw DeviceError(formatted(
      "No usable NVRTC was found ({0}). Install NVRTC {1}, which for Python is the wheel's extra cuda{1}, or set "
      "FULGOR_NVRTC to its library.",
      reasons, capability < 75 || driver_version < 13000 ? "12" : "13"));
}

Compiler::Compiler(const std::string& library_name, int capability, int driver_version) : library_(library_name) {
  NVRTC(nvrtcVersion)(&major_, &minor_);
  if (major_ > driver_version / 1000) throw DeviceError(formatted("NVRTC {} needs a newer driver", version()));
  int count = 0;
  NVRTC(nvrtcGetNumSupportedArchs)(&count);
  std::vector<int> targets(count);
  NVRTC(nvrtcGetSupportedArchs)(targets.data());
  std::erase_if(targets, [&](int target) { return target > capability; });
  if (targets.empty()) throw DeviceError(formatted("NVRTC {} cannot compile for sm_{}", version(), capability));
  target_ = std::ranges::max(targets);
  native_ = target_ / 10 == capability / 10;
  // NVRTC opens its second library by bare name, and would not look beside itself.
  const std::filesystem::path builtins = file().parent_path() / system::nvrtc_builtins_name(major_, minor_);
  if (std::filesystem::exists(builtins)) const system::Library preloaded(builtins.string());
}

std::string Compiler::version() const { return formatted("{}.{}", major_, minor_); }

std::vector<std::string> Compiler::options() const {
  // Single-precision division and roots are good to two units in the last place, and a quarter faster overall.
  std::vector<std::string> options{formatted("-arch={}_{}", native_ ? "sm" : "compute", target_),
                                   "-std=c++20",
                                   "-default-device",
                                   "--prec-div=false",
                                   "--prec-sqrt=false",
                                   "--ftz=true",
                                   "--ptxas-options=-v"};
  // NVRTC's own cache would duplicate ours, and hides the assembler's report.
  if (major_ * 100 + minor_ >= 1209) options.emplace_back("--no-cache");
  if (system::environment("FULGOR_LINE_INFO")) options.emplace_back("-lineinfo");
  return options;
}

std::string Compiler::key(const KernelSource& source) const {
  Hash hash;
  hash.add(version()).add(program_text(source));
  for (const std::string& option : options()) hash.add(option);
  for (const KernelHeader& header : kernel_headers()) hash.add(std::string_view(header.text));
  return hash.hex();
}

CompiledKernel Compiler::compile(const KernelSource& source) const {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const KernelHeader& header : kernel_headers()) {
    names.push_back(header.name);
    texts.push_back(header.text);
  }
  const std::vector<std::string> option_texts = options();
  std::vector<const char*> flags(option_texts.size());
  std::ranges::transform(option_texts, flags.begin(), &std::string::c_str);

  nvrtcProgram program = nullptr;
  nvrtcResult status = NVRTC(nvrtcCreateProgram)(&program, program_text(source).c_str(), "kernel.cu", int(names.size()),
                                                 texts.data(), names.data());
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program, NVRTC(nvrtcDestroyProgram));
  if (status == NVRTC_SUCCESS) status = NVRTC(nvrtcCompileProgram)(program, int(flags.size()), flags.data());

  CompiledKernel kernel;
  kernel.log = fetch(program, NVRTC(nvrtcGetProgramLogSize), NVRTC(nvrtcGetProgramLog));
  std::erase(kernel.log, '\0');
  if (status != NVRTC_SUCCESS) {
    throw DeviceError(formatted("NVRTC {} could not compile {}: {}\n{}", version(), source.type,
                                NVRTC(nvrtcGetErrorString)(status), kernel.log));
  }
  kernel.ptx = fetch(program, NVRTC(nvrtcGetPTXSize), NVRTC(nvrtcGetPTX));
  kernel.image = native_ ? fetch(program, NVRTC(nvrtcGetCUBINSize), NVRTC(nvrtcGetCUBIN)) : kernel.ptx;
  return kernel;
}

}  // namespace fulgor
