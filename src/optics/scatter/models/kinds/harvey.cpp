// The Harvey-Shack model of polished faces (Harvey, Light-Scattering Characteristics of Optical Surfaces, thesis,
// 1976).
#include <cmath>

#include "core/kernel/vector.hpp"
#include "optics/scatter/models/model_type.hpp"

namespace fulgor::optics::scatter_models {

ScatterModelType harvey() {
  return {.model = ScatterModel::harvey,
          .word = "harvey",
          .text = "`b0` (1 + (Δ / `l`)²)^(`s` / 2)",
          .keys{{"b0", {"The BSDF in the specular direction, in 1/sr", between(1e-30, 1e30)}, &Scatter::b0},
                {"l", {"The Δ at which the BSDF begins to fall", between(1e-7, 1e3)}, &Scatter::l},
                {"s", {"The slope of its wings on a log-log plot", between(-20, 0)}, &Scatter::s}},
          .is_polish = true,
          .bsdf = [](const Scatter& harvey) {
            return RadialBsdf{
                [&harvey](double delta) { return harvey.b0 * std::pow(1 + square(delta / harvey.l), harvey.s / 2); },
                harvey.l};
          }};
}

}  // namespace fulgor::optics::scatter_models
