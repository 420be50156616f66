// The keys of sensors, with their bands and slits.
#pragma once

#include "core/format.hpp"
#include "radiance/scene/keys/spectrum.hpp"

namespace fulgor::radiance {

inline Words words_of(SlitShape /*any*/) { return {"gaussian", "triangle", "trapezoid", "rectangle", "curve"}; }
inline Words words_of(SlitNorm /*any*/) { return {"area", "peak"}; }
inline Words words_of(SensorKind /*any*/) { return {"ray", "rays", "camera", "intensity"}; }
inline Words words_of(Cube /*any*/) { return {"none", "radiance", "both"}; }
inline Words words_of(Export /*any*/) { return {"csv", "envi", "png"}; }

constexpr std::string_view kUsualCurveUnit = "that of its file's heading, or else the spectrum's";

inline std::string curve_variant(std::string_view use, std::optional<SpectralUnit> unit) {
  return formatted("{} {}", use, unit ? name_of(*unit) : "");
}

void describe(auto& table, Band& band) {
  table.title("Band", "A `range` of the spectrum or a filter's curve, with readings of its own.");
  table.rare("name", band.name, {"Its name in the results", {}, "required"});
  table.rare("unit", band.unit, {"The unit of its range or its curve", {}, kUsualCurveUnit});
  table.rare("range", band.range, {"`[from, to]`", rising(2, kSmallestSize, kLargestSize)});
  table.bulk("file", band.filter, band,
             {.text = "A [filter's curve](docs/radiance/scenes.md#filters-and-slits), in place of `range`",
              .python = "File | Curve"},
             curve_variant("filter", band.unit));
}

void describe(auto& table, Slit& slit) {
  table.title("Slit", "A spectrometer's slit function.");
  if (table.has("file")) slit.shape = SlitShape::curve;
  table.kind(Presence::optional, "shape", slit.shape,
             {"The shape of the slit function", {}, R"(`"gaussian"`; with a file, `"curve"`)"});
  table.rare("unit", slit.unit,
             {"The unit of its width. The sensor's spectrum is in this unit too", {}, kUsualCurveUnit});
  table.optional("normalize", slit.normalize, {"Whether the slit function has an area of 1 or a peak of 1"});
  describe_numbers(table, "points", slit.points,
                   {"The places at which it is centred", rising(1, kSmallestSize, kLargestSize)});
  table.rare("step", slit.step,
             {"In place of `points`: it is centred at each multiple of this where all of it is within the spectrum",
              {},
              "a quarter of the width"});
  if (slit.shape == SlitShape::curve) {
    table.need("file");
    table.bulk("file", slit.curve, slit,
               {.text = "A [curve](docs/radiance/scenes.md#filters-and-slits)", .python = "File | Curve"},
               curve_variant("slit", slit.unit));
  }
  const auto shapes = words_of(slit.shape);
  const std::string kind = formatted("a slit of the shape \"{}\"", shapes.at(std::size_t(slit.shape)));
  table.refuse_unused({"file"}, kind);
  if (slit.shape != SlitShape::curve)
    table.required("width", slit.width, {"The full width at half the maximum", kSize});
  if (slit.shape == SlitShape::trapezoid) table.required("top", slit.top, {"The width of the flat top"});
  table.refuse_unused({"width", "top"}, kind);
}

/// The keys that say which rays a sensor has.
void describe_view(auto& table, Sensor& sensor) {
  using enum SensorKind;
  const auto is_any = [&](auto... kinds) { return ((sensor.type == kinds) || ...); };
  if (is_any(rays))
    table.bulk("file", sensor.rays, sensor,
               {"A [list of rays](docs/radiance/scenes.md#rays)", {}, "required", "File | Rays"});
  if (is_any(intensity))
    table.rare("position", sensor.position, {"The point that it circles", kCoordinate, "the scene's middle"});
  if (is_any(ray, camera)) {
    table.rare("position", sensor.position, {"Where it looks from", kCoordinate, "`[0, 0, 0]`"});
    table.rare("direction", sensor.direction, {"The direction in which it looks", kDirection, "`[0, 0, 1]`"});
    table.rare("look_at", sensor.look_at, {"A point that it looks at, in place of `direction`", kCoordinate});
  }
  if (is_any(camera, intensity)) {
    table.optional("pixels", sensor.pixels, {"The numbers of columns and rows", between(1, 1 << 20)});
    table.rare("size", sensor.size, {"`[width, height]` of an orthographic view", kSize});
  }
  if (is_any(camera)) {
    table.rare("fov", sensor.fov, {"The full angle across a perspective view", between(1e-4, 179)});
    table.rare("up", sensor.up, {"The direction that is up in its image", kDirection, "+z, or +y if it looks along z"});
  }
  if (is_any(intensity)) {
    table.rare("angles", sensor.angles, {"The angles to `axis` from which it looks", between(-360, 360), "required"});
    table.optional("axis", sensor.axis, {"The direction from which `angles` are measured", kDirection});
    table.optional("azimuth", sensor.azimuth, {"Turns the plane of `angles` about the axis", between(-360, 360)});
    table.rare("distance", sensor.distance, {"The distance from which it looks", kSize, "just outside the scene"});
  }
}

void describe(auto& table, Sensor& sensor) {
  table.title("Sensor", "What looks at the gas. Only the keys of its `type` may be given.");
  table.rare("name", sensor.name, {"Its name in the results"});
  table.kind(Presence::optional, "type", sensor.type,
             {"One ray, a list of rays, an image, or radiant intensity against angle"});
  describe_view(table, sensor);
  if (sensor.type != SensorKind::intensity)
    table.rare("cube", sensor.cube,
               {"The spectra that are kept for each ray. Both means radiance and transmittance",
                {},
                R"(`"both"`; for a camera `"radiance"`)"});
  table.rare(
      "bands", sensor.bands,
      {"A list of [parts of the spectrum](docs/radiance/scenes.md#bands-and-slits), each with readings of its own",
       entries_up_to(256)});
  table.rare("slit", sensor.slit, {"A [spectrometer's slit function](docs/radiance/scenes.md#bands-and-slits)"});
  table.rare("bins", sensor.bins,
             {"In place of a slit: the spectrum is averaged in this many runs of points",
              {},
              "every point; with groups, a camera has one for each"});
  table.optional("export", sensor.exports, {"The files to write"});
  table.refuse_unused({"file", "position", "direction", "look_at", "pixels", "size", "fov", "up", "angles", "axis",
                       "azimuth", "distance", "cube"},
                      formatted("a sensor of the type \"{}\"", words_of(sensor.type).at(std::size_t(sensor.type))));
  if (sensor.type == SensorKind::rays) table.need("file");
}

}  // namespace fulgor::radiance
