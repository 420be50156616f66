#include "optics/lens/passes.hpp"

#include <algorithm>

#include "optics/lens/wall.hpp"

namespace fulgor::optics {
namespace {

/// Two surfaces are one if they agree to this share of their size. Lens files round the angles and the lengths by which
/// the light comes back to a face.
constexpr double kSameSurface = 1e-6;

/// A mirror in glass that is narrower than this share of a refracting face is a silvered spot on it, and is otherwise
/// that face, used in total reflection.
constexpr double kLargestSpot = 0.75;

const MaterialChoice& medium_on(const PlacedSurface& surface, int side) {
  return side == surface.arrival_side() ? surface.before : surface.after;
}

/// How two surfaces coincide, if they lie on one surface and overlap.
std::optional<Coincidence> overlap_of(const PlacedSurface& a, const PlacedSurface& b) {
  if (length(a.middle() - b.middle()) >= a.half_width() + b.half_width()) return std::nullopt;
  return coincidence(a.cap(), b.cap(), kSameSurface * (a.clear + b.clear));
}

bool is_spot_on(const PlacedSurface& mirror, const PlacedSurface& face) {
  const bool is_in_air = mirror.before.index() == 0;
  return coincide(face, mirror) && !mirror.row->aperture && mirror.rim < (is_in_air ? 1 : kLargestSpot) * face.clear;
}

/// Whether the media on the two sides agree, so that one face can serve for both surfaces.
bool can_be_one(const PlacedSurface& a, const PlacedSurface& b, bool is_flipped) {
  const auto agrees_on = [&](int side_of_a) {
    return medium_on(a, side_of_a) == medium_on(b, side_of_a ^ int(is_flipped));
  };
  if (a.row->mirror && b.row->mirror) return true;
  if (a.row->mirror) return a.before.index() != 0 && agrees_on(a.arrival_side());
  if (b.row->mirror) return b.before.index() != 0 && agrees_on(b.arrival_side() ^ int(is_flipped));
  return agrees_on(0) && agrees_on(1);
}

}  // namespace

std::vector<Pass> find_passes(std::span<const PlacedSurface> surfaces) {
  std::vector<Pass> passes;
  // A mirror that light meets straight after a face at no distance stands on its own, behind a gap of no width.
  const auto touches_neighbour = [&](std::size_t i) {
    return surfaces[i].row->mirror && ((i > 0 && coincide(surfaces[i - 1], surfaces[i])) ||
                                       (i + 1 < surfaces.size() && coincide(surfaces[i], surfaces[i + 1])));
  };
  std::size_t end = 0;  // Light can come back only to the faces up to its last mirror.
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    const PlacedSurface& again = surfaces[i];
    Pass& pass = passes.emplace_back(i);
    for (std::size_t k = 0; k < end && pass.face == i && !touches_neighbour(i); ++k) {
      const PlacedSurface& first = surfaces[k];
      const auto how = passes[k].face == k && !touches_neighbour(k) ? overlap_of(first, again) : std::nullopt;
      if (!how) continue;
      if (again.row->mirror && !first.row->mirror && is_spot_on(again, first))
        pass.spot_on = k;
      else if (first.row->mirror && !again.row->mirror && is_spot_on(first, again))
        passes[k].spot_on = i;
      else if (can_be_one(first, again, !how->same_sides))
        pass = {k, !how->same_sides};
    }
    if (again.row->mirror) end = i + 1;
  }
  for (Pass& pass : passes)
    if (pass.spot_on) pass.spot_on = passes[*pass.spot_on].face;
  return passes;
}

}  // namespace fulgor::optics
