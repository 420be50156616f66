// A list of features is declared once, and gives two structs: flags that the host sets, and constants for a GPU's
// kernel. The compiler's front end then drops the branches that the kernel does not need. Left to the optimiser, that
// would take most of the time of a compilation.
#pragma once

#define FULGOR_FEATURE_FLAG(name) bool name;

/// The struct must have the flags that it is compiled for as `kFlags`.
#define FULGOR_FEATURE_CONSTANT(name) static constexpr bool name = kFlags.name;
