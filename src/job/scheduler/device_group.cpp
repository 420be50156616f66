#include "job/scheduler/device_group.hpp"

#include <algorithm>
#include <ranges>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/words.hpp"
#include "device/gpu_count.hpp"
#include "job/scheduler/thread_pool.hpp"

namespace fulgor {
namespace {

constexpr std::ptrdiff_t kMaxListedDevices = 256;

std::vector<std::string> every_gpu() {
  std::vector<std::string> names(cuda_gpu_count());
  for (std::size_t ordinal = 0; ordinal < names.size(); ++ordinal) names[ordinal] = formatted("cuda:{}", ordinal);
  return names;
}

std::vector<std::string> devices_listed(const std::string& list) {
  if (std::ranges::count(list, ',') >= kMaxListedDevices)
    throw InputError("", formatted("{} lists over {} devices", option("device"), kMaxListedDevices), "Name fewer");
  std::vector<std::string> names;
  for (const auto part : std::views::split(list, ',')) {
    const std::string& name = names.emplace_back(part.begin(), part.end());
    if (name != "cpu" && !(name.starts_with("cuda:") && number_in<int>(name.substr(5)) >= 0))
      throw InputError("", formatted("{} lists {}", option("device"), in_quotes(name)),
                       "List only cpu and cuda:N, as in cuda:0,cuda:1");
  }
  return names;
}

/// They go round the local ranks. With more local ranks than devices, several have the same one.
std::vector<std::string> share_of(const std::vector<std::string>& names, LocalRank local_rank) {
  std::vector<std::string> own;
  for (std::size_t i = local_rank.index % names.size(); i < names.size(); i += local_rank.count)
    own.push_back(names[i]);
  return own;
}

OpenDevice open_named(RunOptions options, const std::string& name, int cores) {
  options.device = name;
  if (options.threads == 0) options.threads = cores;
  return open_device(options);
}

OpenDevices open_listed(const RunOptions& options, LocalRank local_rank) {
  const std::vector<std::string> names = share_of(devices_listed(options.device), local_rank);
  OpenDevices open{.choice = "They were asked for."};
  auto cpus = int(std::ranges::count(names, "cpu"));
  for (const std::string& name : names) {
    const int cores = name == "cpu" ? std::max(local_rank.cores / cpus--, 1) : 0;
    local_rank.cores -= cores;
    open.devices.push_back(open_named(options, name, cores).device);
  }
  return open;
}

OpenDevices open_every_gpu(const RunOptions& options, LocalRank local_rank) {
  OpenDevices open{.choice = "Every GPU that works was asked for."};
  std::exception_ptr failure;
  for (const std::string& name : share_of(every_gpu(), local_rank)) {
    try {
      open.devices.push_back(open_named(options, name, 0).device);
    } catch (const DeviceError& error) {
      failure = std::current_exception();
      open.choice += formatted(" {} does not: {}", name, error.what());
    }
  }
  if (open.devices.empty()) std::rethrow_exception(failure);
  return open;
}

/// Null if the local rank's GPU does not work, or there is none.
std::shared_ptr<Device> open_own_gpu(const RunOptions& options, LocalRank local_rank) {
  try {
    return open_named(options, share_of(every_gpu(), local_rank)[0], 0).device;
  } catch (const DeviceError&) {
    return nullptr;
  }
}

}  // namespace

std::string devices_of(const WorkerPool& pool) {
  const std::vector<Member>& members = pool.members();
  std::vector<std::string> names;
  for (auto member = members.begin(); member != members.end(); ++member) {
    if (std::ranges::find(members, member->device, &Member::device) != member) continue;
    const auto count = std::ranges::count(members, member->device, &Member::device);
    names.push_back(count > 1 ? formatted("{} x {}", count, member->device) : member->device);
  }
  return listed(names);
}

std::string DeviceGroup::name() const { return pool ? devices_of(*pool) : device->name(); }

OpenDevices open_devices(const RunOptions& options, LocalRank local_rank) {
  if (!options.opened) {
    if (options.device == "cuda:all") return open_every_gpu(options, local_rank);
    if (names_several(options.device)) return open_listed(options, local_rank);
    if (local_rank.count > 1 && (options.device == "auto" || options.device == "cuda"))
      if (const auto gpu = open_own_gpu(options, local_rank))
        return {{gpu}, "Each rank took the GPU of its place on its node."};
  }
  const OpenDevice open = open_named(options, options.device, local_rank.cores);
  return {{open.device}, open.choice};
}

DeviceGroup open_device_group(const RunOptions& options) {
  if (options.opener) {
    RunOptions plain = options;  // An opener may itself call this function.
    plain.opener = nullptr;
    return options.opener->open(plain);
  }
  const auto [devices, choice] = open_devices(options, {});
  return {{devices[0], choice}, devices.size() > 1 ? std::make_shared<ThreadPool>(devices, options) : nullptr};
}

void note_mixed_devices(const std::set<std::string>& names, Diagnostics& diagnostics) {
  const auto is_cpu = [](const std::string& name) { return name.starts_with("cpu"); };
  if (std::ranges::any_of(names, is_cpu) && !std::ranges::all_of(names, is_cpu))
    diagnostics.note(
        "",
        "Some rays were traced on a CPU and some on a GPU. The result is valid, but its digest is that of neither.");
}

}  // namespace fulgor
