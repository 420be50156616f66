#include "core/described_tables.hpp"

#include <charconv>
#include <stdexcept>
#include <utility>

#include "core/format.hpp"

namespace fulgor::described {
namespace {

constexpr std::uint64_t kMaxDirectoryBytes = 1 << 28;

/// Rows are converted in blocks that stay in the processor's cache.
std::size_t rows_per_block(std::size_t row_bytes) { return 1 + (1 << 17) / row_bytes; }

/// Removes the text up to `separator` from `rest`, and returns it.
std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(min(taken.size() + 1, rest.size()));
  return taken;
}

}  // namespace

void Writer::add_table(std::string_view name, const RowLayout& layout, std::span<const std::byte> rows) {
  const std::string fields = layout.text();
  const RowLayout packed = RowLayout::parse(fields);
  const std::size_t count = rows.size() / layout.row_bytes;
  directory_ += formatted("{} {} {}\n", count, name, fields);
  tables_.push_back({RowCopier(layout, packed), rows.data(), count, layout.row_bytes, packed.row_bytes});
}

std::size_t Writer::size() const {
  std::size_t bytes = sizeof(std::uint64_t) + directory_.size();
  for (const Table& table : tables_) bytes += table.rows * table.packed_bytes;
  return bytes;
}

void Writer::write(const ByteSink& sink) const {
  const std::uint64_t directory_bytes = directory_.size();
  sink(std::as_bytes(std::span(&directory_bytes, 1)));
  sink(std::as_bytes(std::span(directory_)));
  std::vector<std::byte> block;
  for (const Table& table : tables_) {
    if (table.packer.is_identity()) {
      sink({table.first, table.rows * table.row_bytes});
      continue;
    }
    for (std::size_t first = 0; first < table.rows; first += rows_per_block(table.row_bytes)) {
      const std::size_t rows = min(rows_per_block(table.row_bytes), table.rows - first);
      block.resize(rows * table.packed_bytes);
      table.packer.copy(table.first + first * table.row_bytes, block.data(), rows);
      sink(block);
    }
  }
}

void Reader::read(const ByteSource& source) {
  std::uint64_t size = 0;
  source(std::as_writable_bytes(std::span(&size, 1)));
  if (size > kMaxDirectoryBytes) throw std::runtime_error("its directory of tables is too long");
  std::string directory(size, 0);
  source(std::as_writable_bytes(std::span(directory)));
  read(source, directory);
}

void Reader::read(const ByteSource& source, std::string_view directory) {
  while (!directory.empty()) read_table(source, take_until(directory, '\n'));
  for (const auto& [name, target] : targets_)
    if (!target.is_found && target.min_rows > 0) throw std::runtime_error(formatted("it lacks the table {}", name));
}

void Reader::read_table(const ByteSource& source, std::string_view line) {
  const std::string_view count = take_until(line, ' ');
  std::size_t rows = 0;
  std::from_chars(count.data(), count.data() + count.size(), rows);
  if (std::to_string(rows) != count) throw std::runtime_error("the row count of a table cannot be read");
  const std::string_view name = take_until(line, ' ');
  const RowLayout stored = RowLayout::parse(line);

  std::vector<std::pair<Target*, RowCopier>> copies;
  for (auto [at, end] = targets_.equal_range(name); at != end; ++at) {
    Target& target = at->second;
    if (std::exchange(target.is_found, true)) throw std::runtime_error(formatted("it has the table {} twice", name));
    if (rows < target.min_rows || rows > target.max_rows)
      throw std::runtime_error(
          formatted("its table {} has {} rows, and must have {} to {}", name, rows, target.min_rows, target.max_rows));
    copies.emplace_back(&target, RowCopier(stored, target.layout));
  }
  std::vector<std::byte> block;
  for (std::size_t first = 0, end = 0; first < rows; first = end) {
    end = first + min(rows_per_block(stored.row_bytes), rows - first);
    if (copies.size() == 1 && copies[0].second.is_identity()) {
      source(copies[0].first->room(first, end, rows));
      continue;
    }
    block.resize((end - first) * stored.row_bytes);
    source(block);
    for (const auto& [target, copier] : copies)
      copier.copy(block.data(), target->room(first, end, rows).data(), end - first);
  }
}

}  // namespace fulgor::described
