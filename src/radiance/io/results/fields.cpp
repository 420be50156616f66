// The fields of a radiance result.
#include "io/results/job_fields.hpp"
#include "radiance/io/results/report.hpp"
#include "radiance/io/results/sensor_files.hpp"

namespace fulgor::radiance {
namespace {

/// result.h5 has any that is longer.
constexpr std::size_t kMaxPointsInSummary = 256;

/// `values` has a number for each ray of the sensor or, `for_each_point`, a spectrum.
FieldArray per_ray_field(const SensorResult& sensor, const std::vector<float>& values, bool for_each_point = false) {
  const bool is_one_row = sensor.type == SensorKind::ray || sensor.type == SensorKind::rays;
  std::vector<std::size_t> shape;
  if (sensor.type == SensorKind::intensity) shape.push_back(sensor.angles.size());
  if (!is_one_row) shape.push_back(sensor.pixels[1]);
  shape.push_back(sensor.pixels[0]);
  if (for_each_point) shape.push_back(sensor.points.size());
  FieldArray array = view_field(values, std::move(shape));
  array.is_one_row = is_one_row;
  return array;
}

FieldTable band_fields(const SensorResult& sensor, const BandResult& band) {
  FieldTable table{"radiance.BandResult", "What comes through a band, or through the whole spectrum."};
  FieldTable rays{
      "radiance.PerRay",
      "A number for each ray: (rays,); for a camera (rows, columns) from the top left; or (angles, rows, columns)."};
  rays.add("radiance", per_ray_field(sensor, band.radiance.rays), kRadianceUnit, "Radiance of each ray");
  rays.add("transmittance", per_ray_field(sensor, band.transmittance.rays), "", "Transmittance of each ray");
  rays.add("brightness_temperature", per_ray_field(sensor, band.brightness_temperature.rays), "K",
           "Brightness temperature of each ray");
  table.add("per_ray", rays, "", "The readings of each ray").named(kArchive, "").not_in(kSummary);
  const auto add_mean = [&](const std::string& name, const Reading& reading, const char* unit, const char* meaning) {
    table.add(name, reading.mean, unit, meaning).named(kArchive, name + "@mean");
  };
  add_mean("radiance", band.radiance, kRadianceUnit, "Mean radiance of the rays");
  add_mean("transmittance", band.transmittance, "", "Mean transmittance of the gas, as far as a wall");
  add_mean("brightness_temperature", band.brightness_temperature, "K",
           "Temperature of the black body that gives the mean radiance");
  table.add("intensity", view_if_any(band.intensity), kIntensityUnit,
            "For an intensity sensor: radiant intensity at each angle");
  return table;
}

FieldTable group_error_fields(const GroupError& error) {
  FieldTable table{"radiance.GroupError",
                   "Groups against line-by-line, on a sample of a sensor's rays. Each is (groups - lines) / lines."};
  table.add("rays", error.rays, "", "Rays in the sample, which are weighted to stand for all");
  table.add("radiance", error.radiance, "", "Error of the mean radiance");
  table.add("worst_ray", error.worst_ray, "",
            "Largest error of a ray that has 1 % or more of the brightest one's radiance");
  table.add("spectrum", error.spectrum, "", "Root mean square error of the mean spectrum");
  table.add("bands", map_field(error.bands), "", "Error of the mean radiance in each band");
  return table;
}

void add_spectra(FieldTable& table, const SensorResult& sensor) {
  const SpectrumUnits units = spectrum_units(sensor);
  const FieldUnit point{units.point, "point unit"}, radiance{units.radiance, "W/(m2 sr point unit)"};
  const auto add = [&](const char* name, const std::vector<double>& values, const FieldUnit& unit,
                       const char* meaning) {
    table.add(name, view_field(values), unit, meaning).in_summary_if(sensor.points.size() <= kMaxPointsInSummary);
  };
  const auto cube = [&](const std::vector<float>& values) {
    return field_if(!values.empty(), per_ray_field(sensor, values, true));
  };
  table
      .add("point_count", sensor.points.size(), "",
           "How many points its spectra have. A summary lists them if there are up to 256")
      .only_in(kSummary);
  table.add("axis", units.axis, "", "What the points are: wavenumber or wavelength");
  table.add("unit", units.point, "", "The point unit, such as cm-1");
  table.add("spectrum_unit", units.radiance, "", "The unit of spectral radiance");
  add("points", sensor.points, point, "The rising points of its spectra: the scene's, or those of its slit or bins");
  table
      .add("widths", view_field(sensor.widths), point,
           "Each point's share of the axis, its bin, or the slit at half its height")
      .not_in(kSummary);
  add("spectrum", sensor.spectrum, radiance, "Mean spectral radiance of the rays");
  add("transmittance_spectrum", sensor.transmittance_spectrum, "", "Mean spectral transmittance of the rays");
  add("brightness_temperature_spectrum", sensor.brightness_temperature_spectrum, "K",
      "Brightness temperature of the mean spectrum");
  table.add("cube", cube(sensor.cube), radiance, "If it is kept: the spectrum of each ray, with the points last")
      .not_in(kSummary);
  table
      .add("transmittance_cube", cube(sensor.transmittance_cube), "",
           "If it is kept: the spectral transmittance of each ray")
      .not_in(kSummary);
  table
      .add("spectral_intensity", view_if_any(sensor.spectral_intensity, {sensor.angles.size(), sensor.points.size()}),
           {units.intensity, "W/(sr point unit)"}, "For an intensity sensor: its spectrum, as (angles, points)")
      .not_in(kSummary);
}

FieldTable table_fields(const TableResult& made) {
  FieldTable table{"radiance.TableResult", "The cross-sections that were made from a species' lines."};
  table.add("lines", made.lines, "", "Lines that were summed");
  table.add("exact_states", made.exact_states, "", "States of uniform gas, which have cross-sections of their own");
  table.add("nodes", list_field(made.nodes), "",
            "Nodes of the grid for other gas, in temperature, pressure and mole fraction");
  table.add("error", made.error, "", "Largest relative error that was found between the nodes");
  return table;
}

}  // namespace

FieldTable sensor_fields(const SensorResult& sensor) {
  const auto band = [&sensor](const BandResult& light) { return band_fields(sensor, light); };
  const auto column = [&sensor](const Reading& reading) { return per_ray_field(sensor, reading.rays); };
  FieldTable table{"radiance.SensorResult", "What one sensor read. What it does not keep is None."};
  table.add("type", word_field(sensor.type, kSensorKindNames), "", "The kind of sensor");
  table.add("pixels", list_field(sensor.pixels), "", "Number of columns and of rows. A list of rays is one row");
  table.add("", band(sensor), "", "");
  table.add("angles", view_if_any(sensor.angles), "deg", "For an intensity sensor: the angle of each view");
  table.add("bands", map_field(sensor.bands, band), "", "What comes through each band");
  table.add("columns", map_field(sensor.columns, column), kColumnUnit, "Column of each species along each ray")
      .not_in(kSummary);
  table
      .add("mean_columns", map_field(sensor.columns, std::mem_fn(&Reading::mean)), kColumnUnit,
           "Mean column of each species")
      .named(kSummary, "columns")
      .named(kArchive, "columns/*@mean");
  table.add("group_error", optional_field(sensor.group_error, group_error_fields), "",
            "With groups: their error on a sample of its rays, as (groups - line-by-line) / line-by-line");
  add_spectra(table, sensor);
  return table;
}

FieldTable fields_of(const Result& result) {
  static constexpr std::array<std::string_view, 2> kMethods{"line-by-line", "groups"};
  const auto files = std::make_shared<ResultFiles>(result.files.empty() ? plan_folder(result).names() : result.files);
  const auto sensor = [files](const SensorResult& read, const std::string& name) {
    FieldTable table = sensor_fields(read);
    table.add("files", texts_field((*files)[name]), "", "Its pictures and exports").only_in(kSummary);
    return table;
  };
  FieldTable table = job_head("radiance.Result",
                              "A job that was stopped, or is a shard, has only the sensors of which every ray is done.",
                              "radiance", result);
  table.add("method", word_field(result.method == Method::groups, kMethods), "", "How the spectrum was solved");
  table.add("points", result.points, "", "Points of the spectrum");
  table.add("groups", result.groups, "", "Groups of those points, or 0 for line-by-line");
  table.add("wing", result.wing, "cm-1", "How far from its centre a line counts");
  table.add("rays", result.rays, "", "Rays that were solved");
  table.add("rays_planned", result.rays_planned, "", "Rays of the finished job");
  table.add("crossings", result.crossings, "", "Cells, regions and layers that all rays crossed");
  table.add("steps", result.steps, "", "Steps that those crossings took");
  table.add("sensors", map_field(result.sensors, sensor), "", "What each sensor read").named(kArchive, "sensors");
  table.add("tables", map_field(result.tables, table_fields), "", "The cross-sections that were made for each species");
  add_files(table, result.files);
  add_job_tail(table, result, result.longest_launch_ms);
  return table;
}

}  // namespace fulgor::radiance
