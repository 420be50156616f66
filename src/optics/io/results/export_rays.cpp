#include <algorithm>
#include <bit>
#include <cstring>
#include <filesystem>
#include <ostream>

#include "optics/io/results/exports.hpp"

namespace fulgor::optics {
namespace {

static_assert(std::endian::native == std::endian::little, "Ray files are written as they lie in memory.");

/// Zeros, but for what is put there.
struct Header {
  std::string bytes;

  explicit Header(std::size_t size) : bytes(size, '\0') {}

  void put(std::size_t offset, const auto& value) { std::memcpy(&bytes.at(offset), &value, sizeof value); }

  /// A field of `letters` ends in a zero.
  void put_text(std::size_t offset, std::size_t letters, const auto& text) {
    std::memcpy(&bytes.at(offset), text.data(), std::min(text.size(), letters - 1) * sizeof(text[0]));
  }
};

const RaySet& rays_of(const DetectorResult& detector) {
  static const RaySet none;
  return detector.rays ? *detector.rays : none;
}

/// Both formats have the same eight columns.
void write_rays(const RaySet& set, double wavelength_unit_in_nm, std::ostream& out) {
  double sum = 0;
  for (const StoredRay& ray : set.rays) sum += ray.flux;
  const double scale = sum > 0 ? set.flux / sum : 0;
  for (StoredRay ray : set.rays) {
    ray.flux = float(scale * ray.flux);
    ray.wavelength = float(ray.wavelength / wavelength_unit_in_nm);
    const auto bytes = std::bit_cast<std::array<char, 32>>(ray);
    out.write(bytes.data(), bytes.size());
  }
}

}  // namespace

void write_tm25(const Export& from, std::ostream& out) {
  constexpr std::uint32_t kUnknown = 0x7f800001;  // A signalling NaN.
  constexpr std::size_t kTexts = 288, kLetters = 1000, kTextSize = 4 * kLetters;
  const RaySet& set = rays_of(from.detector);
  Header header(kTexts + 9 * kTextSize);
  header.put(0, std::array{'T', 'M', '2', '5'});
  header.put(4, std::int32_t{2013});  // Then 0, for a simulation.
  for (const std::size_t offset : {12, 64, 68, 72}) header.put(offset, kUnknown);
  if (from.detector.color) header.put(12, float(from.detector.color->lumens));
  header.put(16, float(set.flux));
  header.put(20, std::uint64_t{set.rays.size()});
  header.put_text(28, 28, time_now("%Y-%m-%dT%H:%M:%S+00:00"));
  header.put(60, std::int32_t{2});  // Each ray has a wavelength.
  if (!set.rays.empty()) {
    const auto [bluest, reddest] = std::ranges::minmax(set.rays, {}, &StoredRay::wavelength);
    header.put(68, std::array{bluest.wavelength, reddest.wavelength});
  }
  header.put(256, std::array<std::int32_t, 4>{1, 1, 1, 1});  // Position, direction, radiant flux and wavelength.
  const std::filesystem::path name(std::u8string(from.name.begin(), from.name.end()));
  header.put_text(kTexts, kLetters, name.u32string());
  header.put_text(kTexts + 4 * kTextSize, kLetters, std::u32string_view(U"fulgor"));  // The software.
  out << header.bytes;
  write_rays(set, 1, out);
}

void write_sdf(const Export& from, std::ostream& out) {
  const RaySet& set = rays_of(from.detector);
  Header header(208);
  header.put(0, std::int32_t{1010});
  header.put(4, std::uint32_t(set.rays.size()));
  header.put_text(8, 100, percent_encoded(from.name));
  header.put(108, std::array{float(set.flux), float(set.flux)});  // Of the source, and of these rays.
  header.put(136, std::int32_t{4});                               // mm
  header.put(192, std::int32_t{2});                               // Spectral; then 0, for W.
  out << header.bytes;
  write_rays(set, 1000, out);
}

}  // namespace fulgor::optics
