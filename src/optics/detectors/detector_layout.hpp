// Where a detector's pixels lie: on its face, and among the cells of the tallies.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "fulgor/optics/result.hpp"
#include "geometry/body.hpp"
#include "optics/kernel/rows/detector.hpp"

namespace fulgor::optics {

/// The cells of one image. A pixel is the sum of `layers` cells, which lie `count` apart.
struct CellRun {
  u32 first, count;
  u32 layers = 1;
};

struct DetectorLayout {
  std::string name;
  Detector settings;
  MapLayout layout = MapLayout::flat;
  std::array<double, 2> size{};                 ///< The extent of the columns and of the rows: lengths, or degrees.
  std::array<double, 2> center{};               ///< The middle of that extent, in the frame of the face.
  std::function<double(u32 pixel)> pixel_area;  ///< A pixel's area on the face, or its solid angle in sr.
  Pose frame;                                   ///< In that of its part. A far field has only axes, in the scene's.
  u32 first_cell = 0;
  std::optional<Region> region;  ///< A part of it that is summed by itself.
  Window<double> window{-kFar<double>, -kFar<double>, kFar<double>,
                        kFar<double>};  ///< The region in pixels, or the part that is studied.

  /// The extent of the whole detector.
  [[nodiscard]] Region extent() const;
  /// A region in pixels. Throws InputError, at `place`, unless the region covers some of the detector.
  [[nodiscard]] Window<double> window_of(const Region& part, const std::string& place) const;

  [[nodiscard]] u32 pixel_count() const { return u32(settings.pixels[0] * settings.pixels[1]); }
  [[nodiscard]] bool exports_rays() const;

  /// The detector's images, whose cells follow one another. Those that it does not keep have no cells.
  [[nodiscard]] CellRun all_light() const { return {first_cell, pixel_count(), settings.ghosts ? 2U : 1U}; }
  [[nodiscard]] CellRun ghosts() const { return after({first_cell, pixel_count()}, settings.ghosts, 0); }
  [[nodiscard]] CellRun color(u32 which) const { return after(ghosts(), settings.color, which); }
  [[nodiscard]] CellRun stokes(u32 which) const { return after(color(2), settings.stokes, which); }
  [[nodiscard]] CellRun spectrum() const {
    return {stokes(3).first, settings.spectrum ? u32(settings.spectrum->bins) : 0};
  }
  [[nodiscard]] CellRun in_region() const { return {spectrum().first + spectrum().count, region ? 1U : 0U}; }

  /// The light that `target_error` is for.
  [[nodiscard]] CellRun of_interest() const { return region ? in_region() : all_light(); }

  [[nodiscard]] CellRun after(CellRun before, bool is_kept, u32 which) const {
    const u32 count = is_kept ? pixel_count() : 0;
    return {before.first + before.count + which * count, count};
  }
};

/// On the face `index` of each of some copies of a body. On a mesh, the other faces of its name belong to it too.
DetectorLayout lay_out_detector(const std::string& name, const Detector& detector, const Body& body, std::size_t index,
                                std::size_t copies);
DetectorLayout lay_out_detector(const FarField& far_field);

}  // namespace fulgor::optics
