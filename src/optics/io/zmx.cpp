#include "optics/io/zmx.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "io/text/text_file.hpp"
#include "optics/scene/check/check.hpp"

namespace fulgor::optics {
namespace {

constexpr int kMaxWavelengths = 24;
constexpr int kEvenTerms = 8;
constexpr int kMaxFields = 1000;
constexpr double kUnsetIndex = 1.5;  ///< Zemax writes it for a glass that has never been a model.

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// A surface's records, in the file's unit.
struct RawSurface {
  LensSurface row;
  std::string type = "STANDARD";
  std::optional<double> thickness;
  std::array<double, kEvenTerms> parameters{};
  std::array<std::string, kEvenTerms> parameter_places;
  std::array<double, 2> aperture_center{};
  std::string glass;  ///< As the file names it.
  bool is_sized = false;
  std::optional<bool> has_fixed_diameter;  ///< Unset if the file does not say.
  double mechanical_radius = 0;
  bool has_fixed_mechanical_radius = false;
  bool floating_aperture = false;
  bool is_ignored = false;
  std::optional<InputError> unsupported;
};

/// How the GLAS record gives its glass.
enum class GlassSolve : std::uint8_t { fixed, model, pickup, substitute, offset };

class ZmxReader {
 public:
  ZmxReader(const std::filesystem::path& file, std::string_view named_at) : file_(file, named_at) {}

  ZmxFile read(LengthUnit unit) {
    file_.each_record([&](const Record& record) {
      last_place_ = record.place();
      if (record.keyword() == "SURF")
        open_surface(record);
      else if (!read_system_record(record) && !surfaces_.empty())
        read_surface_record(record, surfaces_.back());
    });
    for (const RawSurface& surface : surfaces_)
      if (surface.unsupported && !surface.is_ignored) throw InputError(*surface.unsupported);
    check_whole();
    scale_ = millimetres_ / millimetres_in(unit);
    LensDesign& design = zmx_.design;
    design.origin.place = file_.name();
    design.units = unit;
    if (design.aperture == ApertureType::pupil_diameter) design.aperture_value *= scale_;
    set_fields();
    set_wavelengths();
    set_object(surfaces_.front());
    for (std::size_t i = 1; i + 1 < surfaces_.size(); ++i) add_row(surfaces_[i]);
    set_image(surfaces_.back());
    return std::move(zmx_);
  }

 private:
  void open_surface(const Record& record) {
    if (record.whole_number(0, 0, kMaxRows) != std::ssize(surfaces_))
      throw InputError(record.place(), formatted("surface {} comes where {} is due", record.word(0), surfaces_.size()),
                       "Number the surfaces from 0, with no gaps");
    surfaces_.emplace_back().row.origin.place = record.place();
  }

  void read_unit(const Record& record) {
    static const std::map<std::string, double> units{{"MM", 1},      {"CM", 10},  {"IN", 25.4},
                                                     {"INCH", 25.4}, {"M", 1000}, {"METER", 1000}};
    const auto found = units.find(upper_case(record.word(0)));
    if (found == units.end())
      throw InputError(record.place(), formatted("the unit is {}", in_quotes(record.word(0))),
                       "Use MM, CM, IN or METER");
    millimetres_ = found->second;
  }

  bool read_system_aperture(const Record& record) {
    static const std::map<std::string, ApertureType> types{{"ENPD", ApertureType::pupil_diameter},
                                                           {"FNUM", ApertureType::f_number},
                                                           {"OBNA", ApertureType::object_na},
                                                           {"FLOA", ApertureType::stop_size}};
    const auto found = types.find(record.keyword());
    if (found == types.end()) return false;
    LensDesign& design = zmx_.design;
    design.origin.keys["aperture"] = record.place();
    design.aperture = found->second;
    if (design.aperture == ApertureType::stop_size) return true;
    design.aperture_value = record.number(0);
    if (record.size() < 2 || record.number(1) == 0) return true;
    if (design.aperture == ApertureType::f_number) design.aperture = ApertureType::working_f_number;
    if (design.aperture == ApertureType::object_na)  // It is given as the cone's half angle.
      design.aperture_value = std::sin(radians(design.aperture_value));
    return true;
  }

  void read_wavelengths(const Record& record) {
    const std::string& key = record.keyword();
    zmx_.design.origin.keys.try_emplace("wavelength", record.place());
    if (key == "WAVM") {
      lines_[record.whole_number(0, 1, kMaxWavelengths)] = {1000 * record.number(1),
                                                            record.size() > 2 ? record.number(2) : 1};
      return;
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(record.size(), kMaxWavelengths); ++i) {  // Older files list them.
      if (key == "WAVL")
        lines_[int(i) + 1].wavelength = 1000 * record.number(i);
      else
        lines_[int(i) + 1].weight = record.number(i);
    }
  }

  /// Names the types of the objects, which come later in the file.
  [[noreturn]] void refuse_non_sequential(const Record& cause) const {
    std::set<std::string> types;
    file_.each_record([&](const Record& record) {
      if (record.keyword() == "NSOH" && record.size() > 0) types.insert(in_quotes(upper_case(record.word(0))));
    });
    const std::string objects =
        types.empty() ? "" : ". Its objects are of the types " + listed({types.begin(), types.end()});
    throw InputError(cause.place(),
                     formatted("the {} is {}, and only sequential files are read{}",
                               cause.keyword() == "MODE" ? "mode" : "surface type", in_quotes(cause.word(0)), objects),
                     "Describe its objects in a scene file");
  }

  void read_field_type(const Record& record) {
    constexpr int kTheodoliteAngle = 4;
    const int type = record.whole_number(0, 0, kTheodoliteAngle);
    zmx_.design.field_type = type == kTheodoliteAngle ? FieldType::angle : FieldType(type);
    zmx_.design.is_telecentric = record.size() > 1 && record.number(1) != 0;
    if (record.size() < 4) return;
    field_count_ = record.whole_number(2, 0, kMaxFields);
    line_count_ = record.whole_number(3, 1, kMaxWavelengths);
  }

  /// Each record lists one quantity of all the fields, under a newer or an older keyword.
  bool read_fields(const Record& record) {
    static const std::map<std::string, int> columns{{"XFLN", 0}, {"XFLD", 0}, {"YFLN", 1}, {"YFLD", 1},
                                                    {"VDXN", 2}, {"ZVDX", 2}, {"VDYN", 3}, {"ZVDY", 3},
                                                    {"VCXN", 4}, {"ZVCX", 4}, {"VCYN", 5}, {"ZVCY", 5}};
    const auto column = columns.find(record.keyword());
    if (column == columns.end()) return false;
    std::vector<DesignField>& fields = zmx_.design.fields;
    for (std::size_t i = 0; i < std::min<std::size_t>(record.size(), kMaxFields); ++i) {
      DesignField& field = i < fields.size() ? fields[i] : fields.emplace_back();
      const std::array values{&field.x,
                              &field.y,
                              &field.decenter.front(),
                              &field.decenter.back(),
                              &field.compression.front(),
                              &field.compression.back()};
      *values.at(column->second) = record.number(i);
    }
    return true;
  }

  bool read_system_record(const Record& record) {
    const std::string& key = record.keyword();
    if ((key == "MODE" && upper_case(record.word(0)) != "SEQ") ||
        (key == "TYPE" && upper_case(record.word(0)) == "NONSEQCO"))
      refuse_non_sequential(record);
    if (key == "UNIT")
      read_unit(record);
    else if (key == "NAME")
      zmx_.design.name = record.rest();
    else if (is_one_of(key, {"WAVM", "WAVL", "WWGT"}))
      read_wavelengths(record);
    else if (key == "PWAV")
      primary_ = record.whole_number(0, 1, kMaxWavelengths);
    else if (key == "FTYP")
      read_field_type(record);
    else if (key == "RAIM")
      zmx_.design.aims_rays = record.size() > 1 && record.number(1) != 0;
    else if (key == "GCAT")
      for (std::size_t i = 0; i < record.size(); ++i) zmx_.catalogs.push_back(upper_case(record.word(i)));
    else if (key == "GFAC")
      zmx_.design.apodized = record.number(0) != 0;
    else if (is_one_of(key, {"MNUM", "MOFF", "TOL", "BLNK", "DMFS"}))
      read_trailer(record);
    else
      return read_fields(record) || read_system_aperture(record);
    return true;
  }

  void read_trailer(const Record& record) {
    has_trailer_ = !surfaces_.empty();
    if (record.keyword() == "MNUM" && record.number(0) > 1)
      zmx_.diagnostics.note("", formatted("{} has {:g} configurations. The one that it was saved in is used.",
                                          file_.name(), record.number(0)));
  }

  std::string add_model_glass(const Record& record) {
    Material glass{.origin{record.place()}, .index = record.number(3)};
    if (record.number(4) != 0) glass.abbe = record.number(4);
    check(glass);
    const std::string name = formatted("model {} {}", glass.index, record.number(4));
    zmx_.model_glasses[name] = glass;
    return name;
  }

  std::string add_catalog_glass(const Record& record, bool has_offsets) {
    ZmxGlass glass{upper_case(record.word(0)), record.place()};
    if (record.size() > 3 && record.number(3) > 1 && record.number(3) != kUnsetIndex) glass.index = record.number(3);
    if (has_offsets) {
      glass.index_offset = record.number(9);
      glass.abbe_offset = record.number(10);
    }
    const std::string name = glass.name + offsets_text(glass);
    zmx_.glasses.try_emplace(name, glass);
    return name;
  }

  /// GLAS NAME SOLVE PICKUP-SURFACE ND VD DPGF and, as its tenth and eleventh values, the offsets of nd and Vd.
  void read_glass(const Record& record, RawSurface& surface) {
    LensSurface& row = surface.row;
    row.origin.keys["material"] = record.place();
    surface.glass = upper_case(record.word(0));
    row.mirror = surface.glass == "MIRROR";
    if (row.mirror || surface.glass == "AIR") return;
    const auto solve = GlassSolve(record.size() > 1 ? record.whole_number(1, 0, int(GlassSolve::offset)) : 0);
    const std::size_t source = solve == GlassSolve::pickup ? record.whole_number(2, 0, kMaxRows) : surfaces_.size();
    if (source + 1 < surfaces_.size() && surfaces_[source].glass == surface.glass)
      row.material = surfaces_[source].row.material;
    else if (solve == GlassSolve::model || surface.glass == "___BLANK")
      row.material = add_model_glass(record);
    else
      row.material = add_catalog_glass(record, solve == GlassSolve::offset);
  }

  /// DIAM or MEMA. Its second value is 0 if Zemax found the size from the beam.
  static void read_size(const Record& record, RawSurface& surface) {
    const auto is_fixed = record.size() > 1 ? std::optional(record.number(1) != 0) : std::nullopt;
    surface.is_sized = true;
    if (record.keyword() == "MEMA") {
      surface.mechanical_radius = record.number(0);
      surface.has_fixed_mechanical_radius = is_fixed.value_or(true);
      return;
    }
    surface.row.origin.keys["diameter"] = record.place();
    surface.row.diameter = 2 * number_or_infinity(record);
    surface.has_fixed_diameter = is_fixed;
  }

  static double number_or_infinity(const Record& record) {
    return upper_case(record.word(0)) == "INFINITY" ? INFINITY : record.number(0);
  }

  static void read_aperture(const Record& record, LensSurface& row) {
    const std::string& key = record.keyword();
    Aperture aperture{.origin{record.place()},
                      .shape = key.starts_with("SQ") ? ApertureShape::rectangle : ApertureShape::ellipse,
                      .size{2 * record.number(0), 2 * record.number(1)},
                      .blocks = key.find("OB") != std::string::npos};
    if (key == "CLAP" || key == "OBSC") aperture.inner_width = std::exchange(aperture.size[0], aperture.size[1]);
    row.aperture = aperture;
  }

  static void read_parameter(const Record& record, RawSurface& surface) {
    const int i = record.whole_number(0, 1, kEvenTerms) - 1;
    surface.parameters.at(i) = record.number(1);
    surface.parameter_places.at(i) = record.place();
  }

  static std::optional<InputError> unsupported(const Record& record) {
    const std::string& key = record.keyword();
    if (key == "TYPE" && !is_one_of(upper_case(record.word(0)), {"STANDARD", "EVENASPH", "DGRATING", "COORDBRK"}))
      return InputError(record.place(), formatted("the surface type {} is not supported", in_quotes(record.word(0))),
                        "Use STANDARD, EVENASPH, DGRATING or COORDBRK surfaces");
    if (is_one_of(key, {"SPID", "UDAD", "USAP", "USOB"}))
      return InputError(record.place(), formatted("the aperture type {} is not supported", key),
                        "Remove it, and add that part to a scene as objects");
    for (std::size_t i = 3; key == "SCBD" && i < record.size(); ++i)
      if (record.number(i) != 0)
        return InputError(record.place(), "a tilt or decentre in a surface's properties (SCBD) is not supported",
                          "Use coordinate breaks");
    return std::nullopt;
  }

  void read_surface_record(const Record& record, RawSurface& surface) {
    if (!surface.unsupported) surface.unsupported = unsupported(record);
    const std::string& key = record.keyword();
    LensSurface& row = surface.row;
    const auto value_of = [&](const char* scene_key) {
      row.origin.keys[scene_key] = record.place();
      return number_or_infinity(record);
    };
    if (key == "TYPE")
      surface.type = upper_case(record.word(0));
    else if (key == "CURV" && value_of("radius") != 0)
      row.radius = 1 / record.number(0);
    else if (key == "CONI")
      row.conic = value_of("conic");
    else if (key == "DISZ")
      surface.thickness = value_of("thickness");
    else if (key == "DIAM" || key == "MEMA")
      read_size(record, surface);
    else if (key == "HIDE")
      surface.is_ignored = record.size() > 5 && record.number(5) != 0;
    else if (key == "PARM" && record.number(0) >= 1 && record.number(0) <= kEvenTerms)
      read_parameter(record, surface);
    else if (key == "STOP")
      row.stop = true;
    else if (key == "GLAS")
      read_glass(record, surface);
    else if (key == "COAT" && record.size() > 0)
      zmx_.coatings.insert(in_quotes(record.word(0)));
    else if (key == "FLAP")
      surface.floating_aperture = true;
    else if (key == "OBDC")
      surface.aperture_center = {record.number(0), record.number(1)};
    else if (is_one_of(key, {"CLAP", "OBSC", "SQAP", "SQOB", "ELAP", "ELOB"}))
      read_aperture(record, row);
  }

  /// The format has no end mark, so a file that stops early looks like a shorter lens with an odd image surface.
  void check_whole() const {
    constexpr std::string_view kCure = "Check that the file is whole, and is a sequential Zemax lens";
    if (surfaces_.size() < 3)
      throw InputError(last_place_.empty() ? file_.name() : last_place_,
                       formatted("the file ends after {} surfaces, and a lens needs 3", surfaces_.size()), kCure);
    for (std::size_t i = 0; i + 1 < surfaces_.size(); ++i)
      if (!surfaces_[i].thickness)
        throw InputError(surfaces_[i].row.origin.place, formatted("surface {} has no DISZ line", i), kCure);
    const RawSurface& last = surfaces_.back();
    if (has_trailer_ || (last.thickness == 0.0 && last.is_sized && !last.row.mirror && last.type != "COORDBRK")) return;
    throw InputError(
        last_place_,
        formatted("the file ends in surface {}, which is not a complete image surface", surfaces_.size() - 1),
        "Check that the file is whole. An image surface has DISZ 0 and a DIAM");
  }

  void set_fields() {
    LensDesign& design = zmx_.design;
    design.fields.resize(std::min<std::size_t>(design.fields.size(), field_count_));
    if (design.field_type == FieldType::angle) return;
    for (DesignField& field : design.fields) {
      field.x *= scale_;
      field.y *= scale_;
    }
  }

  void set_wavelengths() {
    LensDesign& design = zmx_.design;
    if (!lines_.contains(primary_))
      throw InputError(design.origin.of("wavelength"),
                       formatted("the primary wavelength, number {}, is not given", primary_), "Add its WAVM line");
    design.primary_wavelength = lines_.at(primary_).wavelength;
    for (const auto& [slot, line] : lines_)
      if (slot <= line_count_ && line.weight != 0) design.lines.push_back(line);
  }

  void set_object(const RawSurface& object) {
    if (object.row.material.index() != 0 || object.row.mirror)
      throw InputError(object.row.origin.of("material"), "the object is not in air",
                       "Remove its glass, and put the lens in a solid of that material in a scene");
    // Zemax takes any distance from 1e10 on as infinite.
    if (const double distance = object.thickness.value(); std::abs(distance) < 1e10)
      zmx_.design.object_distance = distance * scale_;
  }

  /// A floating aperture has the size of its surface, and is a part of its own on a dummy surface or if it is
  /// decentred. A plain round aperture sets the diameter, unless it masks a glass face that was made larger.
  void set_aperture(const RawSurface& surface, bool is_dummy, LensSurface& row, RowSize& size) const {
    const bool is_centred = surface.aperture_center == std::array{0.0, 0.0};
    const bool is_plate = is_dummy && !row.stop;
    if (!row.aperture && surface.floating_aperture && row.diameter > 0) {
      if (is_plate || !is_centred)
        row.aperture = Aperture{.origin = row.origin, .size{surface.row.diameter, surface.row.diameter}};
      else if (surface.has_fixed_diameter.value_or(true))
        size.sizing = Sizing::aperture;
    }
    if (!row.aperture) return;
    Aperture& aperture = *row.aperture;
    aperture.center = surface.aperture_center;
    for (auto* pair : {&aperture.size, &aperture.center})
      for (double& length : *pair) length *= scale_;
    aperture.inner_width *= scale_;
    const bool is_round =
        aperture.shape == ApertureShape::ellipse && aperture.size[0] == aperture.size[1] && is_centred;
    if (!is_round || aperture.blocks || is_plate) return;
    size.sizing = Sizing::aperture;
    if (aperture.size[0] < row.diameter) {
      if (size.is_fixed && !is_dummy && !row.mirror) return;
      if (!surface.has_fixed_mechanical_radius) size.mechanical_diameter = 0;  // It followed the larger size.
    }
    row.diameter = aperture.size[0];
    if (aperture.inner_width == 0 && row.diameter > 0) row.aperture.reset();
  }

  [[nodiscard]] RowSize size_of(const RawSurface& surface, bool is_dummy) const {
    const bool has_flange = !is_dummy && (!surface.row.mirror || surface.has_fixed_mechanical_radius);
    return {surface.has_fixed_diameter ? Sizing::beam : Sizing::physical, surface.has_fixed_diameter.value_or(false),
            has_flange ? 2 * scale_ * surface.mechanical_radius : 0};
  }

  /// Zemax counts lines per micrometre in every unit, and its orders turn light towards +y as ours do.
  void set_grating(const RawSurface& surface, LensSurface& row) {
    const double lines_per_um = surface.parameters[0];
    const double order = surface.parameters[1];
    if (lines_per_um == 0) return;
    const auto& places = surface.parameter_places;
    require_between({places[0]}, "the grating's lines per micrometre", lines_per_um, -kMaxLinesPerMm / 1000,
                    kMaxLinesPerMm / 1000);
    require_between({places[1]}, "the grating's order", order, -kHighestSurfaceOrder, kHighestSurfaceOrder);
    if (order != std::round(order))
      throw InputError(places[1], formatted("the grating's order is {}", order), "Give a whole number");
    row.grating = {{places[0]}, 1000 * std::abs(lines_per_um), std::llround(lines_per_um < 0 ? -order : order)};
    zmx_.diagnostics.note(
        "", formatted("The grating on surface {} puts all the light into order {}, since the file has no efficiencies. "
                      "A real one sends some into other orders, which are stray light.",
                      zmx_.design.prescription.surfaces.size() + 1, row.grating->order));
  }

  void add_row(LensSurface row, const RowSize& size) {
    zmx_.design.prescription.surfaces.push_back(std::move(row));
    zmx_.design.sizes.push_back(size);
  }

  /// An ignored surface stays as an empty row, so that the others keep their numbers.
  void add_row(const RawSurface& surface) {
    if (surface.is_ignored) {
      add_row({.origin = surface.row.origin, .material = medium_}, {});
      return;
    }
    const auto& p = surface.parameters;
    LensSurface row = surface.row;
    if (surface.type == "COORDBRK") {  // It stays in the medium that it is in.
      row = {.origin = row.origin,
             .material = medium_,
             .decenter{p[0] * scale_, p[1] * scale_},
             .tilt{p[2], p[3], p[4]},
             .reverse_order = p[5] != 0};
    }
    row.thickness = surface.thickness.value() * scale_;
    row.diameter *= scale_;
    if (row.radius) *row.radius *= scale_;
    if (surface.type == "EVENASPH") {
      for (int i = 0; i < kEvenTerms; ++i) row.asphere.push_back(p.at(i) / std::pow(scale_, 2 * i + 1));
      while (!row.asphere.empty() && row.asphere.back() == 0) row.asphere.pop_back();
    }
    if (surface.type == "DGRATING") set_grating(surface, row);
    const bool is_dummy = !row.mirror && !row.grating && medium_.index() == 0 && row.material.index() == 0;
    RowSize size = size_of(surface, is_dummy);
    set_aperture(surface, is_dummy, row, size);
    if (!row.mirror) medium_ = row.material;
    add_row(std::move(row), size);
  }

  void set_image(const RawSurface& image) {
    LensDesign& design = zmx_.design;
    design.image_radius = scale_ * (image.row.diameter > 0 ? image.row.diameter / 2 : image.mechanical_radius);
    if (image.row.radius)
      zmx_.diagnostics.note("", "The image surface is curved. A flat one through its vertex is used.");
    if (medium_.index() == 0) return;
    const double diameter = std::max(2 * design.image_radius, design.prescription.surfaces.back().diameter);
    add_row({.origin = image.row.origin, .diameter = diameter}, {Sizing::beam});
    zmx_.diagnostics.note("", "The image lies in glass. That glass is taken to end at the image surface.");
  }

  RecordFile file_;
  ZmxFile zmx_;
  std::vector<RawSurface> surfaces_;
  std::map<int, SpectralLine> lines_;  ///< By slot. More are listed than are in use.
  int line_count_ = kMaxWavelengths;
  int field_count_ = kMaxFields;  ///< Those in use. The file lists more.
  int primary_ = 1;
  double millimetres_ = 1;
  double scale_ = 1;
  bool has_trailer_ = false;
  std::string last_place_;
  MaterialChoice medium_;
};

}  // namespace

std::string offsets_text(const ZmxGlass& glass) {
  if (glass.index_offset == 0 && glass.abbe_offset == 0) return "";
  return formatted(" {:+g} {:+g}", glass.index_offset, glass.abbe_offset);
}

ZmxFile read_zmx(const std::filesystem::path& file, std::string_view named_at, LengthUnit unit) {
  return ZmxReader(file, named_at).read(unit);
}

}  // namespace fulgor::optics
