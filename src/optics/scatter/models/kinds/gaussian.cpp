#include <cmath>

#include "core/kernel/vector.hpp"
#include "optics/scatter/models/model_type.hpp"

namespace fulgor::optics::scatter_models {

ScatterModelType gaussian() {
  return {.model = ScatterModel::gaussian,
          .word = "gaussian",
          .text =
              "In proportion to exp(-(Δ / `sigma`)²). `reflect` and `transmit` are the fractions that are scattered, "
              "at every incidence",
          .keys{{"sigma", {"The Δ at which the BSDF has fallen to 1/e", between(1e-7, 1e3)}, &Scatter::sigma}},
          .is_normalized = true,
          .bsdf = [](const Scatter& gaussian) {
            return RadialBsdf{[&gaussian](double delta) { return std::exp(-square(delta / gaussian.sigma)); },
                              gaussian.sigma};
          }};
}

}  // namespace fulgor::optics::scatter_models
