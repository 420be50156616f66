#include "optics/scatter/models/model_type.hpp"

namespace fulgor::optics::scatter_models {

ScatterModelType table() {
  return {.model = ScatterModel::table,
          .word = "table",
          .text = "Measured. Without `reflect` or `transmit`, it scatters on the side that was measured"};
}

}  // namespace fulgor::optics::scatter_models
