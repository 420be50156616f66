// A world that Python steps: one call at a time, without the GIL, and with ids as plain numbers.
#pragma once

#include <mutex>

#include "fulgor/dynamics/live_scene.hpp"
#include "values.hpp"

namespace fulgor::python::of_dynamics {

/// Has the generation in its upper half, so that an id is an index until bodies or joints are removed.
template <class Id>
std::int64_t number_of(Id id) {
  return std::int64_t(std::uint64_t{id.generation} << 32 | id.index);
}

template <class Id>
Id id_of(std::int64_t number) {
  return {std::uint32_t(number), std::uint32_t(std::uint64_t(number) >> 32)};
}

template <class Id = dynamics::BodyId>
std::vector<Id> ids_of(const Column<std::int64_t>& numbers) {
  std::vector<Id> ids(numbers.size());
  std::ranges::transform(std::span(numbers.data(), numbers.size()), ids.begin(), id_of<Id>);
  return ids;
}

class LiveWorld {
 public:
  explicit LiveWorld(dynamics::LiveScene scene) : scene_(std::make_shared<dynamics::LiveScene>(std::move(scene))) {}

  /// Calls `work` with the world. It may also use scene().
  template <class Work>
  auto with(Work work) {
    const nb::gil_scoped_release unlocked;
    const std::scoped_lock lock(mutex_);
    return work(scene_->world());
  }

  /// Outside `with`, only what never changes may be read: its names, its layers and its device.
  [[nodiscard]] dynamics::LiveScene& scene() const { return *scene_; }

  /// Each array over the world's memory holds one of these.
  [[nodiscard]] std::shared_ptr<const void> share() const { return scene_; }
  [[nodiscard]] bool is_shared() const { return scene_.use_count() > 1; }

 private:
  std::mutex mutex_;
  std::shared_ptr<dynamics::LiveScene> scene_;
};

void bind_world_queries(nb::class_<LiveWorld>& type);

}  // namespace fulgor::python::of_dynamics
