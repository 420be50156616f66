// A hot jet in the unit cube, cut into n^3 cubes of six tetrahedra each, for tests and benchmarks.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>

#include "core/format.hpp"
#include "fulgor/radiance/scene.hpp"

namespace fulgor::radiance {

/// From 0 far from the jet to 1 at its nozzle. It rises along z, widens and sways.
inline double jet_strength(const Vector& p) {
  const double width = 0.15 + 0.15 * p[2];
  const double across = std::hypot(p[0] - 0.5 - 0.06 * std::sin(5 * p[2]), p[1] - 0.5) / width;
  return std::exp(-across * across) / (1 + 0.6 * p[2]);
}

inline double jet_temperature(const Vector& p) { return 300 + 1500 * jet_strength(p); }
inline double jet_fraction(const Vector& p, int species) {
  return 0.002 + 0.07 * std::pow(jet_strength(p), 0.6 + 0.1 * species);
}
inline std::string jet_species(int species) { return formatted("gas{}", species); }

inline CellMesh jet_cells(int n, int species) {
  CellMesh mesh;
  const auto side = std::uint32_t(n + 1);
  for (std::uint32_t i = 0; i < side * side * side; ++i) {
    const std::array at{i % side, i / side % side, i / side / side};
    const Vector& p = mesh.points.emplace_back(Vector{double(at[0]) / n, double(at[1]) / n, double(at[2]) / n});
    mesh.point_fields["T"].push_back(jet_temperature(p));
    for (int each = 0; each < species; ++each) mesh.point_fields[jet_species(each)].push_back(jet_fraction(p, each));
    if (std::ranges::max(at) == std::uint32_t(n)) continue;
    std::array steps{1U, side, side * side};
    for (int order = 0; order < 6; ++order, std::ranges::next_permutation(steps)) {
      mesh.kinds.push_back(CellKind::tetrahedron);
      mesh.corners.insert(mesh.corners.end(),
                          {i, i + steps[0], i + steps[0] + steps[1], i + steps[0] + steps[1] + steps[2]});
    }
  }
  return mesh;
}

/// Each tetrahedron is a region, with the gas of its middle.
inline Volume jet_soup(int n, int species) {
  const CellMesh mesh = jet_cells(n, 0);
  Soup soup{mesh.points};
  Regions regions;
  std::map<std::array<std::uint32_t, 3>, std::size_t> triangle_of;
  for (std::size_t first = 0; first < mesh.corners.size(); first += 4) {
    const std::uint32_t* cell = &mesh.corners[first];  // Its corners rise, so a face is the same from both sides.
    Vector middle{};
    for (std::size_t i = 0; i < 12; ++i) middle.at(i % 3) += mesh.points[cell[i / 3]].at(i % 3) / 4;
    regions.ids.push_back(std::int64_t(regions.ids.size()) + 1);
    regions.temperature.push_back(jet_temperature(middle));
    for (int each = 0; each < species; ++each)
      regions.mole_fractions[jet_species(each)].push_back(jet_fraction(middle, each));
    for (const auto& [a, b, c] : {std::array{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}}) {
      const auto [known, is_new] = triangle_of.try_emplace({cell[a], cell[b], cell[c]}, soup.triangles.size());
      if (is_new) soup.triangles.push_back(known->first);
      soup.front.resize(soup.triangles.size());
      soup.back.resize(soup.triangles.size());
      const auto from_a = [&](const Vector& p, std::size_t axis) {
        return p.at(axis % 3) - mesh.points[cell[a]].at(axis % 3);
      };
      const Vector& u = mesh.points[cell[b]];
      const Vector& v = mesh.points[cell[c]];
      double height = 0;
      for (std::size_t i = 0; i < 3; ++i)
        height += from_a(middle, i) * (from_a(u, i + 1) * from_a(v, i + 2) - from_a(u, i + 2) * from_a(v, i + 1));
      (height > 0 ? soup.front : soup.back)[known->second] = regions.ids.back();
    }
  }
  return {.soup = std::make_shared<Soup>(std::move(soup)), .regions = std::make_shared<Regions>(std::move(regions))};
}

/// Made-up cross-sections from 1e-22 to 1e-18 cm2, that depend on temperature and on pressure.
inline AbsorptionTable jet_table(const std::vector<double>& points, int species) {
  AbsorptionTable table{points, {}, {0.5, 2}};
  for (int kelvin = 300; kelvin <= 1800; kelvin += 25) table.temperatures.push_back(kelvin);
  for (const double pressure : table.pressures)
    for (const double kelvin : table.temperatures)
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double phase = double(i) * (0.7 + 0.13 * species) + species;
        table.cross_sections.push_back(1e-20 * std::pow(30, std::sin(phase)) *
                                       std::pow(kelvin / 900, std::cos(2.3 * phase)) * std::pow(pressure, 0.2));
      }
  return table;
}

/// The cube fills the camera's frame, and no ray is along a grid line.
inline Scene plume_scene(int n, int points, int species, std::int64_t pixels, bool as_soup = false) {
  Scene scene{.sensors{{.name = "camera",
                        .type = SensorKind::camera,
                        .position = Vector{0.47, -3, 0.52},
                        .look_at = Vector{0.5, 0.5, 0.5},
                        .pixels{pixels, pixels},
                        .fov = 14}}};
  for (int i = 0; i < points; ++i) scene.spectrum.points.push_back(2000 + 400 * (i + 0.5) / points);
  Volume& jet = scene.volumes.emplace_back(
      as_soup ? jet_soup(n, species)
              : Volume{.cells = std::make_shared<CellMesh>(jet_cells(n, species)), .temperature = Quantity("T")});
  for (int each = 0; each < species; ++each) {
    scene.species[jet_species(each)].table = std::make_shared<AbsorptionTable>(jet_table(scene.spectrum.points, each));
    if (!as_soup) jet.mole_fractions[jet_species(each)] = Quantity(jet_species(each));
  }
  return scene;
}

}  // namespace fulgor::radiance
