#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/results/archive.hpp"
#include "io/results/export_text.hpp"
#include "io/results/saved_result.hpp"
#include "radiance/io/results/report.hpp"
#include "radiance/io/results/sensor_files.hpp"

namespace fulgor::radiance {
namespace {

using PlannedFiles = std::vector<PlannedFile>;

void plan_pictures(const SensorResult& sensor, PlannedFiles& files) {
  using Path = std::filesystem::path;
  const auto add_image = [&](const std::string& ending, const SensorQuantity<Reading>& quantity) {
    files.push_back({ending, [&sensor, quantity](const Path& file) { write_camera_picture(sensor, quantity, file); }});
  };
  if (sensor.type == SensorKind::camera) {
    add_image(".png", {"radiance", kRadianceUnit, &sensor.radiance});
    add_image(".temperature.png", {"brightness temperature", "K", &sensor.brightness_temperature});
    std::set<std::string> taken;
    for (const auto& [name, band] : sensor.bands) {
      std::string word = file_word(name);
      for (int number = 1; !taken.insert(upper_case(word)).second; ++number)
        word = formatted("{}~{}", file_word(name), number);
      add_image(".band." + word + ".png", {"band " + name, kRadianceUnit, &band.radiance});
    }
  }
  if (sensor.type == SensorKind::intensity)
    files.push_back({".intensity.png", [&sensor](const Path& file) { write_intensity_picture(sensor, file); }});
  files.push_back({".spectrum.png", [&sensor](const Path& file) { write_spectrum_picture(sensor, file); }});
}

void plan_tables(const std::string& name, const SensorResult& sensor, FolderPlan& plan) {
  const auto add = [&](const std::string& ending, std::size_t rows, auto* write) {
    plan.files[name].push_back(
        streamed_file(ending, [&name, &sensor, write](std::ostream& out) { write(name, sensor, out); }));
    if (std::int64_t(rows) >= kMaxSpreadsheetRows)
      plan.diagnostics.note(
          "", formatted("The {} file of sensor {} has more than the {} rows that a spreadsheet shows.", ending,
                        in_quotes(name), kMaxSpreadsheetRows));
  };
  add(".spectrum.csv", sensor.points.size(), write_spectrum_csv);
  if (sensor.type == SensorKind::rays) add(".rays.csv", sensor.radiance.rays.size(), write_rays_csv);
  if (sensor.type == SensorKind::intensity) add(".intensity.csv", sensor.angles.size(), write_intensity_csv);
}

void plan_cubes(const std::string& name, const SensorResult& camera, PlannedFiles& files) {
  const auto add = [&](const std::string& ending, const std::vector<float>& cube, const std::string& holds) {
    if (cube.empty()) return;
    files.push_back(streamed_file(ending + ".img", [&cube](std::ostream& out) { write_envi_cube(cube, out); }));
    files.push_back(streamed_file(
        ending + ".hdr", [&name, &camera, holds](std::ostream& out) { write_envi_header(name, camera, holds, out); }));
  };
  add("", camera.cube, "spectral radiance in " + spectrum_units(camera).radiance);
  add(".transmittance", camera.transmittance_cube, "transmittance");
}

}  // namespace

FolderPlan plan_folder(const Result& result, const IsTaken& is_taken) {
  FolderPlan plan;
  for (const auto& [name, sensor] : result.sensors) {
    const auto asks_for = [&](Export format) { return std::ranges::count(sensor.exports, format) > 0; };
    PlannedFiles& files = plan.files[name];
    if (asks_for(Export::png)) plan_pictures(sensor, files);
    if (asks_for(Export::csv)) plan_tables(name, sensor, plan);
    if (asks_for(Export::envi) && sensor.type == SensorKind::camera) plan_cubes(name, sensor, files);
  }
  name_files(plan, "sensor", is_taken);
  return plan;
}

void write_result_folder(Result& result, const std::string& scene_text, const std::filesystem::path& folder) {
  const IsTaken is_taken = users_files_in(folder);
  FolderPlan plan = plan_folder(result, is_taken);
  plan.files[""] = {
      {kArchiveFile, [&](const std::filesystem::path& file) { write_archive(file, scene_text, fields_of(result)); }},
      text_file(free_name(is_taken("scene.toml") ? "scene.resolved" : "scene", ".toml", is_taken),
                [&] { return formatted("{}\n{}", kSavedSceneHeading, scene_text); }),
      page_file(folder, [&](const std::string& title) { return report_page(result, title); })};
  write_result(result, plan, folder);
}

}  // namespace fulgor::radiance
