// The tables of a whole radiance scene.
#pragma once

#include "radiance/scene/keys/sensor.hpp"
#include "radiance/scene/keys/volume.hpp"

namespace fulgor::radiance {

/// The most volumes, walls and sensors. Each ray tests each volume and wall in turn.
constexpr std::size_t kMaxEntries = 10'000;

void describe(auto& table, Background& background) {
  table.title("Background", "A black body behind everything.");
  table.required("temperature", background.temperature, {"Its temperature", kValidTemperature});
}

/// For the range checker. The reader and the writer go through these tables in orders of their own.
void describe(auto& table, Scene& scene) {
  table.required("spectrum", scene.spectrum);
  table.optional("species", scene.species);
  table.optional("volume", scene.volumes, {.range = entries_up_to(kMaxEntries)});
  table.optional("wall", scene.walls, {.range = entries_up_to(kMaxEntries)});
  table.optional("background", scene.background);
  table.optional("sensor", scene.sensors);
}

}  // namespace fulgor::radiance
