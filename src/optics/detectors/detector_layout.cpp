#include "optics/detectors/detector_layout.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "geometry/cap.hpp"
#include "optics/detectors/projected_map.hpp"

namespace fulgor::optics {
namespace {

/// The mean of sqrt(1 + slope^2) over the part of a pixel that is on a cap. The pixel is `size` wide about `middle`.
double mean_stretch(const Patch& cap, Point middle, Point size) {
  const auto stretch_at = [&](Point p) {
    const Relief<double> sag = sag_at(cap, p.x, p.y);
    return std::hypot(1, sag.dz_dx, sag.dz_dy);
  };
  constexpr std::array kOffsets{-0.375, -0.125, 0.125, 0.375};
  double sum = 0;
  int count = 0;
  for (const double x : kOffsets) {
    for (const double y : kOffsets) {
      const Point p{middle.x + x * size.x, middle.y + y * size.y, 0};
      if (length(p) >= cap.radius) continue;
      sum += stretch_at(p);
      count += 1;
    }
  }
  return count > 0 ? sum / count
                   : stretch_at(normalized(Point{middle.x, middle.y, 0}) * (cap.radius - min(size.x, cap.radius) / 8));
}

void lay_out_cap(Patch cap, DetectorLayout& layout) {
  cap.pose = {};
  const Box box = bounds_of(cap);
  layout.size = {2 * box.half.x, 2 * box.half.y};
  layout.center = {box.pose.origin.x, box.pose.origin.y};
  const auto columns = u32(layout.settings.pixels[0]);
  const Point size{layout.size[0] / columns, layout.size[1] / double(layout.settings.pixels[1]), 0};
  layout.pixel_area = [=, first = box.pose.origin - box.half + size * 0.5](u32 pixel) {
    const u32 row = pixel / columns;
    return size.x * size.y *
           (is_flat(cap) ? 1 : mean_stretch(cap, first + Point{pixel % columns * size.x, row * size.y, 0}, size));
  };
}

/// `band_area(from, to)` is the area all round the axis between two shares of the rows' extent.
template <class BandArea>
void lay_out_round(double extent, const BandArea& band_area, DetectorLayout& layout) {
  layout.size = {360, extent};
  layout.pixel_area = [band_area, pixels = layout.settings.pixels](u32 pixel) {
    const std::int64_t row = pixel / pixels[0];
    return band_area(double(row) / double(pixels[1]), double(row + 1) / double(pixels[1])) / double(pixels[0]);
  };
}

}  // namespace

bool DetectorLayout::exports_rays() const {
  return std::ranges::any_of(settings.exports, [](ExportFormat format) {
    return format == ExportFormat::tm25 || format == ExportFormat::sdf;
  });
}

Region DetectorLayout::extent() const {
  const double left = layout == MapLayout::flat ? -size[0] / 2 : 0;
  const double bottom = layout == MapLayout::far_field ? 0 : -size[1] / 2;
  return {left, bottom, left + size[0], bottom + size[1]};
}

Window<double> DetectorLayout::window_of(const Region& part, const std::string& place) const {
  const Region whole = extent();
  std::array<double, 4> edges{};
  for (const std::size_t axis : {0, 1}) {
    double low = min(part.at(axis), part.at(axis + 2));
    double high = max(part.at(axis), part.at(axis + 2));
    const bool is_azimuth = axis == 0 && layout != MapLayout::flat;
    if (is_azimuth) {  // It runs from the first to the second, round through 0 if need be.
      const double span = high - low >= 360 ? 360 : std::fmod(part[2] - part[0] + 360, 360);
      low = span == 360 ? 0 : part[0] - 360 * std::floor(part[0] / 360);
      high = low + span;
    }
    if (!(low < high && low < whole.at(axis + 2) && high > whole.at(axis))) {
      throw InputError(
          place,
          formatted("the region {},{},{},{} covers none of {}", part[0], part[1], part[2], part[3], in_quotes(name)),
          formatted("Give two corners X0,Y0,X1,Y1. The whole is {:g},{:g},{:g},{:g}", whole[0], whole[1], whole[2],
                    whole[3]));
    }
    if (is_azimuth && high > 360) high -= 360;
    // At the rim it is left open, since rounding can put a hit just beyond.
    const double per_length = double(settings.pixels.at(axis)) / size.at(axis);
    edges.at(axis) = low > whole.at(axis) ? (low - whole.at(axis)) * per_length : -kFar<double>;
    edges.at(axis + 2) = high < whole.at(axis + 2) ? (high - whole.at(axis)) * per_length : kFar<double>;
  }
  return {edges[0], edges[1], edges[2], edges[3]};
}

DetectorLayout lay_out_detector(const std::string& name, const Detector& detector, const Body& body, std::size_t index,
                                std::size_t copies) {
  const Patch& face = body.faces[index].patch;
  DetectorLayout layout{.name = name,
                        .settings = detector,
                        .layout = face.kind == PatchKind::cap ? MapLayout::flat : MapLayout::round,
                        .frame = face.pose};
  if (body.mesh || face.kind == PatchKind::toroid) {
    project_map(body, index, layout);
  } else if (face.kind == PatchKind::cap) {
    lay_out_cap(face, layout);
  } else if (face.kind == PatchKind::sphere) {
    lay_out_round(
        2 * face.radius, [r = face.radius](double from, double to) { return 4 * kPi<double> * r * r * (to - from); },
        layout);
  } else {
    layout.center[1] = face.length / 2;
    const double slant = std::hypot(face.length, face.end_radius - face.radius);
    lay_out_round(
        face.length,
        [=](double from, double to) {
          return 2 * kPi<double> * std::lerp(face.radius, face.end_radius, (from + to) / 2) * slant * (to - from);
        },
        layout);
  }
  if (copies > 1)
    layout.pixel_area = [of_one = std::move(layout.pixel_area), copies](u32 pixel) {
      return double(copies) * of_one(pixel);
    };
  return layout;
}

DetectorLayout lay_out_detector(const FarField& far_field) {
  DetectorLayout layout{.name = far_field.name,
                        .settings = far_field.detector,
                        .layout = MapLayout::far_field,
                        .center{0, far_field.half_angle / 2},
                        .frame = pointing({}, far_field.direction, far_field.roll)};
  lay_out_round(
      far_field.half_angle,
      [half = radians(far_field.half_angle) / 2](double from, double to) {
        return 4 * kPi<double> * std::sin(half * (from + to)) * std::sin(half * (to - from));
      },
      layout);
  return layout;
}

}  // namespace fulgor::optics
