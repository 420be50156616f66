#include "device/primitives.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "support/devices.hpp"

namespace fulgor {
namespace {

FOR_EVERY_DEVICE(DevicePrimitives, testing::TestWithParam<std::string>);

constexpr u32 kRoom = 1'100'000;
constexpr std::array kCounts{0U, 1U, 33U, 1024U, 2047U, 2048U, 2049U, 70'001U, kRoom};

/// Launches that are recorded once, for any count.
struct Workbench {
  Workbench(const std::string& name, u32 mask) : device(device_named(name)), input(kRoom) {
    std::mt19937 random(mask);
    for (u32& value : input) value = u32(random()) & mask;
    values.upload(input);
    primitives.reserve(kRoom);
  }

  /// Returns the total.
  u32 replay(u32 items) {
    count.upload({&items, 1});
    replayer->start();
    u32 reported = 0;
    replayer->finish(&reported);
    return reported;
  }

  std::vector<u32> fetch(const u32* from, u32 items) {
    std::vector<u32> fetched(items);
    if (items > 0) device.download(fetched.data(), from, items * sizeof(u32));
    return fetched;
  }

  Device& device;
  std::vector<u32> input;
  Buffer<u32> values{device, kRoom, ""}, output{device, kRoom, ""}, count{device, 1, ""}, total{device, 1, ""};
  Count items{count.data(), kRoom};
  Primitives primitives{device};
  Launches launches;
  std::unique_ptr<Replayer> replayer = device.make_replayer(total.data(), sizeof(u32));
};

TEST_P(DevicePrimitives, SortAsAStableSortDoes) {
  for (const u32 mask : {~0U, 0x81000103U}) {
    Workbench bench(GetParam(), mask);
    const auto sorted = bench.primitives.sort(bench.launches, bench.values.data(), nullptr, bench.items);
    bench.replayer->record(bench.launches);
    for (const u32 count : std::span(kCounts).first(kCounts.size() - 1)) {
      bench.replay(count);
      std::vector<u32> order(count);
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, {}, [&](u32 i) { return bench.input[i]; });
      EXPECT_TRUE(bench.fetch(sorted.values, count) == order) << count;
      for (u32& i : order) i = bench.input[i];
      EXPECT_TRUE(bench.fetch(sorted.keys, count) == order) << count;
      EXPECT_EQ(bench.fetch(sorted.digit_counts, 1)[0],
                std::ranges::count_if(order, [](u32 key) { return key >> 24 == 0; }));
    }
  }
}

TEST_P(DevicePrimitives, ScanAsAnExclusiveScanDoes) {
  Workbench bench(GetParam(), 255);
  bench.primitives.scan(bench.launches, bench.values.data(), bench.output.data(), bench.items, bench.total.data());
  bench.replayer->record(bench.launches);
  std::vector<u32> sums(kRoom + 1);
  std::partial_sum(bench.input.begin(), bench.input.end(), sums.begin() + 1);
  for (const u32 count : kCounts) {
    EXPECT_EQ(bench.replay(count), sums[count]);
    EXPECT_TRUE(std::ranges::equal(bench.fetch(bench.output.data(), count), std::span(sums).first(count))) << count;
  }
}

TEST_P(DevicePrimitives, ASumThatIsTooLargeDoesNotWrap) {
  Workbench bench(GetParam(), 0xfffffff);
  bench.primitives.scan(bench.launches, bench.values.data(), bench.output.data(), bench.items, bench.total.data());
  bench.replayer->record(bench.launches);
  EXPECT_EQ(bench.replay(5000), kMaxCount);
}

TEST_P(DevicePrimitives, OneLaunchSizesTheNext) {
  Workbench bench(GetParam(), 1);
  bench.primitives.compact(bench.launches, bench.values.data(), bench.output.data(), bench.items, bench.total.data());
  const auto sorted =
      bench.primitives.sort(bench.launches, bench.output.data(), nullptr, {bench.total.data(), kRoom}, 1);
  bench.replayer->record(bench.launches);
  for (const u32 count : kCounts) {
    std::vector<u32> ones;
    for (u32 i = 0; i < count; ++i)
      if (bench.input[i] == 1) ones.push_back(i);
    ASSERT_EQ(bench.replay(count), ones.size());
    EXPECT_TRUE(bench.fetch(bench.output.data(), ones.size()) == ones) << count;
    std::ranges::stable_sort(ones, {}, [](u32 index) { return index % 256; });
    EXPECT_TRUE(bench.fetch(sorted.keys, ones.size()) == ones) << count;
  }
}

TEST_P(DevicePrimitives, EachReplayBringsBackItsOwnReport) {
  Workbench bench(GetParam(), 0);
  bench.values.upload(std::array{1U, 1U, 1U, 1U, 1U});
  bench.count.upload(std::array{5U});
  bench.primitives.scan(bench.launches, bench.values.data(), bench.values.data(), bench.items, bench.total.data());
  bench.replayer->record(bench.launches);
  for (std::size_t i = 0; i < Replayer::kMaxStarted; ++i) bench.replayer->start();
  for (const u32 binomial : {5, 10, 10, 5}) {  // Summing ones k times over gives 5 choose k.
    u32 reported = 0;
    bench.replayer->finish(&reported);
    EXPECT_EQ(reported, binomial);
  }
}

}  // namespace
}  // namespace fulgor
