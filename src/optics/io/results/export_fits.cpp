#include <bit>
#include <ostream>

#include "core/format.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/exports.hpp"

namespace fulgor::optics {
namespace {

constexpr std::size_t kBlock = 2880;

std::string padding(std::size_t size, char filler) {
  std::string bytes((kBlock - size % kBlock) % kBlock, filler);
  return bytes;
}

class FitsHeader {
 public:
  void add(std::string_view key, std::string_view value) { add_card(formatted("{:<8}= {:>20}", key, value)); }
  void add_real(std::string_view key, double value) { add(key, formatted("{:.13E}", value)); }

  /// What is too long for one card goes on in CONTINUE cards, after an "&".
  void add_text(std::string_view key, std::string_view text) {
    constexpr std::size_t kLongestPiece = 66;  // A doubled quote may add one.
    std::string start = formatted("{:<8}= ", key), piece;
    for (const char c : percent_encoded(text, "&")) {
      if (piece.size() >= kLongestPiece) {
        add_card(start + "'" + piece + "&'");
        start = "CONTINUE  ";
        piece.clear();
      }
      piece.append(c == '\'' ? 2 : 1, c);
    }
    add_card(formatted("{}'{:<8}'", start, piece));
  }

  void finish(std::ostream& out) {
    add_card("END");
    out << cards_ << padding(cards_.size(), ' ');
  }

 private:
  void add_card(std::string_view card) { cards_ += formatted("{:<80}", card); }

  std::string cards_;
};

/// FITS has no inch, so that is written in mm.
double convert_inches(std::string& unit) {
  const double inch = millimetres_in(LengthUnit::in);
  const double factor = unit == "in" ? inch : unit == "W/in2" ? 1 / (inch * inch) : 1;
  if (factor != 1) unit.replace(unit.find("in"), 2, "mm");
  return factor;
}

void add_axis(FitsHeader& header, std::size_t number, Axis axis) {
  const double factor = convert_inches(axis.unit);
  const std::string n = std::to_string(number);
  header.add_text("CTYPE" + n,
                  axis.name == "wavelength" ? "WAVE" : upper_case(axis.name.substr(0, axis.name.find('_'))));
  header.add_text("CUNIT" + n, axis.unit);
  header.add_real("CRPIX" + n, double(axis.cells + 1) / 2);
  header.add_real("CRVAL" + n, factor * axis.middle);
  header.add_real("CDELT" + n, factor * axis.step());
}

void write_image(const Export& from, NamedMap map, std::span<const Axis> axes, bool is_primary, std::ostream& out) {
  FitsHeader header;
  if (is_primary)
    header.add("SIMPLE", "T");
  else
    header.add_text("XTENSION", "IMAGE");
  header.add("BITPIX", "-64");
  header.add("NAXIS", std::to_string(axes.size()));
  for (std::size_t i = 0; i < axes.size(); ++i)
    header.add("NAXIS" + std::to_string(i + 1), std::to_string(axes[i].cells));
  if (is_primary) {
    header.add("EXTEND", "T");
    header.add_text("CREATOR", "fulgor");
  } else {
    header.add("PCOUNT", "0");
    header.add("GCOUNT", "1");
  }
  const double factor = convert_inches(map.unit);
  header.add_text("EXTNAME", upper_case(map.flat_name()));
  header.add_text("OBJECT", from.name);
  header.add_text("BUNIT", map.unit);
  for (std::size_t i = 0; i < axes.size(); ++i) add_axis(header, i + 1, axes[i]);
  header.finish(out);

  for (const double value : map.values) {
    const auto bits = std::bit_cast<std::uint64_t>(factor * value);
    std::array<char, 8> big_endian{};
    for (std::size_t i = 0; i < 8; ++i) big_endian.at(i) = char(bits >> (56 - 8 * i));
    out.write(big_endian.data(), 8);
  }
  out << padding(map.values.size_bytes(), '\0');
}

}  // namespace

void write_fits(const Export& from, std::ostream& out) {
  const std::vector<NamedMap> maps = maps_of(from.detector, from.unit);
  const std::array axes = axes_of(from.detector, from.unit);
  for (std::size_t i = 0; i < maps.size(); ++i) write_image(from, maps[i], axes, i == 0, out);
  if (const auto& spectrum = from.detector.spectrum) {
    const std::array wavelength{axis_of(*spectrum)};
    write_image(from, {"spectrum", "W", spectrum->power}, wavelength, false, out);
    write_image(from, {"spectrum_error", "W", spectrum->error}, wavelength, false, out);
  }
}

}  // namespace fulgor::optics
