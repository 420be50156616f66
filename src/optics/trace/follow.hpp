// Single ray trees, followed on the host with the kernels' own physics, for pictures and for finding aims.
#pragma once

#include <cstdint>
#include <functional>

#include "optics/kernel/ray.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// One straight segment of a ray, in the scene's coordinates.
struct RaySegment {
  Point from, to, direction;  ///< A segment that meets nothing ends where it starts.
  int label = -1;             ///< The label of the face that it meets, or -1.
  int detector = -1;          ///< The detector on that face, or -1.
  bool escapes = false;
  u32 events = 0;  ///< The number of events before it.
  Event last_event{};
  PathHistory history;  ///< The history at its start or, if it ends on a detector, there.
  double power = 0;     ///< Its power, in units of one source ray.
};

/// What to do after a leg.
enum class NextMove : std::uint8_t { go_on, prune, stop };

using SegmentVisitor = std::function<NextMove(const RaySegment&)>;

enum class Following : std::uint8_t {
  as_traced,
  one_branch,  ///< One branch at each hit, as in Monte Carlo mode, and with no aims.
};

/// Follows the tree of source ray `index` for at most `most_steps` steps. Returns how many it took.
u64 follow_source_ray(const Model& model, Following following, u64 index, u64 most_steps, const SegmentVisitor& visit);

/// Follows a ray from a point of the flat face of `row`, with the wavelength of source ray `index`. Every branch above
/// a hundredth of its power is followed, whatever the scene's settings for sampling are.
void follow_from_face(const Model& model, int row, Line<double> start, u64 index, const SegmentVisitor& visit);

/// The legs of the strongest branch of a ray that starts in open air, at one of the wavelengths (nm) of the sources.
std::vector<RaySegment> strongest_branch(const Model& model, Line<double> start, double wavelength,
                                         std::size_t most_legs);

}  // namespace fulgor::optics
