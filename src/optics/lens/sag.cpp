#include "optics/lens/sag.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/require.hpp"

namespace fulgor::optics {
namespace {

double curvature_of(std::optional<double> radius) { return radius ? 1 / *radius : 0; }

bool has_orthogonal_terms(const LensSurface& row) {
  return !(row.qcon.empty() && row.qbfs.empty() && row.zernike.empty() && row.zernike_fringe.empty());
}

bool needs_freeform(const LensSurface& row) {
  const bool is_curved = row.radius || !row.asphere.empty();
  return row.biconic || row.toroidal || row.grid || has_orthogonal_terms(row) || !row.odd_asphere.empty() ||
         !row.polynomial.empty() || row.asphere.size() > kMaxAsphereTerms || (row.size && (is_curved || row.aperture));
}

void check_radius(const Origin& at, std::string_view key, std::optional<double> radius) {
  if (radius && !(std::abs(*radius) >= kSmallestSize))
    throw InputError(at.of(key), formatted("{} is {}", key, *radius),
                     "Give the radius of curvature, or none for a flat surface");
}

void check_grid(const SagGrid& grid, const LensSurface& row) {
  const Origin& at = grid.origin;
  require_entries(at, "values", grid.values.size(), kMinGridPoints, kMaxGridPoints);
  require_entries(at, "values", grid.values.front().size(), kMinGridPoints, kMaxGridPoints);
  for (std::size_t i = 1; i < grid.values.size(); ++i)
    if (grid.values[i].size() != grid.values.front().size())
      throw InputError(at.of("values"),
                       formatted("row {} of the grid has {} values, and the first has {}", i + 1, grid.values[i].size(),
                                 grid.values.front().size()),
                       "Give each row as many");
  if (min(grid.size[0], grid.size[1]) == 0)
    throw InputError(at.place, "the grid has no size",
                     "Give size = [width, height], from its first points to its last");
  const double curved = row.clear_diameter > 0 ? row.clear_diameter : row.diameter;
  const auto [width, height] = row.size.value_or(std::array{curved, curved});
  if (max(width / grid.size[0], height / grid.size[1]) > 1 + 1e-9)
    throw InputError(
        at.place,
        formatted("the grid is {:g} by {:g}, and its surface {:g} by {:g}", grid.size[0], grid.size[1], width, height),
        "Give a grid that covers the surface, or make the surface smaller");
}

void check_outline(const LensSurface& row) {
  const Origin& at = row.origin;
  if (row.lenslets && !row.size)
    throw InputError(at.of("lenslets"), "the lenslets have no size",
                     "Give the size of the whole array, as [width, height]");
  if (row.size && (row.diameter > 0 || row.mount_diameter > 0))
    throw InputError(at.of("size"), "a surface has a size, and a diameter or a mount too",
                     "Give size for a rectangular rim, or diameter for a round one");
  if (row.lenslets && row.is_virtual)
    throw InputError(at.of("virtual"), "the apertures of lenslets cannot be virtual", "Remove the key");
  const auto sag = freeform_of(row, row.diameter / 2);
  if (!sag) return;
  if (row.lenslets && !sag->is_even())
    throw InputError(at.of("lenslets"),
                     "the sag is not symmetric in x and y, so the lenslets would have steps between them",
                     "Remove its odd terms in x and y");
  if (!sag->is_rotationally_symmetric() && (row.clear_diameter > 0 || row.mount_diameter > 0))
    throw InputError(at.of(row.clear_diameter > 0 ? "clear_diameter" : "mount_diameter"),
                     "the rim of this sag does not lie in a plane, so no flat ring can join it",
                     "Remove the key. An aperture limits the part that passes light");
}

}  // namespace

Profile<double> profile_of(const LensSurface& row, double radius) {
  const double r0_squared = radius > 0 ? radius * radius : 1;
  const double scaled = row.norm_radius > 0 ? r0_squared / square(row.norm_radius) : r0_squared;
  Profile<double> profile{curvature_of(row.radius), row.conic, 1 / r0_squared};
  for (int i = 0; i < std::ssize(row.asphere) && row.asphere.size() <= kMaxAsphereTerms; ++i) {
    if (row.asphere[i] == 0) continue;
    profile.terms[i] = row.asphere[i] * std::pow(scaled, i + 1);
    profile.term_count = i + 1;
  }
  return profile;
}

std::shared_ptr<const FreeformSag> freeform_of(const LensSurface& row, double radius) {
  if (!needs_freeform(row)) return nullptr;
  Freeform<double> base{
      .profile{curvature_of(row.radius), row.conic}, .curvature_x = curvature_of(row.radius), .conic_x = row.conic};
  if (row.size) {
    const auto [columns, rows] = row.lenslets.value_or(std::array<std::int64_t, 2>{1, 1});
    base.columns = {(*row.size)[0] / double(columns), double(columns - 1)};
    base.rows = {(*row.size)[1] / double(rows), double(rows - 1)};
    radius = std::hypot(base.columns.pitch, base.rows.pitch) / 2;
    if (row.clear_diameter > 0 && row.clear_diameter / 2 < radius) radius = base.clear_radius = row.clear_diameter / 2;
  }
  SagTerms terms(row.norm_radius > 0 ? row.norm_radius : 1, radius > 0 ? radius : 1);
  if (row.toroidal) {
    base.profile = profile_of(row, row.size ? base.rows.pitch / 2 : radius);
    base.curvature_x = curvature_of(row.toroidal->rotation_radius);
    base.is_toroidal = 1;
  } else {
    terms.add_powers_of_r(row.asphere, 2);
  }
  if (row.biconic) {
    base.curvature_x = curvature_of(row.biconic->radius_x);
    base.conic_x = row.biconic->conic_x;
  }
  terms.add_powers_of_r(row.odd_asphere, 1);
  for (const auto& [i, j, coefficient] : row.polynomial) terms.add_monomial(int(i), int(j), coefficient);
  terms.add_qcon(row.qcon);
  terms.add_qbfs(row.qbfs);
  terms.add_zernike(row.zernike);
  terms.add_fringe_zernike(row.zernike_fringe);
  if (row.grid) terms.add_grid(row.grid->values, row.grid->size);
  return std::make_shared<const FreeformSag>(terms.on(base));
}

void check_sag(const LensSurface& row) {
  const Origin& at = row.origin;
  check_radius(at, "radius", row.radius);
  if (row.biconic) check_radius(row.biconic->origin, "radius_x", row.biconic->radius_x);
  if (row.toroidal) check_radius(row.toroidal->origin, "rotation_radius", row.toroidal->rotation_radius);
  if (row.biconic && row.toroidal)
    throw InputError(at.of("toroidal"), "a surface is both biconic and toroidal", "Keep one of the two");
  if (row.toroidal) require_entries(at, "asphere", row.asphere.size(), 0, kMaxAsphereTerms);
  if ((row.biconic || row.toroidal) && !row.qbfs.empty())
    throw InputError(at.of("qbfs"), "qbfs is on a biconic or a toroidal surface", "Give it a plain conic as its base");
  if (has_orthogonal_terms(row) && row.norm_radius == 0)
    throw InputError(at.place, "a surface has Forbes or Zernike terms, but no norm_radius",
                     "Give the radius to which they are normalised");
  for (const auto& [i, j, coefficient] : row.polynomial)
    for (const double power : {i, j})
      if (power != std::round(power) || power < 0 || power > kMaxPolynomialPower)
        throw InputError(at.of("polynomial"),
                         formatted("the term [{}, {}, {}] has a power of {}", i, j, coefficient, power),
                         formatted("Give [power of x, power of y, coefficient], with whole powers from 0 to {}",
                                   kMaxPolynomialPower));
  if (row.grid) check_grid(*row.grid, row);
  check_outline(row);
}

}  // namespace fulgor::optics
