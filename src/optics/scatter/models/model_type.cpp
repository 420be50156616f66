#include "optics/scatter/models/model_type.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::optics {

const std::vector<ScatterModelType>& scatter_model_types() {
  static const std::vector<ScatterModelType> types = [] {
    std::vector<ScatterModelType> all = scatter_models::all();
    std::ranges::sort(all, {},
                      [](const ScatterModelType& type) { return std::tuple(!type.model, type.model, type.word); });
    return all;
  }();
  return types;
}

ScatterModel scatter_model(std::string_view word) {
  Words words;
  for (const ScatterModelType& type : scatter_model_types()) {
    if (type.word == word) return ScatterModel(words.size());
    words.emplace_back(type.word);
  }
  throw InputError("", formatted("there is no scatter model {}", in_quotes(word)), suggest(word, words));
}

}  // namespace fulgor::optics
