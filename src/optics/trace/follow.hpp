// Single ray trees, followed on the host with the kernels' own physics, for pictures and for finding aims.
#pragma once

#include <cstdint>
#include <functional>

#include "optics/kernel/ray.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// One straight piece of a ray, in the scene's coordinates.
struct Leg {
  Point from, to, direction;  ///< One that meets nothing ends where it starts.
  int label = -1;             ///< Of what it meets.
  int detector = -1;          ///< On that.
  bool escapes = false;
  u32 events = 0;  ///< Before it.
  Event last_event{};
  PathHistory history;  ///< At its start or, if it ends on a detector, there.
  double power = 0;     ///< In source rays.
};

/// What to do after a leg.
enum class Verdict : std::uint8_t { go_on, prune, stop };

using Judge = std::function<Verdict(const Leg&)>;

enum class Following : std::uint8_t {
  as_traced,
  one_branch,  ///< As Monte Carlo, and with no aims.
};

/// Returns the steps that it took, which end at `most_steps`.
u64 follow_source_ray(const Model& model, Following following, u64 index, u64 most_steps, const Judge& judge);

/// A ray from a point of the flat face of `row`, with the wavelength of source ray `index`. Every branch above a
/// hundredth of its power is followed, whatever the scene's settings for sampling are.
void follow_from_face(const Model& model, int row, Line<double> start, u64 index, const Judge& judge);

/// The legs of the strongest branch of a ray that starts in open air, at one of the wavelengths (nm) of the sources.
std::vector<Leg> strongest_branch(const Model& model, Line<double> start, double wavelength, std::size_t most_legs);

}  // namespace fulgor::optics
