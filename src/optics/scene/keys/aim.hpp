// The keys of aims.
#pragma once

#include "fulgor/optics/aim.hpp"
#include "optics/limits.hpp"
#include "schema/key.hpp"

namespace fulgor::optics {

/// What a name stands for, where it is given in place of the table.
inline std::string& word_for(Aim& aim) { return aim.object; }

void describe(auto& table, Aim& aim) {
  table.title("Aim", "Where more rays are sent. It changes the noise, and never a mean.");
  table.required("object", aim.object,
                 {"The target: an object, one of its faces, or a far field. Rays go to the rectangle around a flat "
                  "face, and to the sphere around anything else"});
  table.rare("image", aim.image,
             {"Aims along each way by which the target is seen: directly, and through up to three sequences of mirrors "
              "and lenses"});
  table.rare(
      "region", aim.region,
      {"`[x0, y0, x1, y1]`: the part of the target to aim at, measured from its centre", kCoordinate, "all of it"});
  table.rare("children", aim.children,
             {"The number of aimed rays for each hit", kChildren, "as many as are not aimed"});
}

/// For the key `aim`.
constexpr AboutKey about_aims(std::string_view text) {
  return {text, entries_up_to(kMaxAims), {}, "str | Aim | Sequence[str | Aim]"};
}

}  // namespace fulgor::optics
