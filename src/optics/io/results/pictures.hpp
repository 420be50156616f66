// A detector's pictures, as PNG. Each function throws std::runtime_error if the file cannot be written.
#pragma once

#include <filesystem>

#include "fulgor/optics/result.hpp"
#include "fulgor/shape.hpp"

namespace fulgor::optics {

/// `exposure` is the detector's own, or that of its ghosts.
void write_log_picture(const DetectorResult& detector, const Exposure& exposure, LengthUnit unit,
                       const std::filesystem::path& file);
void write_color_picture(const DetectorResult& detector, LengthUnit unit, const std::filesystem::path& file);
void write_stokes_picture(const DetectorResult& detector, LengthUnit unit, const std::filesystem::path& file);
void write_spectrum_picture(const SpectrumExposure& spectrum, const std::filesystem::path& file);

}  // namespace fulgor::optics
