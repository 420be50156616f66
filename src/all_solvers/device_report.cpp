#include "all_solvers/device_report.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include "core/format.hpp"
#include "io/results/summary_json.hpp"

namespace fulgor {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kReportFormat = 1;

std::string row(std::string_view label, std::string_view value) { return formatted("  {:<20}{}\n", label, value); }
std::string megabytes(std::uint64_t bytes) { return formatted("{:.1f} MB", double(bytes) / 1e6); }
std::string gigabytes(std::uint64_t bytes) { return formatted("{:.1f} GB", double(bytes) / 1e9); }
std::string capability_of(const GpuInfo& gpu) { return formatted("{}.{}", gpu.capability / 10, gpu.capability % 10); }
std::string verdict_on(const GpuInfo& gpu) {
  return gpu.problem.empty() ? gpu.watchdog.verdict() : "It cannot be used. " + gpu.problem;
}

std::string verdict_on(const optics::Plan& plan) {
  if (plan.fixed_bytes + plan.most_stack_bytes <= plan.available_bytes) return "It fits.";
  if (plan.fixed_bytes + plan.least_stack_bytes <= plan.available_bytes)
    return "It fits, if need be with fewer threads.";
  return "It does not fit. Use fewer pixels, or another device.";
}

std::string gpu_text(const GpuInfo& gpu, const CudaInfo& cuda) {
  return formatted("cuda:{}  {}\n", gpu.ordinal, gpu.name) + row("capability", capability_of(gpu)) +
         row("memory", gigabytes(gpu.memory_bytes)) + row("multiprocessors", std::to_string(gpu.multiprocessors)) +
         row("FP32 cores", gpu.fp32_cores ? std::to_string(*gpu.fp32_cores) : "unknown") +
         row("FP64 speed", formatted("1/{} of FP32", gpu.fp64_ratio)) +
         row("run-time limit", gpu.watchdog.applies ? "yes" : "no") +
         row("compute preemption", gpu.watchdog.preemption ? "yes" : "no, says the driver") +
         row("driver model", gpu.driver_model) +
         row("driver", formatted("for CUDA {}, {}", cuda.driver_version, cuda.driver_file)) +
         row("NVRTC", gpu.nvrtc_file.empty() ? "none" : formatted("{}, {}", gpu.nvrtc_version, gpu.nvrtc_file)) +
         row("verdict", verdict_on(gpu));
}

std::string cache_text(const CacheInfo& cache) {
  std::string place = formatted("kernel cache  {}\n", cache.folder.empty() ? "none" : cache.folder);
  if (cache.writable) return place;
  return place + row("verdict",
                     "Nothing can be written, so each process compiles its kernels anew. "
                     "Set FULGOR_CACHE to a folder of your own.");
}

std::string plan_text(const optics::Plan& plan) {
  return formatted("plan for {}\n", plan.device) + row("threads", std::to_string(plan.threads)) +
         row("slice", formatted("{:g} ms", plan.slice_ms)) +
         row("deepest stack", formatted("{} entries of {} bytes", plan.deepest_stack, plan.entry_bytes)) +
         row("scene and tallies", megabytes(plan.fixed_bytes)) +
         row("stacks", formatted("{} at first, {} at most", megabytes(plan.first_stack_bytes),
                                 megabytes(plan.most_stack_bytes))) +
         row("memory", formatted("{} at most, of {} available", megabytes(plan.fixed_bytes + plan.most_stack_bytes),
                                 megabytes(plan.available_bytes))) +
         row("verdict", verdict_on(plan));
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json gpu_json(const GpuInfo& gpu) {
  return {{"device", formatted("cuda:{}", gpu.ordinal)},
          {"name", gpu.name},
          {"capability", capability_of(gpu)},
          {"memory_bytes", gpu.memory_bytes},
          {"multiprocessors", gpu.multiprocessors},
          {"fp32_cores", gpu.fp32_cores ? Json(*gpu.fp32_cores) : Json("unknown")},
          {"fp64_ratio", gpu.fp64_ratio},
          {"run_time_limit", gpu.watchdog.applies},
          {"compute_preemption", gpu.watchdog.preemption},
          {"driver_model", gpu.driver_model},
          {"nvrtc", {{"version", or_null(gpu.nvrtc_version)}, {"file", or_null(gpu.nvrtc_file)}}},
          {"usable", gpu.problem.empty()},
          {"slice_ms", gpu.watchdog.usual_slice_ms()},
          {"verdict", verdict_on(gpu)}};
}

Json plan_json(const optics::Plan& plan) {
  return {{"device", plan.device},
          {"threads", plan.threads},
          {"slice_ms", plan.slice_ms},
          {"deepest_stack", plan.deepest_stack},
          {"entry_bytes", plan.entry_bytes},
          {"first_memory_bytes", plan.fixed_bytes + plan.first_stack_bytes},
          {"memory_bytes", plan.fixed_bytes + plan.most_stack_bytes},
          {"least_memory_bytes", plan.fixed_bytes + plan.least_stack_bytes},
          {"available_bytes", plan.available_bytes},
          {"verdict", verdict_on(plan)}};
}

}  // namespace

std::string machine_text(const MachineReport& report) {
  std::string text = formatted("fulgor {}\ncpu  {}\n", report.version, report.processor) +
                     row("threads", std::to_string(report.threads)) + row("memory", gigabytes(report.memory_bytes));
  for (const GpuInfo& gpu : report.cuda.gpus) text += gpu_text(gpu, report.cuda);
  if (!report.cuda.problem.empty())
    text += formatted("No GPU can be used, so jobs run on the CPU. {}\n", report.cuda.problem);
  text += cache_text(report.cache);
  return report.plan ? text + plan_text(*report.plan) : text;
}

std::string check_text(const CheckOutcome& check) {
  return formatted("{} {:<7} {:<27} {:>5.1f} s  {}\n", check.passed ? "pass" : "FAIL",
                   check.device.substr(0, check.device.find(' ')), check.name, check.seconds, check.detail);
}

std::string machine_json(const MachineReport& report) {
  const CudaInfo& cuda = report.cuda;
  Json json{{"format", kReportFormat},
            {"version", report.version},
            {"cpu", {{"name", report.processor}, {"threads", report.threads}, {"memory_bytes", report.memory_bytes}}},
            {"kernel_cache", {{"folder", or_null(report.cache.folder)}, {"writable", report.cache.writable}}},
            {"driver",
             {{"version", or_null(cuda.driver_version)},
              {"file", or_null(cuda.driver_file)},
              {"problem", or_null(cuda.problem)}}},
            {"gpus", Json::array()}};
  for (const GpuInfo& gpu : cuda.gpus) json["gpus"].push_back(gpu_json(gpu));
  if (report.plan) json["plan"] = plan_json(*report.plan);
  if (!report.checks.empty()) json["passed"] = std::ranges::all_of(report.checks, &CheckOutcome::passed);
  for (const CheckOutcome& check : report.checks)
    json["checks"].push_back({{"device", check.device},
                              {"name", check.name},
                              {"passed", check.passed},
                              {"detail", check.detail},
                              {"seconds", check.seconds}});
  return json_text(json);
}

}  // namespace fulgor
