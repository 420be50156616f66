// The line lists of HITRAN and HITEMP. Their fields touch, so a record is cut by column.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/text/line_stream.hpp"
#include "io/text/text_file.hpp"
#include "radiance/io/spectroscopy_files.hpp"
#include "radiance/spectroscopy/molecules.hpp"

namespace fulgor::radiance {
namespace {

struct ParField {
  std::string_view name;
  std::size_t first, last;  ///< Columns, from 1.
  double least, most;
};

constexpr ParField kParWavenumber{"wavenumber", 4, 15, 0, 1e6}, kParStrength{"strength", 16, 25, 0, 1e-10},
    kParAirWidth{"air width", 36, 40, 0, 100}, kParSelfWidth{"self width", 41, 45, 0, 100},
    kParEnergy{"lower energy", 46, 55, -1e6, 1e6}, kParExponent{"width exponent", 56, 59, -10, 10},
    kParShift{"shift", 60, 67, -10, 10};
constexpr std::size_t kParRecordLength = 160, kMaxParTitles = 100;

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

/// Fortran may write D for E, and drops the letter before an exponent of three digits, as in 2.700-164.
std::optional<double> fortran_number(std::string_view text) {
  if (const auto value = number_in<double>(text)) return value;
  std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
  const std::size_t mark = plain.find_first_of("DdEe+-", 1);
  if (mark != std::string::npos) plain.replace(mark, plain[mark] == '+' || plain[mark] == '-' ? 0 : 1, "E");
  return number_in<double>(plain);
}

std::string_view par_text(std::string_view record, const ParField& field) {
  const std::string_view text = record.substr(field.first - 1, field.last - field.first + 1);
  // Blanks after a number are kept, so that columns which have slipped are refused.
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

std::optional<double> par_number(std::string_view record, const ParField& field) {
  const auto value = fortran_number(par_text(record, field));
  return value && *value >= field.least && *value <= field.most ? value : std::nullopt;
}

/// The molecule, isotopologue and wavenumber, if `text` starts as a record does.
std::optional<SpectralLine> par_head(std::string_view text) {
  if (text.size() < kParShift.last) return std::nullopt;
  const auto molecule = number_in<int>(text[0] == ' ' ? text.substr(1, 1) : text.substr(0, 2));
  const std::size_t code = std::string_view("1234567890ABCDEFGHIJ").find(char(std::toupper(text[2] & 0xFF)));
  const auto wavenumber = par_number(text, kParWavenumber);
  if (!molecule || *molecule < 1 || code == std::string_view::npos || !wavenumber) return std::nullopt;
  return SpectralLine{.wavenumber = *wavenumber, .molecule = *molecule, .isotopologue = int(code) + 1};
}

/// Some lines of a file that share a fault.
struct ParTally {
  std::int64_t count = 0;
  std::string first_place;

  void add(const LineStream& stream) {
    if (count++ == 0) first_place = stream.place();
  }
};

class ParReader {
 public:
  ParReader(const NamedFile& file, const std::string& species, std::array<double, 2> window)
      : file_(file),
        species_(species),
        wanted_(molecule_number(species)),
        window_(window),
        stream_(file.path, file.named_at),
        list_{.file = file.path.string()} {}

  LineList read() && {
    while (const auto text = stream_.line()) {
      if (text->size() > LineStream::kLongestLine) refuse_text(stream_.place(), *text);
      if (const auto head = par_head(*text))
        add_record(*text, *head);
      else
        pass_over(trimmed(*text));
    }
    check_molecules();
    warn();
    return std::move(list_);
  }

 private:
  [[noreturn]] void refuse_text(const std::string& place, std::string_view text) const {
    throw InputError(place, formatted("{} is not a HITRAN record", in_quotes(text)),
                     has_records_
                         ? "Check that the file is whole and its columns unmoved, and put # before a comment"
                         : "Give a .par file of HITRAN or HITEMP, with 160 characters a line in fixed columns");
  }

  /// Titles and footers are allowed, but a damaged record must not pass for one.
  void pass_over(std::string_view text) {
    if (text.empty() || text.starts_with('#')) return;
    const auto digits = std::ranges::count_if(text, is_decimal_digit);
    if (digits >= 30 || (has_records_ && is_decimal_digit(text[0]))) refuse_text(stream_.place(), text);
    if (prose_.count == 0) first_prose_ = text;
    prose_.add(stream_);
    if (std::cmp_greater(prose_.count, kMaxParTitles)) refuse_text(prose_.first_place, first_prose_);
  }

  void add_record(std::string_view record, SpectralLine line) {
    if (prose_.count > 0 && has_records_) refuse_text(prose_.first_place, first_prose_);
    prose_.count = 0;
    // HAPI may add fields after a comma.
    if (record.size() > kParRecordLength && par_head(record.substr(kParRecordLength)))
      throw InputError(stream_.place(), "the line holds more than one record", "Give each a line of its own");
    if (!stream_.had_line_end() && has_records_ && record.size() < std::min(last_length_, kParRecordLength))
      file_.diagnostics.warn(stream_.place(), "The last record is short.", "Check that the file is whole.");
    has_records_ = true;
    last_length_ = record.size();
    is_seen_.at(line.molecule) = true;
    if (wanted_ && line.molecule != *wanted_) return;
    if (!wanted_ && std::exchange(last_molecule_, line.molecule) != line.molecule) check_molecules();
    span_ = {std::min(span_[0], line.wavenumber), std::max(span_[1], line.wavenumber)};
    if (line.wavenumber < window_[0] || line.wavenumber > window_[1]) return;

    line.strength = number(record, kParStrength);
    line.air_width = float(number(record, kParAirWidth));
    line.self_width = float(number(record, kParSelfWidth));
    line.lower_energy = number(record, kParEnergy);
    line.width_exponent = float(number(record, kParExponent));
    line.air_shift = float(number(record, kParShift));
    if (line.lower_energy < 0) {
      unplaced_.add(stream_);
      return;
    }
    if (line.self_width == 0) unbroadened_.add(stream_);
    list_.lines.push_back(line);
  }

  double number(std::string_view record, const ParField& field) const {
    if (const auto value = par_number(record, field)) return *value;
    throw InputError(stream_.place(),
                     formatted("the {} in columns {} to {} is {}", field.name, field.first, field.last,
                               in_quotes(par_text(record, field))),
                     formatted("Give a number from {:g} to {:g} that ends in column {}, as a HITRAN record does",
                               field.least, field.most, field.last));
  }

  void check_molecules() const {
    if (!has_records_ && prose_.count > 0) refuse_text(prose_.first_place, first_prose_);
    if (!has_records_) throw InputError(list_.file, "the file has no HITRAN records", "Check that it is whole");
    std::vector<std::string> names;
    for (int molecule = 1; molecule < std::ssize(is_seen_); ++molecule)
      if (is_seen_.at(molecule)) names.push_back(molecule_name(molecule));
    if (wanted_ && !is_seen_.at(*wanted_)) {
      throw InputError(list_.file,
                       formatted("the file has lines of {}, and none of {}", listed(names), molecule_name(*wanted_)),
                       "Give a file of that molecule, or rename the species");
    }
    if (!wanted_ && names.size() > 1) {
      throw InputError(stream_.place(),
                       formatted("the file has lines of several molecules ({}), and the species {} names none",
                                 listed(names), in_quotes(species_)),
                       "Name the species by its formula, or give a file of one molecule");
    }
  }

  void warn() const {
    const auto tell = [&](const ParTally& tally, std::string_view text) {
      if (tally.count > 0)
        file_.diagnostics.add({.place = tally.first_place, .problem = formatted("{} ({} in all).", text, tally.count)});
    };
    tell(prose_, "Lines of text after the records are left out");
    tell(unplaced_, "Lines whose lower energy is unknown cannot be scaled in temperature, and are left out");
    tell(unbroadened_, "Lines with a self width of 0 will be too narrow where the gas is not dilute");
    if (list_.lines.empty() && unplaced_.count == 0) {
      file_.diagnostics.warn(
          list_.file,
          formatted(
              "No line of {} is centred from {:g} to {:g} cm-1. Its lines in the file run from {:g} to {:g} cm-1.",
              species_, window_[0], window_[1], span_[0], span_[1]),
          "Check the spectrum's range and unit, or give another file.");
    }
  }

  const NamedFile& file_;
  const std::string& species_;
  std::optional<int> wanted_;
  std::array<double, 2> window_;
  LineStream stream_;
  LineList list_;

  bool has_records_ = false;
  std::size_t last_length_ = 0;
  int last_molecule_ = 0;
  std::array<bool, 100> is_seen_{};
  std::array<double, 2> span_{HUGE_VAL, 0};  ///< Of the wanted molecule's lines.
  ParTally prose_, unplaced_, unbroadened_;  ///< The first is of the text since the last record.
  std::string first_prose_;
};

}  // namespace

LineList read_lines(const NamedFile& file, const std::string& species, std::array<double, 2> window) {
  return ParReader(file, species, window).read();
}

}  // namespace fulgor::radiance
