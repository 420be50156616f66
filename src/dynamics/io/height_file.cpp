#include "dynamics/io/height_file.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/stored/stored_file.hpp"
#include "io/text/number_table.hpp"

namespace fulgor::dynamics {
namespace {

constexpr StoredKind kStoredHeights{"heights"};

StoredContent content_of_heights(const HeightField& field) {
  StoredContent content(kStoredHeights);
  content.set("columns", field.columns);
  content.set("rows", field.rows);
  content.add("heights", field.heights);
  return content;
}

HeightField read_stored_heights(const NamedFile& file) {
  HeightField field;
  read_stored_file(file.path, kStoredHeights, file.named_at, [&](StoredReader& reader) {
    field = {reader.integer("columns"), reader.integer("rows")};
    reader.read("heights", kMostTriangles / 2, field.heights);
  });
  return field;
}

/// A list of points, or a grid with a column of coordinates, would pass for a grid of heights.
void check_height_headings(const NumberTable& table, Diagnostics& diagnostics) {
  if (table.header_place.empty()) return;
  const std::string& heading = table.columns[0].name;
  const std::vector<std::string> words = fulgor::words_of(heading);
  if (!words.empty() && (words[0] == "X" || words[0] == "Y" || words[0] == "Z") &&
      (words.size() == 1 || !number_in<int>(words[1])))
    throw InputError(table.header_place, formatted("the column {} seems to hold coordinates", in_quotes(heading)),
                     "Give heights alone, as a grid with a row for each z and a column for each x");
  diagnostics.note(table.header_place, "The headings are left out, and every column is taken for heights.");
}

}  // namespace

HeightField load_heights(const NamedFile& file) {
  if (is_stored(file)) return read_stored_heights(file);
  const NumberTable table = read_number_table(file.path, file.named_at, file.diagnostics);
  check_height_headings(table, file.diagnostics);
  HeightField field{std::ssize(table.columns), std::ssize(table.lines)};
  for (std::size_t row = 0; row < table.lines.size(); ++row)
    for (const NumberTable::Column& column : table.columns) field.heights.push_back(column.values[row]);
  return field;
}

std::string stored_name(const HeightField& field) { return content_of_heights(field).name(); }
void write_stored(const HeightField& field, const std::filesystem::path& file) {
  content_of_heights(field).write(file);
}

}  // namespace fulgor::dynamics
