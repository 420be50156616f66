#pragma once

#include <cstdint>

#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

// The stated limits of a scene: see docs/formats.md.
constexpr std::int64_t kMaxRays = std::int64_t{1} << 40;
constexpr std::int64_t kMaxCount = 1'000'000'000;  ///< Children, hits and splits.
constexpr double kMaxChildren = 4e9;               ///< Of one hit, which are counted in 32 bits.
constexpr std::int64_t kMaxPixels = std::int64_t{1} << 24;
constexpr std::int64_t kMaxExportedRays = 10'000'000;
constexpr std::size_t kMaxObjects = 50'000;  ///< And as many sources.
constexpr std::size_t kMaxRows = 1000;       ///< Surfaces of a lens, layers of a coating, lines of a source.
constexpr std::size_t kMaxAims = 16;         ///< Of a face or a source.
constexpr std::size_t kMaxWavelengths = 200'000;
constexpr std::size_t kMaxTableRows = 20'000'000;  ///< Of a table that is made from the scene's.

/// Throws InputError for the first value that cannot be used. Names are checked where they are looked up.
void check(const Scene& scene);
void check(const Prescription& prescription, const Origin& origin);
void check(const Material& material);
void check(const Finish& finish, const TraceSettings& trace);
void check(const std::vector<Source>& sources, const TraceSettings& trace);

void check(const std::vector<Aim>& aims);

void check_index(const Origin& origin, std::string_view key, double index);
void check_wavelength(const Origin& origin, std::string_view key, double wavelength);
void check_range(const Origin& origin, std::array<double, 2> wavelengths);
/// `values` says what they are.
void check_table(const Origin& at, std::string_view key, const SpectralTable& table, std::string_view values);

}  // namespace fulgor::optics
