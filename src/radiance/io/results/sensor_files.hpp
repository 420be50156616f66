// The files of a radiance result. See docs/radiance/results.md. Those that take a path throw std::exception.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <span>
#include <string>

#include "fulgor/fields.hpp"
#include "io/results/result_folder.hpp"
#include "radiance/io/results/sensor_quantities.hpp"

namespace fulgor::radiance {

FolderPlan plan_folder(const Result& result, const IsTaken& is_taken = {});

FieldTable sensor_fields(const SensorResult& sensor);

/// report.html, whose images and spectra are pooled to about `data_bytes`.
std::string report_page(const Result& result, const std::string& title, std::int64_t data_bytes = 18'000'000);

void write_spectrum_csv(const std::string& name, const SensorResult& sensor, std::ostream& out);
void write_rays_csv(const std::string& name, const SensorResult& sensor, std::ostream& out);
void write_intensity_csv(const std::string& name, const SensorResult& sensor, std::ostream& out);

/// `holds` names the cube's quantity and its unit.
void write_envi_header(const std::string& name, const SensorResult& camera, const std::string& holds,
                       std::ostream& out);
void write_envi_cube(std::span<const float> cube, std::ostream& out);

void write_camera_picture(const SensorResult& camera, const SensorQuantity<Reading>& quantity,
                          const std::filesystem::path& file);
void write_spectrum_picture(const SensorResult& sensor, const std::filesystem::path& file);
void write_intensity_picture(const SensorResult& sensor, const std::filesystem::path& file);

}  // namespace fulgor::radiance
