// The K-correlation spectrum of roughness (Dittman, Proc. SPIE 6291, 62910R, 2006).
#include <cmath>

#include "core/kernel/vector.hpp"
#include "optics/limits.hpp"
#include "optics/scatter/models/model_type.hpp"

namespace fulgor::optics::scatter_models {

ScatterModelType k_correlation() {
  return {.model = ScatterModel::k_correlation,
          .word = "k-correlation",
          .text =
              "4π² `delta_n`² cos θi cos θs S(Δ / λ) / λ⁴, with S(f) in proportion to (1 + `b`² f²)^(-`s` / 2). It "
              "holds for a roughness well below the wavelength",
          .keys{{"b", {"2π times the correlation length, in nm", between(1, 1e10)}, &Scatter::b},
                {"s", {"The power of f by which S falls", above_zero(20)}, &Scatter::s},
                {"sigma", {"The rms roughness, in nm", above_zero(1e6)}, &Scatter::sigma},
                {"wavelength",
                 {"The roughness counts the spatial frequencies up to 1 / this wavelength", kWavelength},
                 &Scatter::wavelength},
                {"delta_n",
                 {"The step in index, which is 2 for a mirror", above_zero(1e3)},
                 &Scatter::delta_n,
                 Presence::optional}},
          .is_polish = true,
          .bsdf = [](const Scatter& face) {
            return RadialBsdf{
                [&face](double delta) { return std::pow(1 + square(face.b * delta / face.wavelength), -face.s / 2); },
                face.wavelength / face.b, Roughness{face.wavelength, face.sigma, face.delta_n}};
          }};
}

}  // namespace fulgor::optics::scatter_models
