#include "job/scheduler/thread_pool.hpp"

#include <utility>

#include "device/item_runner.hpp"
#include "job/scheduler/open_device.hpp"
#include "job/scheduler/pacer.hpp"

namespace fulgor {

void Mailbox::put(Message message) {
  const std::scoped_lock lock(mutex_);
  messages_.push_back(std::move(message));
  arrival_.notify_one();
}

std::optional<Message> Mailbox::take(double seconds) {
  std::unique_lock lock(mutex_);
  if (!arrival_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return !messages_.empty(); }))
    return std::nullopt;
  Message message = std::move(messages_.front());
  messages_.pop_front();
  return message;
}

bool Mailbox::is_empty() const {
  const std::scoped_lock lock(mutex_);
  return messages_.empty();
}

ThreadPool::ThreadPool(const std::vector<std::shared_ptr<Device>>& devices, const RunOptions& options)
    : gpu_share_(options.gpu_share) {
  for (const std::shared_ptr<Device>& device : devices) {
    members_.push_back({device->name(), device->name()});
    stations_.push_back({device, slice_ms_for(options, *device)});
  }
}

ThreadPool::~ThreadPool() { end_threads(); }

void ThreadPool::end_threads() {
  for (Station& station : stations_) {
    if (!station.thread.joinable()) continue;
    station.orders->put({{Topic::leave}});
    station.thread.join();
  }
}

void ThreadPool::start(const Assignment& assignment) {
  end_threads();
  for (int worker = 0; worker < std::ssize(stations_); ++worker) {
    stations_[worker].orders = std::make_unique<Mailbox>();
    stations_[worker].thread = std::thread(&ThreadPool::attend, this, worker, assignment.make);
  }
}

void ThreadPool::send(const Envelope& order) { stations_.at(order.worker).orders->put({order}); }

void ThreadPool::answer(int worker, Message message) {
  message.worker = worker;
  answers_.put(std::move(message));
}

void ThreadPool::attend(int worker, WorkerMaker make) {
  Message last{{Topic::left}};
  try {
    obey(worker, make);
  } catch (const Stopped&) {
    last.topic = Topic::left;
  } catch (...) {
    last = failure_message();
  }
  make = nullptr;
  answer(worker, std::move(last));
}

void ThreadPool::obey(int worker, const WorkerMaker& make) {
  const Station& station = stations_[worker];
  const RunOptions options{
      .gpu_share = gpu_share_,
      .progress = [&](double share) { answer(worker, {{.topic = Topic::progress, .amount = share}}); },
      .interrupted = [&] { return !station.orders->is_empty(); }};  // Only `leave` is sent to one that is busy.
  Pacer pacer(options, station.device->is_gpu());
  const std::unique_ptr<Worker> own = make({*station.device, station.slice_ms, pacer, worker == 0});
  answer(worker, {{Topic::ready}});
  for (std::string parcel;;) {
    const std::optional<Message> order = station.orders->take(3600);
    if (!order) continue;
    if (order->topic == Topic::work) {
      const Stopwatch watch;
      Message done{{.topic = Topic::worked, .range = order->range}};
      const double utilization = own->work(order->range, done.body);
      done.amount = double(order->range.count()) / std::max(watch.seconds() * utilization, 1e-9);
      answer(worker, std::move(done));
    } else if (order->topic == Topic::pack) {
      own->pack_sums(parcel);
      answer(worker, {{Topic::packed}});
    } else if (order->topic == Topic::deliver) {
      answer(worker, {{Topic::delivered}, std::exchange(parcel, {})});
    } else {
      return;
    }
  }
}

}  // namespace fulgor
