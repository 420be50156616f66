// fulgor-kernels [--pascal] FILE...: compiles the kernels of radiance and dynamics, and those of these optics scenes
// and lenses, with NVRTC, which needs no GPU. With --pascal it compiles for sm_61 too, which takes NVRTC 12. It prints
// their registers and spills, with --one in place of the files only those of one small kernel, and fails if a
// single-precision kernel does any arithmetic in double.
#include <future>
#include <iostream>
#include <set>

#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "core/system.hpp"
#include "device/compiler.hpp"
#include "dynamics/world/schedule.hpp"
#include "fulgor/optics.hpp"
#include "io/stored/staged_files.hpp"
#include "optics/job/lens_job.hpp"
#include "optics/trace/kernels.hpp"
#include "radiance/kernels.hpp"

namespace fulgor {
namespace {

constexpr int kNewestDriver = 99'000;

/// The number before `label` in the assembler's report.
std::string reported(const std::string& log, std::string_view label) {
  const std::size_t end = log.find(label);
  if (end == std::string::npos) return "0";
  const std::size_t start = log.find_last_not_of("0123456789", end - 1) + 1;
  return log.substr(start, end - start);
}

/// The type of a mere declaration, such as that of an unused constant, has a space before it.
bool has_double_instruction(std::string_view ptx) {
  for (std::size_t at = ptx.find(".f64"); at != std::string_view::npos; at = ptx.find(".f64", at + 1))
    if (ptx[at - 1] != ' ') return true;
  return false;
}

using Targets = std::vector<int>;

bool check(const Targets& targets, const std::string& name, const KernelSource& source, bool is_single) {
  std::vector<std::future<std::pair<CompiledKernel, double>>> compiling;
  for (const int capability : targets) {
    compiling.push_back(std::async(std::launch::async, [&, compiler = Compiler::for_gpu(capability, kNewestDriver)] {
      const Stopwatch watch;
      CompiledKernel kernel = compiler.compile(source);
      return std::pair(std::move(kernel), watch.seconds());
    }));
  }
  bool passed = true;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const int capability = targets[i];
    const auto [kernel, seconds] = compiling[i].get();
    const bool has_stray_double = is_single && has_double_instruction(kernel.ptx);
    std::cout << formatted("{:<34} sm_{} {:>9} {:>7} {:>7} {:>7} {:>7.1f}{}\n", name, capability,
                           reported(kernel.log, " registers"), reported(kernel.log, " bytes spill stores"),
                           reported(kernel.log, " bytes stack frame"), reported(kernel.log, " bytes smem"), seconds,
                           has_stray_double ? "  FAIL: it uses double" : "")
              << std::flush;
    if (const auto folder = system::environment("FULGOR_KEEP_CUBINS"))
      write_atomically(formatted("{}/{}.sm_{}.cubin", *folder, name, capability), kernel.image);
    passed = passed && !has_stray_double;
  }
  return passed;
}

/// What differs between targets does not depend on the precision, so in double precision only `one` is compiled for.
bool check_file(const Targets& targets, int one, const std::filesystem::path& file) {
  optics::Scene scene = file.extension() == ".zmx" ? optics::load_ghost_study(file, {}, {}) : optics::load_scene(file);
  const auto check_in = [&](optics::Precision precision, std::string_view word) {
    scene.trace.precision = precision;
    return check(precision == optics::Precision::float32 ? targets : Targets{one},
                 formatted("{}-{}", file.stem().string(), word), optics::walk_kernel(optics::make_model(scene)).source,
                 precision == optics::Precision::float32);
  };
  const bool single_passed = check_in(optics::Precision::float32, "single");
  return check_in(optics::Precision::float64, "double") && single_passed;
}

/// No example has every feature, and each branch must be free of doubles.
bool check_every_feature(const Targets& targets) {
  optics::Model model;
  model.features = std::bit_cast<optics::Features>([] {
    std::array<bool, sizeof(optics::Features)> all{};
    all.fill(true);
    return all;
  }());
  return check(targets, "every-feature-single", optics::walk_kernel(model).source, true);
}

/// They depend on a scene only through its counts. The last mixture has every kind of term.
bool check_radiance(const Targets& targets) {
  using namespace radiance;
  bool passed = check(targets, "sum-channels", sum_channels_kernel(), true);
  passed = check(targets, "sum-bundles", sum_bundles_kernel(), true) && passed;
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    const bool is_single = precision == Precision::float32;
    const auto check_one = [&](std::string_view name, const KernelSource& source) {
      passed = check(targets, formatted("{}-{}", name, is_single ? "single" : "double"), source, is_single) && passed;
    };
    check_one("shape-lines", shape_lines_kernel(precision));
    check_one("sum-lines", sum_lines_kernel(precision));
    for (const Mixture mixture : {Mixture{}, {2, 2, 0, 2, false, false}, {4, 4, 0, 4}, {3, 5, 1, 4}}) {
      if (!is_single && mixture.bands == 0) continue;
      check_one(formatted("walk-{}-terms", mixture.terms), walk_kernel(precision, mixture));
      check_one(formatted("sweep-{}-terms", mixture.terms), sweep_kernel(precision, mixture));
    }
  }
  return passed;
}

bool check_dynamics(const Targets& targets) {
  using namespace dynamics;
  const std::shared_ptr<Device> device = cpu_device();
  Store store(*device);
  store.grow({{}, {true, true, true, true}, 0, 0, 1, 1});
  const auto alone = [](std::string_view file, std::string_view type) {
    return for_each(work_name(file, type), [](u32) {}, {});
  };
  const Launches between_steps{alone("edits", "MoveRows"), alone("queries", "FindFirstHits<true>"),
                               alone("queries", "FindFirstHits<false>"), alone("queries", "FindOverlaps"),
                               alone("picture", "DrawPixels")};
  bool passed = true;
  std::set<std::string> seen;
  for (const Launches& launches : {step_launches(store, {}), edit_launches(store, {}, true, true), between_steps}) {
    for (const Launch& launch : launches) {
      const std::string& type = launch.source.type;
      const std::string name = type.substr(type.rfind("::") + 2, type.size() - type.rfind("::") - 3);
      if (seen.insert(type).second) passed = check(targets, name, launch.source, true) && passed;
    }
  }
  return passed;
}

int run(std::span<char*> files) {
  Targets targets{75, 90};
  if (!files.empty() && files[0] == std::string_view("--pascal")) {
    targets.insert(targets.begin(), 61);
    files = files.subspan(1);
  }
  for (const int capability : targets) {
    const Compiler compiler = Compiler::for_gpu(capability, kNewestDriver);
    std::cout << formatted("sm_{}: NVRTC {} from {}\n", capability, compiler.version(), compiler.file().string());
  }
  std::cout << "kernel                            target registers  spills   stack  shared seconds\n";
  int failures = 0;
  failures += int(!check(targets, "share", optics::share_kernel(), true));
  if (!files.empty() && files[0] == std::string_view("--one")) return failures;
  failures += int(!check(targets, "resolve-pixels", optics::resolve_pixels_kernel(), true));
  failures += int(!check(targets, "sum-batches", optics::sum_batches_kernel(), true));
  failures += int(!check(targets, "gather-paths", optics::gather_paths_kernel(), true));
  failures += int(!check(targets, "drop-paths", optics::drop_paths_kernel(), true));
  failures += int(!check_dynamics(targets));
  failures += int(!check_radiance(targets));
  for (std::size_t i = 0; i < files.size(); ++i)
    failures += int(!check_file(targets, targets[i % targets.size()], files[i]));
  if (!files.empty()) failures += int(!check_every_feature({targets.front(), targets.back()}));
  return failures == 0 ? 0 : 1;
}

}  // namespace
}  // namespace fulgor

int main(int count, char** words) try {
  return fulgor::run(std::span(words + 1, words + count));
} catch (const std::exception& error) {
  std::cerr << "fulgor-kernels: " << error.what() << '\n';
  return 1;
}
