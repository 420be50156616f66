// The stated limits of an optics scene: see docs/limits.md.
#pragma once

#include <cstdint>

#include "core/range.hpp"

namespace fulgor::optics {

constexpr std::int64_t kMaxRays = std::int64_t{1} << 40;
constexpr std::int64_t kMaxCount = 1'000'000'000;  ///< Children, hits and splits.
constexpr double kMaxChildren = 4e9;               ///< Of one hit, which are counted in 32 bits.
constexpr std::int64_t kMaxPixels = std::int64_t{1} << 24;
constexpr std::size_t kMaxObjects = 50'000;  ///< And as many sources.
constexpr std::size_t kMaxRows = 1000;       ///< Surfaces of a lens, layers of a coating, lines of a source.
constexpr std::size_t kMaxAims = 16;         ///< Of a face or a source.
constexpr std::size_t kMaxWavelengths = 200'000;
constexpr std::size_t kMaxTableRows = 20'000'000;  ///< Of a table that is made from the scene's.
constexpr double kMaxLinesPerMm = 1e5;             ///< Of a grating on a lens surface.
constexpr double kHighestSurfaceOrder = 1000;      ///< Of such a grating.

/// The smallest share of the rays that a source can have. No ray then weighs over 1e4 times the mean, which the tallies
/// have room for.
constexpr double kMinSourceShare = 1e-4;

constexpr ValidRange kWavelength{.least = 20, .most = 1e7, .unit = "nm", .cure = "For micrometres, multiply by 1000"};
constexpr ValidRange kRefractiveIndex = between(1e-3, 1e3);
constexpr ValidRange kFraction = between(0, 1);
constexpr ValidRange kChildren = between(1, kMaxCount);
constexpr ValidRange kPowerThreshold = between(1e-30, 1);

/// Along each side of an array.
constexpr std::int64_t kMaxLenslets = 4096;

}  // namespace fulgor::optics
