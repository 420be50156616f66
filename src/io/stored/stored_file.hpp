// What fulgor's own data files share. Each is one Zstandard frame with a checksum, and holds the size of a JSON head,
// that head, and then arrays as they lie in memory. The head has the format, the kind and the length of each array.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/diagnostics.hpp"

namespace fulgor {

class ZstdReader;

struct StoredKind {
  std::string_view name;  ///< Its files end in ".NAME.zst".
  int format = 1;         ///< Earlier ones are read too.
};

/// Numbers in a head must be finite.
using StoredValue = std::variant<bool, std::int64_t, double>;
using StoredHead = std::map<std::string, StoredValue>;

/// The content of a file to be.
class StoredContent {
 public:
  explicit StoredContent(StoredKind kind) : kind_(kind) {}

  void set(const std::string& name, StoredValue value) { head_[name] = value; }

  /// A string, or a vector of plain values without padding. It is not copied, and must outlive this.
  template <class Values>
  void add(const std::string& name, const Values& values) {
    set(name, std::int64_t(values.size()));
    arrays_.push_back(std::as_bytes(std::span(values)));
  }

  /// These are copied, and may be any bytes. They make two arrays: NAME, of their lengths, and NAME_bytes.
  void add_texts(const std::string& name, const std::vector<std::string>& texts);

  /// A hash of the content, and then ".KIND.zst".
  [[nodiscard]] std::string name() const;

  /// Writes in place, and throws std::runtime_error.
  void write(const std::filesystem::path& file, const Diagnostics& diagnostics = {}) const;

 private:
  StoredKind kind_;
  StoredHead head_;
  std::vector<std::span<const std::byte>> arrays_;
  std::list<std::pair<std::vector<std::uint64_t>, std::string>> texts_;
};

/// Gives a file's arrays, in the order in which they were added.
class StoredReader {
 public:
  StoredReader(ZstdReader& stream, StoredHead head) : stream_(stream), head_(std::move(head)) {}

  [[nodiscard]] bool flag(const std::string& name) const;
  [[nodiscard]] std::int64_t integer(const std::string& name) const;
  [[nodiscard]] double number(const std::string& name) const;

  /// `values` grows with what the file really holds, so a false count takes no memory.
  template <class Values>
  void read(const std::string& name, std::uint64_t most, Values& values) {
    const std::size_t count = count_of(name, most);
    values.clear();
    for (std::size_t done = 0; done < count; done = values.size()) {
      const std::size_t next = std::min<std::size_t>(count, std::max<std::size_t>(4 * done, 1 << 18));
      values.reserve(next);
      values.resize(next);
      fill(std::as_writable_bytes(std::span(values).subspan(done)));
    }
  }

  std::vector<std::string> read_texts(const std::string& name, std::uint64_t most);

 private:
  [[nodiscard]] const StoredValue& value_of(const std::string& name) const;
  [[nodiscard]] std::size_t count_of(const std::string& name, std::uint64_t most) const;
  void fill(std::span<std::byte> bytes);

  ZstdReader& stream_;
  StoredHead head_;
};

/// Calls `read_content`, which takes every array and throws std::runtime_error if they do not fit together. Returns the
/// diagnostics that were stored. Throws InputError, at `named_at`, if the file is missing, damaged, or of another kind
/// or format.
Diagnostics read_stored_file(const std::filesystem::path& file, StoredKind kind, std::string_view named_at,
                             const std::function<void(StoredReader&)>& read_content);

}  // namespace fulgor
