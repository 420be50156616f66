// Holds aims and allocate = "auto" against the plain modes, on the examples.
#pragma once

#include "options.hpp"

struct AutomaticOptions {
  double seconds = 10;
  int seeds = 32;
  std::string device = "cuda";
};

Names automatic_examples();

/// Returns whether all checks passed.
bool compare_automatic(const Names& names, const AutomaticOptions& options);
