// How the keys of a scene are declared. Each struct of a scene has one function, `describe(table, value)`, which names
// its keys to a visitor. There are four visitors: the TOML reader and writer of io/scene/, the range checker, and a
// lister from which `./dev generate` writes the Python classes and the manual's tables. See docs/extending.md.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/range.hpp"
#include "core/units.hpp"
#include "fulgor/job.hpp"

namespace fulgor {

/// The words of an enumeration, in its order, as `words_of(value)` gives them.
using Words = std::vector<std::string>;

inline Words words_of(Precision /*any*/) { return {"single", "double", "auto"}; }
inline Words words_of(LengthUnit /*any*/) { return {kLengthUnitNames.begin(), kLengthUnitNames.end()}; }

enum class Presence : std::uint8_t {
  required,  ///< It is an error if the key is missing.
  optional,  ///< Always written, so that a saved scene does not depend on defaults.
  rare,      ///< Written only if it is not zero, empty or unset.
};

struct AboutKey {
  std::string_view text;  ///< Its meaning and its unit, in Markdown. A link starts from the repository's root.
  ValidRange range;
  std::string_view fallback;  ///< Its default in words, where the struct's initial value does not show it.
  std::string_view python;    ///< Its Python type, where the member's type does not show it.
};

/// What a `describe` function may call. Visitor has `key(presence, name, value, about)`, and hides what else it acts
/// on.
template <class Visitor>
class KeyVisitor {
 public:
  static constexpr bool kReads = false;
  static constexpr bool kWrites = false;

  template <class T>
  void required(std::string_view name, T& value, const AboutKey& about = {}) {
    visitor().key(Presence::required, name, value, about);
  }
  template <class T>
  void optional(std::string_view name, T& value, const AboutKey& about = {}) {
    visitor().key(Presence::optional, name, value, about);
  }
  template <class T>
  void rare(std::string_view name, T& value, const AboutKey& about = {}) {
    visitor().key(Presence::rare, name, value, about);
  }

  /// A key that no member keeps as it is given. Its range is checked as it is read, and that of any other key only when
  /// the scene is solved, so that whatever was saved can be loaded.
  template <class T>
  void transient(std::string_view name, std::optional<T>& value, const AboutKey& about) {
    rare(name, value, about);
  }

  /// The key whose word decides which other keys there are. The lister goes through the table once for each word.
  template <class T>
  void kind(Presence presence, std::string_view name, T& value, const AboutKey& about) {
    visitor().key(presence, name, value, about);
  }
  /// For keys that depend on anything but the kind. The lister takes every such condition to hold.
  static bool when(bool condition) { return condition; }

  /// The key `file`, for small data that is written back under other keys. If it is given, the reader calls
  /// `load(file, owner)` and returns true.
  static bool from_file(auto& /*owner*/, const AboutKey& /*about*/) { return false; }
  /// A key that names bulk data, which is written back as a file of fulgor's own. The reader calls
  /// `load(file, data, owner)`, once for each file and `variant`.
  static void bulk(std::string_view /*name*/, auto& /*value*/, const auto& /*owner*/, const AboutKey& /*about*/,
                   const std::string& /*variant*/ = "") {}

  // Of the table that is being read.
  static bool has(std::string_view /*name*/) { return false; }
  static void need(std::string_view /*name*/) {}
  static void not_both(std::string_view /*name*/, std::string_view /*other*/) {}
  static void refuse_unused(std::initializer_list<std::string_view> /*names*/, std::string_view /*what*/) {}

  /// The table's Python class. Within another table's keys, it is a base of that one's class.
  static void title(std::string_view /*name*/, std::string_view /*text*/) {}
  /// The manual lists the keys that follow where it has `<!-- keys: SOLVER.NAME -->`. A title starts a section too.
  static void section(std::string_view /*name*/) {}
  /// What the present word of the kind means, for `<!-- kinds: SOLVER.TITLE -->`.
  static void kind_means(std::string_view /*text*/) {}

 private:
  KeyVisitor() = default;
  friend Visitor;

  Visitor& visitor() { return static_cast<Visitor&>(*this); }
};

}  // namespace fulgor
