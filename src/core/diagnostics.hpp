// What fulgor tells its user besides results and errors: notes, which state an assumption, and warnings, which call for
// action.
#pragma once

#include <cstdint>
#include <set>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

namespace fulgor {

enum class Severity : std::uint8_t { note, warning };

/// `problem` and `cure` are whole sentences.
struct Diagnostic {
  Severity severity = Severity::note;
  std::string place;  ///< "scene.toml:12", or empty.
  std::string problem;
  std::string cure;
  std::string kind;  ///< The same for all that one statement of the source reports. Empty if that is not known.

  /// "PLACE: PROBLEM CURE"
  [[nodiscard]] std::string text() const;
};

/// It keeps each diagnostic once, in the order of their coming.
class Diagnostics {
 public:
  void note(std::string_view place, std::string_view assumption,
            std::source_location where = std::source_location::current());
  void warn(std::string_view place, std::string_view problem, std::string_view cure,
            std::source_location where = std::source_location::current());
  void add(Diagnostic diagnostic);
  /// Those of `others` that have no place get `place`.
  void add(const Diagnostics& others, std::string_view place = "");

  /// From the `warnings` and the `notes` of a scene or a result.
  template <class Holder>
  static Diagnostics of(const Holder& holder) {
    return of_lines(holder.warnings, holder.notes);
  }
  static Diagnostics of_lines(const std::vector<std::string>& warnings, const std::vector<std::string>& notes);

  /// Adds to the `warnings` and the `notes` of a scene or a result what they do not have yet.
  template <class Holder>
  void report_to(Holder& holder) const {
    Diagnostics all = of(holder);
    all.add(*this);
    holder.warnings = all.lines(Severity::warning);
    holder.notes = all.lines(Severity::note);
  }

  /// The same for the keys "warnings" and "notes" of a JSON object.
  template <class Json>
  static Diagnostics of_json(const Json& json) {
    return of_lines(json.value("warnings", std::vector<std::string>()),
                    json.value("notes", std::vector<std::string>()));
  }
  template <class Json>
  [[nodiscard]] Json added_to(Json json) const {
    json["warnings"] = lines(Severity::warning);
    json["notes"] = lines(Severity::note);
    return json;
  }

  /// As users read them. More than three of one kind are folded into the first, which then gives their number.
  [[nodiscard]] std::vector<std::string> lines(Severity severity) const;

  [[nodiscard]] const std::vector<Diagnostic>& all() const { return all_; }
  [[nodiscard]] bool empty() const { return all_.empty(); }

 private:
  std::vector<Diagnostic> all_;
  std::set<std::string> texts_;
};

}  // namespace fulgor
