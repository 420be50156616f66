#include "optics/sampling/proposals.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::optics {
namespace {

/// With more faces than this to aim, an object is aimed as a whole, which keeps the plan short.
constexpr int kMaxFacesAimedAlone = 8;
constexpr std::size_t kMaxFacesSplit = 32;
constexpr double kMaxChosenChildren = 256;

/// The labels whose `share` is at least `least`, greatest first.
std::vector<int> leading(const Trial& trial, double FaceShares::* share, double least, std::size_t most) {
  std::vector<int> labels;
  for (int label = 0; label < std::ssize(trial.faces); ++label)
    if (trial.faces[label].*share >= least) labels.push_back(label);
  std::ranges::stable_sort(labels, std::greater(), [&](int label) { return trial.faces[label].*share; });
  labels.resize(min(labels.size(), most));
  return labels;
}

}  // namespace

Proposals::Proposals(const Scene& scene, Draft& draft)
    : scene_(scene), draft_(draft), names_(draft.model().names), aim_{.object = draft.model().detectors[0].name} {
  if (target_of(draft.model(), aim_).flat_row < 0) return;
  aim_.region = scene.trace.for_region;
  aim_.image = true;
}

FaceSettings& Proposals::settings_of(Allocation& allocation, int label) const {
  const NamedFace& face = names_.faces[label];
  return allocation.faces[{names_.objects[face.object].name, face.name}];
}

std::vector<Allocation> Proposals::first() {
  const Allocation plain{.mode = Mode::monte_carlo, .needs_roulette = true};
  const Allocation lean{.mode = Mode::split, .min_power = 1e-4, .split_orders = 0, .needs_roulette = true};
  std::vector<Allocation> all{{}, scene_.trace.mode == Mode::split ? plain : Allocation{.mode = Mode::split}};
  const auto add = [&](const std::optional<Allocation>& allocation) {
    if (allocation) all.push_back(*allocation);
  };
  const auto is_seen = [&](int label) {
    return !aim_.image || draft_.tuner().sightlines(draft_.model(), aim_).reach(label);
  };
  const std::optional<Allocation> aimed = with_faces_aimed(lean, is_seen);
  add(aimed.value_or(lean));
  add(with_faces_aimed(plain, is_seen));
  add(with_sources_aimed_at(aimed.value_or(lean), {aim_}));
  // The fan can miss a small face, and a bright one would then be all of the noise.
  const auto is_unseen = [&](int label) { return names_.faces[label].scatter_lobes > 0 && !is_seen(label); };
  if (std::ranges::any_of(std::views::iota(0, int(names_.faces.size())), is_unseen))
    add(with_faces_aimed(lean, [](int /*label*/) { return true; }));
  return all;
}

std::optional<Allocation> Proposals::with_faces_aimed(Allocation allocation,
                                                      const std::function<bool(int)>& is_aimed) const {
  for (const NamedObject& object : names_.objects) {
    std::vector<int> labels;
    for (int label = object.labels.first; label < object.labels.end; ++label)
      if (names_.faces[label].scatter_lobes > 0 && is_aimed(label)) labels.push_back(label);
    if (std::ssize(labels) > kMaxFacesAimedAlone) {
      allocation.faces[{object.name, ""}].aim = std::vector{aim_};
      continue;
    }
    for (const int label : labels) settings_of(allocation, label).aim = std::vector{aim_};
  }
  return allocation.faces.empty() ? std::nullopt : std::optional(allocation);
}

std::optional<Allocation> Proposals::with_sources_aimed_at(Allocation allocation, const std::vector<Aim>& aims) const {
  for (std::size_t source = 0; source < scene_.sources.size(); ++source)
    if (can_be_aimed(scene_.sources[source]) && scene_.sources[source].aim.empty())
      allocation.source_aims[source] = aims;
  return allocation.source_aims.empty() || aims.empty() ? std::nullopt : std::optional(allocation);
}

std::optional<Allocation> Proposals::with_sources_aimed(Allocation allocation, const Trial& trial) const {
  std::vector<Aim> aims;
  for (const int label : leading(trial, &FaceShares::power_met, 0.03, 4)) aims.push_back({.object = names_.of(label)});
  double met = 0;
  for (const FaceShares& face : trial.faces) met += face.power_met;
  if (met < 0.97) aims.push_back({.object = aim_.object, .region = aim_.region});
  return with_sources_aimed_at(std::move(allocation), aims);
}

void Proposals::give_one_child_each(Allocation& allocation) const {
  std::map<std::string_view, Range> labels_by_name;
  for (const NamedObject& object : names_.objects) labels_by_name.emplace(object.name, object.labels);
  for (const Object& object : scene_.objects) {
    const Range labels = labels_by_name.at(object.name);
    const auto faces = std::span(names_.faces).subspan(labels.first, labels.size());
    if (object.children.value_or(std::ranges::max(faces, {}, &NamedFace::children).children) > 1)
      allocation.faces[{object.name, ""}].children = 1;
    for (const auto& [name, face] : object.faces)
      if (face.children > 1) allocation.faces[{object.name, name}].children = 1;
  }
}

/// With n times the children at a face, its shares v of the variance and c of the cost become v / n and c n.
/// Variance times cost is then least at n^2 = v (1 - c) / ((1 - v) c).
std::optional<Allocation> Proposals::with_children(Allocation allocation, const Trial& trial, int orders) const {
  const bool has_counts = allocation.split_orders > 0;
  if (!has_counts) give_one_child_each(allocation);
  bool has_changed = false;
  for (const int label : leading(trial, &FaceShares::variance, 0.02, kMaxFacesSplit)) {
    if (names_.faces[label].scatter_lobes == 0) continue;
    const double v = min(trial.faces[label].variance, 0.97);
    const double c = std::clamp(trial.faces[label].cost, 1e-9, 0.97);
    const double factor = std::sqrt(v * (1 - c) / ((1 - v) * c));
    if (factor < 1.5) continue;
    std::optional<std::int64_t>& children = settings_of(allocation, label).children;
    children = std::llround(min(double(children.value_or(1)) * factor, kMaxChosenChildren));
    has_changed = true;
  }
  allocation.mode = Mode::split;
  allocation.split_orders = orders;
  return has_changed ? std::optional(allocation) : std::nullopt;
}

std::optional<Allocation> Proposals::with_idle_faces_thinned(Allocation allocation, const Trial& trial) const {
  bool has_changed = false;
  for (const int label : leading(trial, &FaceShares::cost, 0.05, kMaxFacesSplit)) {
    const NamedFace& face = names_.faces[label];
    if (face.is_specular || face.scatter_lobes == 0 || trial.faces[label].power > 0.01 * trial.faces[label].cost)
      continue;
    settings_of(allocation, label).min_power = 1;
    allocation.needs_roulette = has_changed = true;
  }
  return has_changed ? std::optional(allocation) : std::nullopt;
}

std::optional<Allocation> Proposals::with_threshold(Allocation allocation, int decades) const {
  const long exponent = std::lround(std::log10(allocation.min_power.value_or(scene_.trace.min_power))) + decades;
  if (exponent > 0 || exponent < -12) return std::nullopt;
  allocation.min_power = number_in<double>(formatted("1e{}", exponent));  // So that it prints as it reads.
  allocation.needs_roulette = true;
  return allocation;
}

}  // namespace fulgor::optics
