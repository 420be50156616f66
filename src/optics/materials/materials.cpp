#include "optics/materials/materials.hpp"

#include <ranges>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::optics {

std::string newer_glass_name(const std::string& name) { return "N-" + upper_case(name); }

std::string newer_glass_note(const std::string& name) {
  return formatted("Glass {} is taken to be its newer equivalent {}. To use the old one, give a catalogue that has it.",
                   upper_case(name), newer_glass_name(name));
}

std::optional<NamedMaterial> find_material(const std::map<std::string, Material>& materials,
                                           const MaterialChoice& choice, const Origin& origin,
                                           Diagnostics& diagnostics) {
  if (const double* index = std::get_if<double>(&choice))
    return NamedMaterial{formatted("{}", *index), {.origin = origin, .index = *index}};
  const std::string* name = std::get_if<std::string>(&choice);
  if (name == nullptr) return std::nullopt;
  if (materials.contains(*name)) return NamedMaterial{*name, materials.at(*name)};

  const auto& glasses = built_in_glasses();
  auto glass = glasses.find(upper_case(*name));
  if (glass == glasses.end()) {
    glass = glasses.find(newer_glass_name(*name));
    if (glass != glasses.end()) diagnostics.note("", newer_glass_note(*name));
  }
  if (glass != glasses.end()) {
    NamedMaterial found{glass->first, glass->second};
    found.material.origin.place = origin.of("material");
    return found;
  }
  std::string_view hint;
  if (number_in<double>(*name)) hint = "Write an index without quotes";
  if (upper_case(*name) == "MIRROR") hint = R"(For a mirror, write finish = "mirror")";
  if (upper_case(*name) == "AIR") hint = "For a pocket of air, write material = 1";
  if (!hint.empty()) throw InputError(origin.of("material"), formatted("material is {}", in_quotes(*name)), hint);
  std::vector<std::string> known;
  for (const auto* table : {&materials, &glasses})
    for (const std::string& each : *table | std::views::keys) known.push_back(each);
  throw InputError(origin.of("material"), formatted("there is no material or built-in glass {}", in_quotes(*name)),
                   "Define it, or name a catalogue that has it. " + suggest(*name, known));
}

int MediumList::row_of(const std::map<std::string, Material>& materials, const MaterialChoice& choice,
                       const Origin& origin, Diagnostics& diagnostics) {
  if (choice.index() == 0) return 0;
  if (const auto known = known_.find(choice); known != known_.end()) return known->second;
  return known_[choice] = add(*find_material(materials, choice, origin, diagnostics));
}

int MediumList::add(NamedMaterial medium) {
  rows_.push_back(std::move(medium));
  return int(rows_.size()) - 1;
}

}  // namespace fulgor::optics
