// Named tables of rows, stored after a directory that gives the name and type of every field, so that stored bytes
// outlive the structs that wrote them. All snapshots and checkpoints use it. See docs/formats.md.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "core/row_layout.hpp"

namespace fulgor::described {

/// Takes the next bytes.
using ByteSink = std::function<void(std::span<const std::byte>)>;
/// Fills the span with the next bytes, or throws if there are too few.
using ByteSource = std::function<void(std::span<std::byte>)>;

class Writer {
 public:
  /// `rows` is a vector or a span. It is not copied, and must outlive the writer. `name` has no white space.
  template <class Rows>
  void add(std::string_view name, const Rows& rows) {
    add_table(name, Fields::layout_of<typename Rows::value_type>(), std::as_bytes(std::span(rows)));
  }

  /// The number of bytes that `write` gives.
  [[nodiscard]] std::size_t size() const;
  void write(const ByteSink& sink) const;

 private:
  struct Table {
    RowCopier packer;
    const std::byte* first;
    std::size_t rows, row_bytes, packed_bytes;
  };

  void add_table(std::string_view name, const RowLayout& layout, std::span<const std::byte> rows);

  std::string directory_;
  std::vector<Table> tables_;
};

/// Stored tables and fields that nothing asks for are skipped, and a field that is not stored keeps its default.
/// Several targets may ask for one table. The readers throw std::runtime_error.
class Reader {
 public:
  /// The table `name`, if there is one, is read into `rows`. It is refused if it has more than `max_rows`.
  template <class Row>
  void add(std::string_view name, std::vector<Row>& rows, std::uint64_t max_rows) {
    const auto room = [&rows](std::size_t first, std::size_t end, std::size_t total) {
      // Memory is touched only as rows arrive, so a false count takes none.
      if (first == 0) rows.reserve(min(total, kMaxReservedBytes / sizeof(Row)));
      rows.resize(end);
      return std::as_writable_bytes(std::span(rows).subspan(first));
    };
    targets_.emplace(name, Target{Fields::layout_of<Row>(), room, 0, max_rows});
  }

  /// The table `name` must be there, with just as many rows as the span.
  template <class Row>
  void add(std::string_view name, std::span<Row> rows) {
    const auto room = [rows](std::size_t first, std::size_t end, std::size_t /*total*/) {
      return std::as_writable_bytes(rows.subspan(first, end - first));
    };
    targets_.emplace(name, Target{Fields::layout_of<Row>(), room, rows.size(), rows.size()});
  }

  /// Reads what a Writer wrote.
  void read(const ByteSource& source);
  /// Reads rows that are stored without a directory, as those of release 0.1.0 are, by the one given here. A further
  /// call reads the tables that follow.
  void read(const ByteSource& source, std::string_view directory);

 private:
  static constexpr std::size_t kMaxReservedBytes = std::size_t(1) << 34;

  struct Target {
    RowLayout layout;
    /// The memory of the rows [first, end), of `total` in all.
    std::function<std::span<std::byte>(std::size_t first, std::size_t end, std::size_t total)> room;
    std::uint64_t min_rows, max_rows;
    bool is_found = false;
  };

  void read_table(const ByteSource& source, std::string_view line);

  std::multimap<std::string, Target, std::less<>> targets_;
};

}  // namespace fulgor::described
