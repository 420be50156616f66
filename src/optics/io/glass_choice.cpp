#include "optics/io/glass_choice.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/words.hpp"
#include "optics/materials/dispersion.hpp"
#include "optics/materials/materials.hpp"
#include "optics/scene/check/check.hpp"

namespace fulgor::optics {
namespace {

/// Catalogues are often saved with a date in their name, as in SCHOTT_2018 or HOYA20210608.
bool is_same_maker(std::string_view one, std::string_view other) {
  return !one.empty() && !other.empty() && (one.starts_with(other) || other.starts_with(one));
}

std::size_t rank_of(const std::string& maker, const std::vector<std::string>& makers) {
  return std::ranges::find_if(makers, [&](const std::string& each) { return is_same_maker(each, maker); }) -
         makers.begin();
}

bool is_same_index(std::optional<double> one, std::optional<double> other) {
  return one && other && std::abs(*one - *other) < 1e-4;
}

/// Several makers have an F2 or an SF6, but a prefix, as in N-BK7 or S-FPL51, is one maker's mark.
bool is_shared_name(const std::string& name) { return name.find('-') == std::string::npos; }

}  // namespace

GlassChooser::GlassChooser(std::vector<Catalog> catalogs, Scene& scene, Diagnostics& diagnostics)
    : catalogs_(std::move(catalogs)), scene_(scene), diagnostics_(diagnostics), own_(scene.materials) {}

std::vector<GlassChooser::Offer> GlassChooser::offers(const std::string& name) const {
  std::vector<Offer> found;
  for (const std::string& each : {upper_case(name), newer_glass_name(name)}) {
    for (const Catalog& catalog : catalogs_)
      if (catalog.glasses.contains(each))
        found.push_back({each, catalog.name, &catalog, &catalog.glasses.at(each).material});
    if (built_in_glasses().contains(each))
      found.push_back({each, maker_of(each), nullptr, &built_in_glasses().at(each)});
  }
  return found;
}

Material GlassChooser::material_of(const Offer& offer) const {
  return offer.catalog != nullptr ? optics::material_of(*offer.catalog, offer.name, scene_.units, diagnostics_)
                                  : *offer.material;
}

void GlassChooser::take(const std::string& name) {
  const std::vector<Offer> found = offers(name);
  if (scene_.materials.contains(name) || found.empty() || found[0].catalog == nullptr) return;
  const Offer& first = found[0];
  scene_.materials[name] = material_of(first);
  if (first.name != upper_case(name)) diagnostics_.note("", newer_glass_note(name));
  const auto differs = [&](const Offer& other) {
    return other.catalog != nullptr && other.name == first.name &&
           other.material->coefficients != first.material->coefficients;
  };
  if (std::ranges::any_of(found, differs))
    diagnostics_.note("", formatted("The catalogues differ on {}. It is taken from {}.", first.name, first.maker));
}

void GlassChooser::report(const ZmxGlass& glass, const Offer& chosen, const std::vector<std::string>& makers) const {
  if (chosen.name != glass.name) diagnostics_.note("", newer_glass_note(glass.name));
  if (chosen.maker.empty()) return;
  const std::size_t rank = rank_of(chosen.maker, makers);
  std::vector<std::string> missing;  // Catalogues in which Zemax would have looked first.
  for (std::size_t i = 0; i < rank; ++i) {
    const auto is_it = [&](const Catalog& catalog) { return is_same_maker(catalog.name, makers[i]); };
    if (std::ranges::none_of(catalogs_, is_it) && makers[i] != "MISC" && makers[i] != "INFRARED")
      missing.push_back(makers[i]);
  }
  const bool is_named = rank < makers.size();
  if (is_named && (missing.empty() || !is_shared_name(glass.name))) return;
  const std::string taken = formatted("Glass {} is taken from {}, though the lens file names {}{}.", glass.name,
                                      chosen.maker, listed(is_named ? missing : makers), is_named ? " first" : "");
  if (!is_shared_name(glass.name) || (is_named && !glass.index) ||
      is_same_index(glass.index, d_line_index(material_of(chosen)))) {
    diagnostics_.note("", taken);
    return;
  }
  if (!is_named && chosen.catalog == nullptr && !missing.empty())
    throw InputError(glass.place,
                     formatted("glass {} is from {}, and the built-in glass of that name is {}'s",
                               in_quotes(glass.name), listed(missing), chosen.maker),
                     "Give that catalogue (.agf)");
  diagnostics_.warn(glass.place, taken,
                    "Makers' glasses of one name differ, so give the catalogue that the designer used.");
}

std::string GlassChooser::take(const ZmxGlass& glass, const std::vector<std::string>& makers) {
  const std::vector<Offer> found = offers(glass.name);
  std::string name = glass.name;
  if (own_.contains(name) || found.empty() || makers.empty()) {
    take(name);
  } else {
    const Offer& named = *std::ranges::min_element(found, {}, [&](const Offer& offer) {
      const std::size_t rank = rank_of(offer.maker, makers);
      return std::tuple(rank == makers.size(), offer.name != glass.name, rank);
    });
    report(glass, named, makers);
    // A catalogue that has the very glass of the built-in table, under any file name, also has its absorption.
    const Offer& chosen = *std::ranges::find_if(found, [&](const Offer& offer) {
      return &offer == &named ||
             (named.catalog == nullptr && offer.name == named.name &&
              is_same_index(offer.catalog->glasses.at(offer.name).stated_index, d_line_index(*named.material)));
    });
    // The plain name keeps the meaning that it has everywhere else in the scene.
    const bool is_plain = &chosen == found.data();
    if (!is_plain) name = formatted("{} {}", chosen.maker, chosen.name);
    if (!is_plain || chosen.catalog != nullptr) scene_.materials.try_emplace(name, material_of(chosen));
  }
  const Origin origin{glass.place};
  Material material = find_material(scene_.materials, name, origin, diagnostics_).value().material;
  if (offsets_text(glass).empty()) return name;
  material.origin = origin;
  material.index_offset += glass.index_offset;
  material.abbe_offset += glass.abbe_offset;
  check(material);
  name += offsets_text(glass);
  scene_.materials[name] = material;
  return name;
}

}  // namespace fulgor::optics
