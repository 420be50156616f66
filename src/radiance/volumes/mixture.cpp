#include "radiance/volumes/mixture.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"
#include "radiance/spectroscopy/molecules.hpp"

namespace fulgor::radiance {

Gases::Gases(const Scene& scene, Diagnostics& diagnostics) : scene_(scene) {
  std::set<std::string> spellings;
  for (const auto& [name, species] : scene.species) {
    const std::string& place = species.origin.place;
    if (!spellings.insert(upper_case(name)).second)
      throw InputError(place, formatted("two species are named {}, but for letter case", in_quotes(name)),
                       "Rename one");
    const int sources = int(species.lines != nullptr) + int(species.table != nullptr) + int(species.computed);
    if (sources > 1)
      throw InputError(place, formatted("species {} has more than one of lines, table and computed", in_quotes(name)),
                       "Keep one");
    if (species.computed && upper_case(name) != "CO")
      throw InputError(species.origin.of("computed"), formatted("lines cannot be computed for {}", in_quotes(name)),
                       "Only those of CO can. Give a file, as in lines = \"X.par\"");
    if (sources == 1) names_.push_back(name);
    if (sources == 0 && !is_transparent(name))
      diagnostics.warn(place, formatted("Species {} has no lines and no table, so it is transparent.", in_quotes(name)),
                       "Give it lines or a table.");
  }
  if (names_.size() > kMaxSpecies)
    throw InputError(scene.origin.of("species"), formatted("{} species absorb", names_.size()),
                     formatted("Keep at most {}", kMaxSpecies));
  std::ranges::stable_partition(names_, [&](const std::string& name) {
    const auto& table = scene.species.at(name).table;
    return !table || table->overlaps.empty();
  });
}

std::optional<Gases::Known> Gases::find(const std::string& name) const {
  for (const auto& [spelling, species] : scene_.species) {
    if (upper_case(spelling) != upper_case(name)) continue;
    const auto absorber = std::ranges::find(names_, spelling);
    return Known{absorber == names_.end() ? -1 : int(absorber - names_.begin()),
                 species.molar_mass ? species.molar_mass : usual_molar_mass(name)};
  }
  if (is_transparent(name)) return Known{-1, usual_molar_mass(name)};
  return std::nullopt;
}

void Gases::refuse_unknown(const std::string& place, const std::string& name) const {
  std::vector<std::string> known;
  known.reserve(scene_.species.size());
  for (const auto& each : scene_.species) known.push_back(each.first);
  throw InputError(place, formatted("there is no species {}", in_quotes(name)),
                   formatted("Add [species.{}] with its lines or its table, or with neither if it is transparent{}",
                             toml_key(name), known.empty() ? "" : ". The scene has " + listed(known)));
}

}  // namespace fulgor::radiance
