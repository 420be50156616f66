// The scheduler, against workers that answer in a seeded order and fail at seeded moments.
#include "job/scheduler/scheduler.hpp"

#include <gtest/gtest.h>

#include <random>
#include <utility>

#include "job/scheduler/packing.hpp"

namespace fulgor {
namespace {

/// A worker's sums are the list of its ranges. Worker 0 never fails.
class PlayedPool final : public WorkerPool {
 public:
  PlayedPool(std::vector<double> speeds, unsigned seed, double failure_rate)
      : speeds_(std::move(speeds)), random_(seed), fails_(failure_rate) {}

  [[nodiscard]] const std::vector<Member>& members() const override { return members_; }

  void start(const Assignment& /*assignment*/) override {
    for (int worker = 0; worker < std::ssize(speeds_); ++worker) answers_.push_back({{Topic::ready, worker}});
  }

  void send(const Envelope& order) override {
    Message answer{order};
    const bool may_fail = order.worker > 0 && (order.topic == Topic::work || order.topic == Topic::pack);
    if (order.topic == Topic::leave) {
      std::erase_if(answers_, [&](const Message& message) { return message.worker == order.worker; });
      answer.topic = Topic::left;
    } else if (may_fail && fails_(random_)) {
      answer.topic = Topic::failed;
      answer.fault = Fault::device;
    } else if (order.topic == Topic::work) {
      pack(sums_[order.worker], order.range);
      sizes[order.worker].push_back(order.range.count());
      answer.topic = Topic::worked;
      answer.amount = speeds_[order.worker];
    } else if (order.topic == Topic::pack) {
      answer.topic = Topic::packed;
    } else {
      answer.topic = Topic::delivered;
      answer.body = std::exchange(sums_[order.worker], {});
    }
    answers_.push_back(answer);
  }

  std::optional<Message> receive(double /*seconds*/) override {
    if (answers_.empty()) throw std::logic_error("The dealer waits for nobody.");
    std::swap(answers_[random_() % answers_.size()], answers_.back());
    Message answer = answers_.back();
    answers_.pop_back();
    return answer;
  }

  std::map<int, std::vector<std::uint64_t>> sizes;

 private:
  std::vector<double> speeds_;
  std::vector<Member> members_{speeds_.size()};
  std::mt19937 random_;
  std::bernoulli_distribution fails_;
  std::map<int, std::string> sums_;
  std::vector<Message> answers_;
};

TEST(Schedulers, TakeEachItemBelowTheEndOfAStretchOnceAndNoOther) {
  std::size_t losses = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    PlayedPool pool({300, 1e4, 1, 5e3, 700}, seed, 0.03);
    unsigned polls = 0;
    const RunOptions options{.checkpoint_seconds = seed % 2 == 0 ? 1e-5 : 100,
                             .interrupted = [&] { return seed % 3 == 0 && ++polls > seed; }};
    Pacer pacer(options, false);
    const ItemRange all{7, 8 + 11 * seed};
    std::vector<int> taken(all.end);
    const auto take = [&](std::string_view parcel) {
      for (Unpacker reader(parcel); reader.has_more();)
        for (auto range = reader.next<ItemRange>(); range.first < range.end; ++range.first) taken.at(range.first) += 1;
    };
    Scheduler scheduler(pool, {}, {.first_items = 4, .most_growth = 8, .take_sums = take}, pacer);
    scheduler.wait_ready();
    std::uint64_t end = all.first;
    for (std::uint64_t before = 0; end > before && end < all.end;) {
      before = std::exchange(end, scheduler.assign({end, all.end}, all));
      std::vector<int> expected(all.end);
      std::fill_n(expected.begin() + 7, end - 7, 1);
      ASSERT_EQ(taken, expected) << seed;
    }
    EXPECT_TRUE(end == all.end || seed % 3 == 0) << seed;
    losses += scheduler.diagnostics.all().size();
  }
  EXPECT_GT(losses, 50U);
}

TEST(Schedulers, SizeRangesBySpeedAndShrinkThemTowardsTheEnd) {
  PlayedPool pool({1e6, 1e4}, 1, 0);
  const RunOptions options{.checkpoint_seconds = 1000};
  Pacer pacer(options, false);
  Scheduler scheduler(pool, {}, {.first_items = 32, .most_growth = 4096, .take_sums = [](std::string_view) {}}, pacer);
  ASSERT_TRUE(scheduler.wait_ready());
  ASSERT_EQ(scheduler.assign({0, 5'000'000}, {0, 5'000'000}), 5'000'000U);
  EXPECT_NEAR(double(std::ranges::max(pool.sizes[0])) / double(std::ranges::max(pool.sizes[1])), 100, 1);
  EXPECT_EQ(pool.sizes[0].front(), 32U);
  EXPECT_LT(pool.sizes[0].end()[-2], std::ranges::max(pool.sizes[0]) / 5);
}

}  // namespace
}  // namespace fulgor
