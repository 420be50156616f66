// The rules of an optics scene that involve more than one key. The range of each key is declared with it, in keys/.
#pragma once

#include "fulgor/optics/scene.hpp"
#include "optics/limits.hpp"

namespace fulgor::optics {

/// Throws InputError for the first value that cannot be used. Names are checked where they are looked up.
void check(const Scene& scene);
void check(const Prescription& prescription, const Origin& origin);
void check(const Material& material);

// For values that are within their ranges.
void check_rules(const Material& material);
void check_rules(const Finish& finish, const TraceSettings& trace);
void check_rules(const std::vector<Source>& sources, const TraceSettings& trace);

/// Throws InputError unless the key `range` has the shorter wavelength first.
void check_order(const Origin& origin, std::array<double, 2> wavelengths);
/// `values` says what they are.
void check_table(const Origin& at, std::string_view key, const SpectralTable& table, std::string_view values);

}  // namespace fulgor::optics
