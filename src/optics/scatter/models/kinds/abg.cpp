// The ABg model of polished faces (Fest, Stray Light Analysis and Control, 2013, chapter 4).
#include <cmath>

#include "optics/scatter/models/model_type.hpp"

namespace fulgor::optics::scatter_models {

ScatterModelType abg() {
  return {.model = ScatterModel::abg,
          .word = "abg",
          .text = "`a` / (`b` + Δ^`g`)",
          .keys{{"a", {"The BSDF at Δ = 1, in 1/sr, if `b` is small", between(1e-30, 1e30)}, &Scatter::a},
                {"b", {"Sets the width of the level centre, which is `b`^(1 / `g`)", between(1e-18, 1e6)}, &Scatter::b},
                {"g", {"The power of Δ by which its wings fall", between(0, 20)}, &Scatter::g}},
          .is_polish = true,
          .bsdf = [](const Scatter& abg) {
            return RadialBsdf{[&abg](double delta) { return abg.a / (abg.b + std::pow(delta, abg.g)); },
                              std::pow(abg.b, 1 / abg.g)};
          }};
}

}  // namespace fulgor::optics::scatter_models
