// The keys of sources.
#pragma once

#include <cmath>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "fulgor/optics/source.hpp"
#include "io/named_file.hpp"
#include "optics/io/aim_keys.hpp"
#include "optics/io/data_files.hpp"
#include "optics/io/stored_data.hpp"

namespace fulgor::optics {

inline Words words_of(EmittingSide /*any*/) { return {"outside", "inside", "both"}; }
inline Words words_of(IntensityUnit /*any*/) { return {"cd", "W/sr", "mW/sr"}; }
inline Words words_of(SourceType /*any*/) {
  return {"ray",     "point",   "beam",   "lambertian", "gaussian",   "sun",
          "surface", "thermal", "volume", "image",      "photometry", "rays"};
}

/// A direction from +z, as the angles whose tangents are dx/dz and dy/dz.
struct FieldAngles {
  Origin origin;
  double x = 0, y = 0;

  [[nodiscard]] Vector direction() const {
    require_between(origin, "x", x, -180, 180);
    require_between(origin, "y", y, -180, 180);
    const double cos_x = std::cos(radians(x));
    const double cos_y = std::cos(radians(y));
    const double back = cos_x < 0 || cos_y < 0 ? -1 : 1;
    return {std::sin(radians(x)) * std::abs(cos_y), std::sin(radians(y)) * std::abs(cos_x),
            back * std::abs(cos_x * cos_y)};
  }
};

template <class Table>
void describe(Table& table, FieldAngles& angles) {
  table.optional("x", angles.x);
  table.optional("y", angles.y);
}

template <class Table>
void describe(Table& table, Spectrum& spectrum) {
  const bool has_file = table.from_file(
      spectrum.table, [](const NamedFile& file) { return read_spectrum(file.path, file.named_at, file.diagnostics); });
  if (!has_file) table.rare("table", spectrum.table);
  table.rare("temperature", spectrum.temperature);
  table.rare("range", spectrum.range);
}

template <class Table>
void describe(Table& table, Photometry& photometry) {
  table.optional("unit", photometry.unit);
  table.required("c", photometry.c);
  table.required("gamma", photometry.gamma);
  table.required("values", photometry.values);
}

template <class Table>
void describe_lines(Table& table, Source& source) {
  std::vector<double> wavelengths;
  std::vector<double> weights;
  for (const SpectralLine& line : source.lines) {
    wavelengths.push_back(line.wavelength);
    if (source.lines.size() > 1) weights.push_back(line.weight);
  }
  table.rare("wavelength", wavelengths);
  table.rare("weights", weights);
  if (table.has("wavelength") && wavelengths.empty())
    throw InputError(source.origin.of("wavelength"), "wavelength has 0 entries", "Give one or more");
  if (!weights.empty() && weights.size() != wavelengths.size()) {
    throw InputError(source.origin.of("weights"),
                     formatted("there are {} weights for {} wavelengths", weights.size(), wavelengths.size()),
                     "Give one for each");
  }
  source.lines.clear();
  for (std::size_t i = 0; i < wavelengths.size(); ++i)
    source.lines.push_back({wavelengths[i], weights.empty() ? 1 : weights[i]});
}

template <class Table>
void describe_placement(Table& table, Source& source) {
  table.rare("parent", source.parent);
  if (source.fill.empty()) table.optional("position", source.position);
  table.optional("direction", source.direction);
  table.rare("roll", source.roll);
  if constexpr (Table::kReads) {
    std::optional<FieldAngles> angles;
    table.rare("angles", angles);
    // An override of either replaces the file's choice of the other.
    if (table.is_overridden("angles") == table.is_overridden("direction")) table.not_both("angles", "direction");
    table.not_both("fill", "position");
    if (angles && !table.is_overridden("direction")) source.direction = angles->direction();
  }
}

template <class Table>
void describe_source_file(Table& table, Source& source) {
  if (source.type == SourceType::image)
    table.stored(source.picture, "",
                 [](const NamedFile& file) { return read_picture(file.path, file.named_at, file.diagnostics); });
  if (source.type == SourceType::rays)
    table.stored(source.rays, "",
                 [](const NamedFile& file) { return read_rays(file.path, file.named_at, file.diagnostics); });
  if (source.type != SourceType::photometry) return;
  const bool has_file = table.from_file(source.photometry, [](const NamedFile& file) {
    return read_photometry(file.path, file.named_at, file.diagnostics);
  });
  if (!has_file) table.rare("table", source.photometry);
}

template <class Table>
void describe(Table& table, Source& source) {
  using enum SourceType;
  const auto is_any = [&](auto... types) { return ((source.type == types) || ...); };
  table.rare("name", source.name);
  table.required("type", source.type);
  describe_source_file(table, source);
  if (is_any(beam, sun)) table.rare("fill", source.fill);
  if (is_any(surface, thermal, volume)) table.rare("object", source.object);
  if (source.object.empty()) describe_placement(table, source);

  table.rare("power", source.power);
  table.rare("lumens", source.lumens);
  table.rare("irradiance", source.irradiance);
  table.rare("share", source.share);
  table.rare("aim", source.aim);
  describe_lines(table, source);
  table.rare("spectrum", source.spectrum);
  table.rare("polarization", source.polarization);
  table.rare("stokes", source.stokes);

  if (is_any(point, lambertian, sun, surface, volume, image)) table.optional("half_angle", source.half_angle);
  if (is_any(beam) && source.fill.empty()) table.rare("focus", source.focus);
  if (is_any(gaussian)) {
    table.required("waist", source.waist);
    table.optional("m2", source.m2);
  }
  if (is_any(thermal)) {
    table.required("temperature", source.temperature);
    table.optional("emissivity", source.emissivity);
  }
  if (!source.object.empty()) {
    if (is_any(volume)) return;
    table.rare("faces", source.faces);
    table.optional("side", source.side);
    return;
  }
  if (is_any(beam, lambertian, sun, thermal, volume, photometry)) {
    table.rare("radius", source.radius);
    table.rare("inner_radius", source.inner_radius);
  }
  if (is_any(beam, lambertian, sun, thermal, volume, photometry, image)) table.rare("size", source.size);
  if (is_any(volume)) table.rare("length", source.length);
}

}  // namespace fulgor::optics
