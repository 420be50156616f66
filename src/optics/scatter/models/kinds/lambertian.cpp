#include "optics/scatter/models/model_type.hpp"

namespace fulgor::optics::scatter_models {

ScatterModelType lambertian() {
  return {.model = ScatterModel::lambertian,
          .word = "lambertian",
          .text = "The same in all directions. `reflect` and `transmit` are the fractions that are scattered",
          .is_normalized = true};
}

}  // namespace fulgor::optics::scatter_models
