#include "optics/sampling/allocation.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "optics/scene/face_settings.hpp"

namespace fulgor::optics {
namespace {

void take_sampling(const FaceSettings& from, auto& to) {
  if (from.children) to.children = from.children;
  if (from.aim) to.aim = from.aim;
  if (from.min_power) to.min_power = from.min_power;
}

std::string text_of(const std::vector<Aim>& aims) {
  std::vector<std::string> texts;
  for (const Aim& aim : aims) {
    std::string& text = texts.emplace_back("{ object = " + toml_string(aim.object));
    if (aim.image) text += ", image = true";
    if (const auto& at = aim.region)
      text += formatted(", region = [{}, {}, {}, {}]", (*at)[0], (*at)[1], (*at)[2], (*at)[3]);
    text += " }";
  }
  return texts.size() == 1 ? texts[0] : "[" + listed(texts) + "]";
}

}  // namespace

Scene Allocation::applied_to(Scene scene) const {
  TraceSettings& trace = scene.trace;
  trace.allocate = Allocate::manual;
  trace.mode = mode.value_or(trace.mode);
  trace.min_power = min_power.value_or(trace.min_power);
  trace.split_orders = split_orders.value_or(trace.split_orders);
  if (needs_roulette) trace.below_min = BelowMin::roulette;
  for (Object& object : scene.objects)
    if (const auto own = faces.find({object.name, ""}); own != faces.end()) take_sampling(own->second, object);
  for (const auto& [name, settings] : faces)
    if (!name.second.empty()) take_sampling(settings, (*faces_of(scene, name.first))[name.second]);
  for (const auto& [source, aims] : source_aims) scene.sources[source].aim = aims;
  return scene;
}

std::vector<std::string> Allocation::keys_for(const Scene& scene) const {
  const TraceSettings& trace = scene.trace;
  std::vector<std::string> keys{R"(trace.allocate="manual")"};
  if (mode && mode != trace.mode)
    keys.emplace_back(mode == Mode::split ? R"(trace.mode="split")" : R"(trace.mode="monte-carlo")");
  if (min_power && min_power != trace.min_power) keys.push_back(formatted("trace.min_power={}", *min_power));
  if (needs_roulette && trace.below_min != BelowMin::roulette) keys.emplace_back(R"(trace.below_min="roulette")");
  if (split_orders && split_orders != trace.split_orders)
    keys.push_back(formatted("trace.split_orders={}", *split_orders));
  for (const auto& [source, aims] : source_aims) {
    const std::string& name = scene.sources[source].name;
    keys.push_back(
        formatted("source.{}.aim={}", name.empty() ? std::to_string(source + 1) : toml_key(name), text_of(aims)));
  }
  for (const auto& [name, settings] : faces) {
    const std::string table = name.second.empty()
                                  ? "object." + toml_key(name.first)
                                  : formatted("face.{}.{}", toml_key(name.first), toml_key(name.second));
    if (settings.children) keys.push_back(formatted("{}.children={}", table, *settings.children));
    if (settings.aim) keys.push_back(formatted("{}.aim={}", table, text_of(*settings.aim)));
    if (settings.min_power) keys.push_back(formatted("{}.min_power={}", table, *settings.min_power));
  }
  return keys;
}

}  // namespace fulgor::optics
