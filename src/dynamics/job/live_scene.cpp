#include "fulgor/dynamics/live_scene.hpp"

#include "core/words.hpp"
#include "device/buffer.hpp"
#include "dynamics/scene/joints.hpp"
#include "dynamics/scene/world.hpp"
#include "job/scheduler/open_device.hpp"

namespace fulgor::dynamics {

struct LiveScene::Inside {
  std::shared_ptr<Device> device;
  Model model;
  World world;
  std::vector<std::string> scene_warnings;
};

LiveScene::LiveScene(const Scene& scene, const RunOptions& options, const std::vector<std::string>& spare_layers,
                     std::optional<std::span<const std::byte>> snapshot) {
  Model model = make_world_model(scene, spare_layers);
  const std::shared_ptr<Device> device = open_device(options).device;
  Diagnostics diagnostics = Diagnostics::of(scene);
  World world = snapshot ? World::restore(device, *snapshot) : make_world(scene, model, device, diagnostics);
  model.units = LengthUnit::m;  // For all that is added later.
  model.metres = 1;
  inside_ = std::make_unique<Inside>(device, std::move(model), std::move(world), diagnostics.lines(Severity::warning));
}

LiveScene::LiveScene(LiveScene&& other) noexcept = default;
LiveScene& LiveScene::operator=(LiveScene&& other) noexcept = default;
LiveScene::~LiveScene() = default;

World& LiveScene::world() { return inside_->world; }

Body LiveScene::body_of(const SceneBody& entry) {
  check_keys(entry);
  return dynamics::body_of(entry, inside_->model, world());
}

JointId LiveScene::add_joint(const SceneJoint& entry, std::optional<BodyId> a, std::optional<BodyId> b) {
  const auto join = [&](Joint& joint) {
    joint.a = a;
    joint.b = b;
    if (entry.anchor || a || b) joint.anchor = entry.anchor ? *entry.anchor : world().state(b ? *b : *a).position;
  };
  return world().add(std::array{plan_joint(entry, inside_->model, join).joint}, entry.origin)[0];
}

std::uint32_t LiveScene::mask_of(const std::optional<std::vector<std::string>>& layers) const {
  const SceneBody seeker{.layers{}, .collides_with = layers};
  inside_->model.layers.check_known(seeker);
  return inside_->model.layers.bits_met_by(seeker);
}

const std::map<std::string, NamedBody>& LiveScene::bodies() const { return inside_->model.bodies; }
const std::map<std::string, BodyRange>& LiveScene::fills() const { return inside_->model.fills; }

std::vector<std::string> LiveScene::joint_names() const {
  std::vector<std::string> names;
  names.reserve(inside_->model.joints.size());
  for (const PlannedJoint& joint : inside_->model.joints) names.push_back(joint.name);
  return names;
}

std::vector<std::string> LiveScene::warnings() const {
  std::vector<std::string> all = inside_->scene_warnings;
  all.insert(all.end(), inside_->world.warnings().begin(), inside_->world.warnings().end());
  remove_repeats(all);
  return all;
}

std::string LiveScene::device_name() const { return inside_->device->name(); }
std::optional<int> LiveScene::gpu() const { return inside_->device->ordinal(); }

std::shared_ptr<PackedPose> LiveScene::copy_poses(std::span<const PackedPose> poses, bool to_host) const {
  Device& device = *inside_->device;
  if (to_host) {
    const auto copy = std::make_shared<std::vector<PackedPose>>(poses.size());
    if (!poses.empty()) device.download(copy->data(), poses.data(), poses.size_bytes());
    return {copy, copy->data()};
  }
  using Copy = std::pair<std::shared_ptr<Device>, Buffer<PackedPose>>;  // The device must outlive the buffer.
  const auto copy =
      std::make_shared<Copy>(inside_->device, Buffer<PackedPose>(device, poses.size(), "a copy of the poses"));
  if (!poses.empty()) device.copy(copy->second.data(), poses.data(), poses.size_bytes());
  return {copy, copy->second.data()};
}

}  // namespace fulgor::dynamics
