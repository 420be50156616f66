#include <set>

#include "core/format.hpp"
#include "core/require.hpp"
#include "optics/scene/check/check.hpp"

namespace fulgor::optics {
namespace {

constexpr std::size_t kMaxScatterModels = 8;

/// Returns their sum.
double check_fractions(const auto& part) {
  require_between(part.origin, "reflect", part.reflect, 0, 1);
  require_between(part.origin, "transmit", part.transmit, 0, 1);
  return part.reflect + part.transmit;
}

void check(const std::vector<Layer>& coating, const Origin& at) {
  require_entries(at, "coating", coating.size(), 0, kMaxRows);
  for (const Layer& layer : coating) {
    check_index(layer.origin, "index", layer.index);
    require_between(layer.origin, "extinction", layer.extinction, 0, 1e3);
    require_positive(layer.origin, "thickness", layer.thickness, 1e6);
  }
}

void check(const CoatingTable& table) {
  const Origin& at = table.origin;
  require_axis(at, "wavelengths", table.wavelengths, 0, 1, 1e9);
  require_axis(at, "angles", table.angles, 0, 0, 90);
  const std::size_t count =
      std::max<std::size_t>(table.wavelengths.size(), 1) * std::max<std::size_t>(table.angles.size(), 1);
  require_values(at, "rs", table.rs, count, 1);
  require_values(at, "rp", table.rp, count, 1);
  if (table.ts.empty() && table.tp.empty()) return;
  require_values(at, "ts", table.ts, count, 1);
  require_values(at, "tp", table.tp, count, 1);
  for (std::size_t i = 0; i < count; ++i)
    if (const double sum = std::max(table.rs[i] + table.ts[i], table.rp[i] + table.tp[i]); sum > 1 + 1e-6)
      throw InputError(at.of("ts"), formatted("R + T is {} in entry {} of the coating", sum, i + 1),
                       "Keep it to 1 or less");
}

void check(const BsdfTable& table) {
  const Origin& at = table.origin;
  require_axis(at, "incidence", table.incidence, 1, 0, 90);
  require_axis(at, "azimuth", table.azimuth, 2, 0, 360);
  require_axis(at, "radial", table.radial, 2, 0, 180);
  if (const double last = table.azimuth.back(); table.azimuth.front() != 0 || (last != 180 && last != 360))
    throw InputError(at.of("azimuth"), formatted("azimuth runs from {} to {}", table.azimuth.front(), last),
                     "Give 0 to 180, or 0 to 360");
  require_values(at, "values", table.values, table.incidence.size() * table.azimuth.size() * table.radial.size(), 1e30);
  if (!table.tis.empty()) require_values(at, "tis", table.tis, table.incidence.size(), 1);
}

void check(const Scatter& scatter) {
  const Origin& at = scatter.origin;
  require_count(at, "children", scatter.children, 1, kMaxCount);
  check(scatter.aim);
  switch (scatter.model) {
    case ScatterModel::lambertian:
      return;
    case ScatterModel::gaussian:
      require_between(at, "sigma", scatter.sigma, 1e-7, 1e3);
      return;
    case ScatterModel::harvey:
      require_between(at, "b0", scatter.b0, 1e-30, 1e30);
      require_between(at, "l", scatter.l, 1e-7, 1e3);
      require_between(at, "s", scatter.s, -20, 0);
      return;
    case ScatterModel::abg:
      require_between(at, "a", scatter.a, 1e-30, 1e30);
      require_between(at, "b", scatter.b, 1e-18, 1e6);
      require_between(at, "g", scatter.g, 0, 20);
      return;
    case ScatterModel::k_correlation:
      require_positive(at, "sigma", scatter.sigma, 1e6);
      check_wavelength(at, "wavelength", scatter.wavelength);
      require_between(at, "b", scatter.b, 1, 1e10);
      require_positive(at, "s", scatter.s, 20);
      require_positive(at, "delta_n", scatter.delta_n, 1e3);
      return;
    case ScatterModel::table:
      if (!scatter.table) throw InputError(at.place, "the scatter has no file or table", "Add one");
      check(*scatter.table);
  }
}

/// Returns the sum of its fractions.
double check(const Grating& grating) {
  require_positive(grating.origin, "lines_per_mm", grating.lines_per_mm, 1e6);
  require_coordinates(grating.origin, "axis", std::array{grating.axis});
  require_entries(grating.origin, "orders", grating.orders.size(), 1, kMaxRows);
  std::set<std::int64_t> seen;
  double total = 0;
  for (const GratingOrder& order : grating.orders) {
    require_count(order.origin, "order", order.order, -1'000'000, 1'000'000);
    if (!seen.insert(order.order).second)
      throw InputError(order.origin.of("order"), formatted("order {} is given twice", order.order), "Keep one");
    total += check_fractions(order);
  }
  return total;
}

void check_filter(const Finish& finish, const TraceSettings& trace) {
  const Origin& at = finish.origin;
  const std::string_view key = finish.polarizer ? "polarizer" : "retarder";
  if (int(finish.polarizer.has_value()) + int(finish.retarder.has_value()) +
          int(finish.grating || !finish.metal.empty()) >
      1)
    throw InputError(at.of(key),
                     formatted("a {} cannot share a face with a retarder, a polarizer, a grating or a metal", key),
                     "Give it a face of its own");
  if (!trace.polarization)
    throw InputError(at.of(key), formatted("there is a {}, but trace.polarization is false", key), "Set that to true");
  if (const auto& polarizer = finish.polarizer) {
    require_coordinates(polarizer->origin, "axis", std::array{polarizer->axis});
    require_between(polarizer->origin, "leak", polarizer->leak, 0, 1);
  }
  if (const auto& retarder = finish.retarder) {
    require_coordinates(retarder->origin, "axis", std::array{retarder->axis});
    require_between(retarder->origin, "waves", retarder->waves, -1e3, 1e3);
    if (retarder->wavelength) check_wavelength(retarder->origin, "wavelength", *retarder->wavelength);
  }
}

}  // namespace

void check(const Finish& finish, const TraceSettings& trace) {
  const Origin& at = finish.origin;
  double total = check_fractions(finish);
  const bool has_films = finish.coating || !finish.metal.empty();
  if (int(total > 0) + int(has_films) + int(finish.table.has_value()) > 1) {
    throw InputError(at.of(finish.coating ? "coating"
                           : finish.table ? "file"
                                          : "metal"),
                     total > 0 && finish.coating
                         ? "the finish has both a coating and reflect or transmit"
                         : "the finish has more than one of fractions, a coating or a metal, and a table",
                     "Keep one: each decides what is reflected and transmitted");
  }
  if (finish.coating) check(*finish.coating, at);
  if (finish.table) check(*finish.table);
  if (finish.grating) total += check(*finish.grating);
  if (finish.polarizer || finish.retarder) check_filter(finish, trace);
  require_entries(at, "scatter", finish.scatter.size(), 0, kMaxScatterModels);
  for (const Scatter& scatter : finish.scatter) {
    const double fractions = check_fractions(scatter);
    if (scatter.model == ScatterModel::lambertian) total += fractions;
    check(scatter);
  }
  if (total > 1 + 1e-12) {
    throw InputError(at.of(finish.transmit > 0 ? "transmit"
                           : finish.grating    ? "grating"
                                               : "scatter"),
                     formatted("the fractions of the finish add up to {:.12g}", total),
                     "Lower reflect, transmit or scatter until they add up to 1 or less");
  }
}

}  // namespace fulgor::optics
