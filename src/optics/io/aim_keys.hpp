// The keys of aims.
#pragma once

#include "fulgor/optics/aim.hpp"

namespace fulgor::optics {

inline std::string& word_for(Aim& aim) { return aim.object; }

template <class Table>
void describe(Table& table, Aim& aim) {
  table.required("object", aim.object);
  table.rare("image", aim.image);
  table.rare("region", aim.region);
  table.rare("children", aim.children);
}

}  // namespace fulgor::optics
