// The model's bodies, rounded into the rows that the walk reads.
#pragma once

#include "geometry/mesh_rows.hpp"
#include "radiance/kernel/gas.hpp"
#include "radiance/scene/model.hpp"

namespace fulgor::radiance {

template <class To, class From>
SurfaceEmission<To> emission_in(const SurfaceEmission<From>& glow) {
  return {{To(glow.weight[0]), To(glow.weight[1])}, {To(glow.c2_over_t[0]), To(glow.c2_over_t[1])}};
}

template <class Real>
struct SpaceRows {
  explicit SpaceRows(const Model& model) {
    int elements = 0;
    for (const GasBody& body : model.bodies) {
      const double overhang = 8 * kEpsilon<Real> * body.radius + 4 * kEpsilon<double> * model.extent;
      BodyRow<Real> row{.frame = frame_at<Real>(body.pose, body.radius, model.extent),
                        .half = rounded<Real>(body.half),
                        .overhang = Real(overhang),
                        .form = body.form,
                        .rows = add_rows(body),
                        .elements{elements, elements + body.elements},
                        .first_state = body.states.first,
                        .first_exact = body.first_exact,
                        .sensitivity = Real(sensitivity_of(body, model)),
                        .glow = emission_in<Real>(body.glow)};
      if (!body.points.empty()) row.root = trees.add_bvh(centred_tree(body), row.rows.first, 2 * body.radius);
      elements = row.elements.end;
      bodies.push_back(row);
    }
  }

  std::vector<BodyRow<Real>> bodies;
  MeshRows<Real> trees;
  std::vector<Simplex<Real, 4>> tetrahedra;
  std::vector<Simplex<Real, 3>> facets;
  std::vector<Real> levels;

 private:
  /// d ln B / d ln T of the hottest gas, which gives most of the light, at the shortest wavelength. Absorption changes
  /// with temperature too, so it is never taken below 2.
  static double sensitivity_of(const GasBody& body, const Model& model) {
    double hottest = 1;
    for (int state = body.states.first; state < body.states.end; ++state)
      hottest = max(hottest, model.state(state)[kTemperature]);
    return std::clamp(kSecondRadiationConstant * model.axis.span()[1] / hottest, 2.0, kDarkEnergy);
  }

  static Bvh centred_tree(const GasBody& body) {
    Bvh tree = body.tree;
    for (Bvh::Node& node : tree.nodes)
      for (auto& [bounds, link] : node) bounds = {bounds.low - body.pose.origin, bounds.high - body.pose.origin};
    return tree;
  }

  Range add_rows(const GasBody& body) {
    const auto corner = [&](std::uint32_t point, int label) {
      return Corner<Real>{rounded<Real>(body.points[point] - body.pose.origin), label};
    };
    const auto last_of = [](const auto& rows, std::size_t count) {
      return Range{int(rows.size() - count), int(rows.size())};
    };
    for (const Tetrahedron& cell : body.tetrahedra) {
      Simplex<Real, 4>& row = tetrahedra.emplace_back();
      for (std::size_t i = 0; i < 4; ++i)
        row.corners[i] = corner(cell.corners.at(i), body.states.first + int(cell.states.at(i)));
    }
    for (const auto& [corners, front, back] : body.facets)
      facets.push_back({{corner(corners[0], front), corner(corners[1], back), corner(corners[2], 0)}});
    levels.insert(levels.end(), body.levels.begin(), body.levels.end());
    if (body.form == Form::cells) return last_of(tetrahedra, body.tetrahedra.size());
    return body.form == Form::shells ? last_of(levels, body.levels.size()) : last_of(facets, body.facets.size());
  }
};

}  // namespace fulgor::radiance
