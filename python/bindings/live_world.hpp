// A world that Python steps: one call at a time, without the GIL, and with ids as plain numbers.
#pragma once

#include <mutex>

#include "dynamics/scene/world.hpp"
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
  LiveWorld(std::shared_ptr<Device> on, dynamics::Model names, dynamics::World world, std::vector<std::string> warnings)
      : device(std::move(on)),
        model(std::move(names)),
        warnings(std::move(warnings)),
        world_(std::make_shared<dynamics::World>(std::move(world))) {}

  template <class Work>
  auto with(Work work) {
    const nb::gil_scoped_release unlocked;
    const std::scoped_lock lock(mutex_);
    return work(*world_);
  }

  /// Each array over the world's memory holds one of these.
  [[nodiscard]] std::shared_ptr<const void> share() const { return world_; }
  [[nodiscard]] bool is_shared() const { return world_.use_count() > 1; }

  const std::shared_ptr<Device> device;
  const dynamics::Model model;
  const std::vector<std::string> warnings;  ///< About the scene.

 private:
  std::mutex mutex_;
  std::shared_ptr<dynamics::World> world_;
};

void bind_world_queries(nb::class_<LiveWorld>& type);

}  // namespace fulgor::python::of_dynamics
