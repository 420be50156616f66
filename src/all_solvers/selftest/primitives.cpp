// The part of the selftest that holds the device's sort, scan and compaction to the standard library's.
#include <algorithm>
#include <numeric>

#include "all_solvers/selftest/selftest.hpp"
#include "core/format.hpp"
#include "core/kernel/random.hpp"
#include "device/primitives.hpp"

namespace fulgor {
namespace {

constexpr u32 kTrialItems = 70'001;  // Many tiles, and a last one that is not full.

/// Random numbers on a device, and room for what is made of them.
struct PrimitiveTrial {
  PrimitiveTrial(Device& on, u32 mask) : device(on), input(kTrialItems) {
    for (u32 i = 0; i < kTrialItems; ++i) input[i] = u32(draw(i, 0)) & mask;
    values.upload(input);
    primitives.reserve(kTrialItems);
  }

  /// Replays the launches, and compares what they leave at `found` and in `total`.
  Verdict compare(const u32* found, const std::vector<u32>& due, u32 due_total) {
    const std::unique_ptr<Replayer> replayer = device.make_replayer(total.data(), sizeof(u32));
    replayer->record(launches);
    replayer->start();
    u32 found_total = 0;
    replayer->finish(&found_total);
    std::vector<u32> fetched(due.size());
    device.download(fetched.data(), found, fetched.size() * sizeof(u32));
    if (found_total != due_total) return {false, formatted("a total of {} for {}", found_total, due_total)};
    const auto right = std::transform_reduce(due.begin(), due.end(), fetched.begin(), 0U, std::plus(), std::equal_to());
    return {right == due.size(), formatted("{} of {} numbers are right", right, due.size())};
  }

  static constexpr std::string_view kPurpose = "the test's numbers";
  Device& device;
  std::vector<u32> input;
  Buffer<u32> values{device, kTrialItems, kPurpose}, output{device, kTrialItems, kPurpose}, total{device, 1, kPurpose};
  Buffer<u32> count{device, std::vector{kTrialItems}, kPurpose};
  Count items{count.data(), kTrialItems};
  Primitives primitives{device};
  Launches launches;
};

Verdict check_sort(Device& device) {
  PrimitiveTrial trial(device, 0xC1830F1FU);  // Every byte takes part, and many keys are equal.
  const auto sorted = trial.primitives.sort(trial.launches, trial.values.data(), nullptr, trial.items);
  std::vector<u32> order(kTrialItems);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](u32 i) { return trial.input[i]; });
  return trial.compare(sorted.values, order, 0);
}

Verdict check_scan(Device& device) {
  PrimitiveTrial trial(device, 255);
  trial.primitives.scan(trial.launches, trial.values.data(), trial.output.data(), trial.items, trial.total.data());
  std::vector<u32> sums(kTrialItems);
  std::exclusive_scan(trial.input.begin(), trial.input.end(), sums.begin(), 0U);
  return trial.compare(trial.output.data(), sums, sums.back() + trial.input.back());
}

Verdict check_compaction(Device& device) {
  PrimitiveTrial trial(device, 1);
  trial.primitives.compact(trial.launches, trial.values.data(), trial.output.data(), trial.items, trial.total.data());
  std::vector<u32> flagged;
  for (u32 i = 0; i < kTrialItems; ++i)
    if (trial.input[i] == 1) flagged.push_back(i);
  return trial.compare(trial.output.data(), flagged, u32(flagged.size()));
}

}  // namespace

std::vector<Check> checks_of_primitives(Device& device) {
  return {{"primitives: stable sort", [&device] { return check_sort(device); }},
          {"primitives: scan", [&device] { return check_scan(device); }},
          {"primitives: compaction", [&device] { return check_compaction(device); }}};
}

}  // namespace fulgor
