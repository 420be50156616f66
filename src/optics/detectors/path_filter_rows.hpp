// The language of path filters, compiled into the rows that kernels read. See docs/optics/paths.md.
#pragma once

#include <string>
#include <vector>

#include "optics/kernel/rows/path_filter.hpp"
#include "optics/scene/named_faces.hpp"

namespace fulgor::optics {

struct FilterText {
  std::string text, place;
};

struct PathFilterRows {
  /// A program that passes what all of `filters` do. Empty ones pass everything. Throws InputError.
  Range add(const std::vector<FilterText>& filters, const Names& names, const std::vector<std::string>& sources);

  std::vector<Clause> clauses;
  std::vector<PathFilterStep> steps;
  u32 mark_bits = 0;  ///< The bits of PathHistory::marks that the clauses have taken.
};

}  // namespace fulgor::optics
