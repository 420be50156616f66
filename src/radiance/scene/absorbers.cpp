#include "radiance/scene/absorbers.hpp"

#include <algorithm>
#include <numbers>
#include <set>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"
#include "radiance/spectroscopy/molecules.hpp"
#include "radiance/volumes/mixture.hpp"

namespace fulgor::radiance {
namespace {

/// Where there is none of the species, its data need not reach.
StateRange state_range_in(const GasBody& body, const Model& model) {
  const std::size_t fraction = kFractions + model.absorbers.size();
  StateRange state_range;
  const auto add = [&](int number) {
    const double* state = model.state(number);
    state_range.temperature.add(state[kTemperature]);
    state_range.pressure.add(state[kPressure]);
    state_range.fraction.add(state[fraction]);
    const double across = body.form == Form::shells ? std::sqrt(8 * body.half.x * body.levels.back())
                                                    : 2 * length(body.bounds.box().half);
    state_range.column = max(state_range.column, kDensityConstant * state[fraction] * state[kPressure] /
                                                     state[kTemperature] * across * model.centimetres);
  };
  const auto has_some = [&](std::uint32_t own) { return model.state(body.states.first + int(own))[fraction] > 0; };
  std::vector<bool> is_met(body.states.size());
  for (const Tetrahedron& cell : body.tetrahedra)
    if (std::ranges::any_of(cell.states, has_some))
      for (const std::uint32_t own : cell.states) is_met[own] = true;
  for (int own = 0; own < body.states.size(); ++own)
    if (is_met[own] || has_some(own)) add(body.states.first + own);
  return state_range;
}

/// What a species has data for.
struct Coverage {
  std::string what;
  Extent temperature, pressure;
};

void check_covered(const std::string& place, const std::string& data, std::string_view quantity, std::string_view unit,
                   Extent needed, Extent covered) {
  constexpr double kRounding = 1e-9;
  const bool is_low = needed.least < covered.least - kRounding * std::abs(covered.least);
  if (needed.is_empty() || covered.is_empty() || (!is_low && needed.most <= covered.most * (1 + kRounding))) return;
  throw InputError(place,
                   formatted("{} reaches {:.7g} {}, but {} covers only {:.7g} to {:.7g} {}", quantity,
                             is_low ? needed.least : needed.most, unit, data, covered.least, covered.most, unit),
                   "Give data that reach that far: they are never extended or clamped");
}

Extent ends_of(const std::vector<double>& axis) { return axis.empty() ? Extent{} : Extent{axis.front(), axis.back()}; }

Coverage check_table(const Absorber& absorber, const Model& model) {
  const AbsorptionTable& table = *absorber.species.table;
  const Origin at{table.file.empty() ? absorber.species.origin.place : table.file};
  const bool is_band = !table.overlaps.empty();
  require_entries(at, "point", table.points.size(), 1, kMaxPoints);
  if (std::ranges::adjacent_find(table.points, std::not_fn(std::less())) != table.points.end() ||
      !(table.points[0] > 0))
    throw InputError(at.place, "the points of the table do not rise from above 0", "Sort them");
  require_axis(at, "temperature", table.temperatures, 1, 0, 1e9);
  require_axis(at, "pressure", table.pressures, 0, 0, 1e9);
  const std::size_t count =
      table.points.size() * table.temperatures.size() * std::max<std::size_t>(table.pressures.size(), 1);
  require_values(at, "cross_section", table.cross_sections, count, 1e-8);
  if (is_band) {
    require_entries(at, "pressure", table.pressures.size(), 0, 0);
    require_values(at, "overlap", table.overlaps, count, 1e12);
    if (model.settings.method == Method::groups)
      throw InputError(model.settings.origin.of("method"),
                       formatted("the band model of {} cannot be put in groups", in_quotes(absorber.name)),
                       "Remove the key: a band model is fast as it is");
  }
  const std::string what = "the table of " + in_quotes(absorber.name);
  if (table.unit && table.unit != model.axis.unit)
    throw InputError(
        at.place,
        formatted("{} is in {}, and the spectrum in {}", what, name_of(*table.unit), name_of(model.axis.unit)),
        "Read the table again, with the new unit");
  check_covered(model.settings.origin.place, what, "the spectrum", name_of(model.axis.unit), ends_of(model.axis.points),
                ends_of(table.points));
  return {what, ends_of(table.temperatures), ends_of(table.pressures)};
}

Coverage check_lines(const Absorber& absorber, const Model& model) {
  const LineList& list = *absorber.species.lines;
  const std::string place = list.file.empty() ? absorber.species.origin.place : list.file;
  const auto [low, high] = model.axis.span();
  if (list.window)
    check_covered(place, "what was read of the lines of " + in_quotes(absorber.name), "the spectrum with its wings",
                  "cm-1", {low - model.settings.wing, high + model.settings.wing},
                  {(*list.window)[0], (*list.window)[1]});
  const int molecule = molecule_of(absorber);
  std::set<int> isotopologues;
  for (const SpectralLine& line : list.lines) {
    if (line.molecule != 0 && line.molecule != molecule)
      throw InputError(place,
                       formatted("species {} has a line of {}", in_quotes(absorber.name), molecule_name(line.molecule)),
                       "Give each molecule its own species and lines");
    if (!(line.wavenumber > 0 && line.strength >= 0 && line.strength < 1e-8 && line.lower_energy >= 0 &&
          line.air_width >= 0 && line.self_width >= 0 &&
          std::isfinite(line.wavenumber + line.lower_energy + line.air_width + line.self_width + line.width_exponent +
                        line.air_shift)))
      throw InputError(
          place, formatted("the line at {} cm-1 has a number that is negative, huge or not finite", line.wavenumber),
          "Correct it, or leave it out");
    isotopologues.insert(line.isotopologue);
  }
  Coverage coverage{"the partition sum of " + in_quotes(absorber.name), {0, kHottest}};
  for (const int isotopologue : isotopologues) {
    const IsotopologueData data = isotopologue_data(absorber.name, absorber.species, molecule, isotopologue);
    coverage.temperature = {max(coverage.temperature.least, data.coldest),
                            min(coverage.temperature.most, data.hottest)};
  }
  return coverage;
}

/// The half width of a line where it is narrowest, near enough.
double narrowest_width(const SpectralLine& line, const Absorber& absorber) {
  const StateRange& gas = absorber.anywhere;
  const double kelvin = gas.temperature.most;
  const double lorentz = gas.pressure.least * std::pow(296 / kelvin, line.width_exponent) *
                         std::lerp(line.air_width, line.self_width, gas.fraction.most);
  const double mass =
      isotopologue_data(absorber.name, absorber.species, molecule_of(absorber), line.isotopologue).molar_mass;
  return std::hypot(lorentz, 3.581e-7 * line.wavenumber * std::sqrt(kelvin / mass));
}

void warn_of_lines(const Absorber& absorber, Model& model) {
  const std::string& place = absorber.species.origin.place;
  const std::string name = in_quotes(absorber.name);
  const auto [low, high] = model.axis.span();
  const SpectralLine* strongest = nullptr;
  double weakest = 1;
  for (const SpectralLine& line : absorber.species.lines->lines) {
    weakest = min(weakest, line.strength);
    if (line.wavenumber < low - model.settings.wing || line.wavenumber > high + model.settings.wing) continue;
    if (strongest == nullptr || line.strength > strongest->strength) strongest = &line;
  }
  if (strongest == nullptr) {
    model.diagnostics.warn(
        place,
        formatted("Species {} has no line within {} cm-1 of {:.7g} to {:.7g} cm-1, so it is transparent there.", name,
                  model.settings.wing, low, high),
        formatted(R"(Check the range, and spectrum.unit, which is "{}".)", name_of(model.axis.unit)));
    return;
  }
  if (absorber.species.computed)
    model.diagnostics.note(place,
                           "The lines of CO are computed from molecular constants, and are not HITRAN's or HITEMP's.");
  // A list for hot gas keeps lines that are far too weak to matter at 296 K.
  if (!absorber.species.computed && absorber.anywhere.temperature.most > 700 && weakest > 1e-40)
    model.diagnostics.warn(
        place,
        formatted(
            "Species {} reaches {:.0f} K, but its lines look like HITRAN's, which lack many that matter above 700 K.",
            name, absorber.anywhere.temperature.most),
        "HITEMP has them.");
  if (!model.settings.step && model.settings.widths.empty()) return;
  const std::size_t last = model.axis.points.size() - 1;
  const double spacing =
      min(model.axis.widths[last / 2] * model.axis.jacobian(last / 2), high - low + model.axis.widths[0]);
  if (const double width = narrowest_width(*strongest, absorber); spacing > 1.5 * width)
    model.diagnostics.warn(place,
                           formatted("Points are {:.2g} cm-1 apart, but lines of {} are as narrow as {:.2g} cm-1 in "
                                     "half width. Sums over the spectrum may miss them or count them too much.",
                                     spacing, name, width),
                           "Give closer points.");
}

}  // namespace

int molecule_of(const Absorber& absorber) {
  const std::vector<SpectralLine>& lines = absorber.species.lines->lines;
  return molecule_number(absorber.name).value_or(lines.empty() ? 0 : lines[0].molecule);
}

void add_absorber(const std::string& name, const Scene& scene, Model& model) {
  Absorber absorber{name, scene.species.at(name)};
  if (absorber.species.computed) {
    const auto [from, to] = line_window(scene.spectrum);
    absorber.species.lines = std::make_shared<const LineList>(computed_co_lines(from, to));
  }
  const bool has_lines = absorber.species.lines != nullptr;
  const Coverage coverage = has_lines ? check_lines(absorber, model) : check_table(absorber, model);
  for (int i = 0; i < model.volume_count; ++i) {
    const StateRange state_range = state_range_in(model.bodies[i], model);
    const Origin& origin = scene.volumes[i].origin;
    check_covered(origin.of("temperature"), coverage.what, "the temperature", "K", state_range.temperature,
                  coverage.temperature);
    check_covered(origin.of("pressure"), coverage.what, "the pressure", "atm", state_range.pressure, coverage.pressure);
    absorber.anywhere.add(state_range);
    if (model.bodies[i].first_exact < 0) absorber.on_grid.add(state_range);
  }
  if (absorber.anywhere.temperature.is_empty()) {
    model.diagnostics.warn(absorber.species.origin.place, formatted("Species {} is in no volume.", in_quotes(name)),
                           "Put it in one, or remove it.");
  } else if (has_lines) {
    warn_of_lines(absorber, model);
  }
  model.absorbers.push_back(std::move(absorber));
}

}  // namespace fulgor::radiance
